"""Damage Ignorance (§14)."""

from math import log2

from shootout.systems.asmrb.calculators.rounding import not_negative, positive


def damage_ignorance(mass_kg: float) -> float:
    """Unrounded, and negative under 100 kg."""
    positive(mass_kg=mass_kg)
    return log2(mass_kg / 100)


def effect_needed(body: int, ignorance: int, multiple: int = 2) -> int:
    """What an attack that works on multiples of BODY, such as a Transform, must exceed."""
    positive(body=body, multiple=multiple)
    not_negative(ignorance=ignorance)
    return multiple * (body + ignorance)


def radiation_dice(dc: int, ignorance: int, share: float = 1 / 2) -> int:
    """A large body catches more radiation. The rule adds half; its example adds all."""
    not_negative(dc=dc, ignorance=ignorance, share=share)
    return dc + int(ignorance * share) if dc else 0
