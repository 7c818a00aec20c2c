"""What a load costs (§3)."""

from math import ceil, floor, log2

from shootout.systems.asmrb.calculators.rounding import not_negative, within


def capacity_kg(strength: int) -> float:
    """The most that a character can carry, as in Hero."""
    within(0, 200, strength=strength)
    return 25 * 2 ** (strength / 5)


def most_load_kg(strength: int, penalty: int = 0) -> float:
    """The lost chart, rebuilt from its curve: each point of penalty doubles the load."""
    within(0, 200, strength=strength, penalty=penalty)
    return 3.125 * 2 ** ((strength - 10) / 10 + penalty)


def skill_penalty(load_kg: float, strength: int) -> int:
    """Points off DEX-based skills."""
    not_negative(load_kg=load_kg)
    return ceil(log2(max(load_kg / most_load_kg(strength), 1)))


def dcv_penalty(load_kg: float, strength: int, best_dcv: int) -> int:
    """A full load costs all of the best DCV, and a part of one costs that part."""
    not_negative(load_kg=load_kg, best_dcv=best_dcv)
    return floor(load_kg * best_dcv / capacity_kg(strength))
