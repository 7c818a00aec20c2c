"""What a load costs (§3)."""

from math import ceil, floor, log2

from shootout.systems.arguments import (
    amount,
    whole,
)

__all__ = ["capacity_kg", "dcv_penalty", "most_load_kg", "skill_penalty"]


def capacity_kg(strength: int) -> float:
    """The most that a character can carry, as in Hero."""
    return 25 * 2 ** (whole("strength", strength, 0, 200) / 5)


def most_load_kg(strength: int, penalty: int = 0) -> float:
    """The lost chart, from its curve. Ours: each point of penalty doubles the load."""
    strength, penalty = whole("strength", strength, 0, 200), whole("penalty", penalty, 0, 200)
    return 3.125 * 2 ** ((strength - 10) / 10 + penalty)


def skill_penalty(load_kg: float, strength: int) -> int:
    """Points off DEX-based skills."""
    return ceil(log2(max(amount("load_kg", load_kg) / most_load_kg(strength), 1)))


def dcv_penalty(load_kg: float, strength: int, best_dcv: int) -> int:
    """A full load costs all of the best DCV, and a part of one costs that part."""
    return floor(amount("load_kg", load_kg) * whole("best_dcv", best_dcv) / capacity_kg(strength))
