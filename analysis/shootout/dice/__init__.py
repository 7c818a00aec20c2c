"""Dice: notation, exact distributions, the generator, and what rules ask of dice."""
