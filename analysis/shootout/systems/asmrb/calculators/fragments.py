"""Fragmentation (§16.24)."""

from math import log, log2, pi, sqrt

from shootout.errors import InputError
from shootout.systems.asmrb.calculators.rounding import (
    USUAL,
    not_negative,
    positive,
    round_log,
    within,
)
from shootout.systems.asmrb.switches import Rules

USUAL_GRAMS = 3.2
MOST_SPEED_CLASS = 2
CONTACT_OCV = 2


def velocity_mps(weapon_kg: float, fragments_kg: float, filler: float = USUAL.filler) -> float:
    """`filler` is the explosive's strength, where TNT is 1."""
    positive(weapon_kg=weapon_kg, fragments_kg=fragments_kg, filler=filler)
    if fragments_kg >= weapon_kg:
        raise InputError("fragments_kg leaves no room for explosive. Give less than weapon_kg.")
    return 1700 * log(weapon_kg / fragments_kg) * sqrt(filler)


def effective_range_m(weapon_kg: float) -> float:
    """The book warns that this is too short for a weapon under 10 kg."""
    positive(weapon_kg=weapon_kg)
    return float(weapon_kg**0.6)


def density(fragments: float, range_m: float) -> float:
    """Fragments a square metre, in a spherical burst."""
    positive(fragments=fragments, range_m=range_m)
    return fragments / (4 * pi * range_m**2)


def pattern_ocv(density: float) -> float:
    """Unrounded. From the density at the effective range, it is the listed OCV."""
    positive(density=density)
    return 2 * log2(density)


def ocv_at(
    listed: int, effective_m: float, range_m: float, narrow_m: float = 0, rules: Rules = USUAL
) -> int:
    """+4 for each halving of the range, down to 1 m, and +2 more in contact.

    A flat pattern is narrower than its target inside `narrow_m`, where a halving adds only 2.
    """
    within(-100, 100, listed=listed)
    positive(effective_m=effective_m)
    not_negative(range_m=range_m, narrow_m=narrow_m)
    metres = max(range_m, 1)
    bonus = 4 * log2(effective_m / metres) - 2 * log2(max(min(narrow_m, effective_m) / metres, 1))
    return listed + round_log(bonus, rules) + CONTACT_OCV * (range_m == 0)


def target_ocv(area_m2: float = 1, luck: int = 0, rules: Rules = USUAL) -> int:
    """For the target's size, and its dice of Luck. Unluck is negative."""
    positive(area_m2=area_m2)
    within(-20, 20, luck=luck)
    return round_log(4 * log2(area_m2), rules) - luck


def groups_struck(needs: int, rolled: int) -> int:
    """One group for a hit, and one more for each 2 that the roll is made by."""
    return max(1 + (needs - rolled) // 2, 0)


def punctures(groups: int) -> tuple[int, int]:
    """The least and most fragments that so many groups stand for."""
    within(1, 60, groups=groups)
    most = 1 << groups - 1
    return most // 2 + 1, most
