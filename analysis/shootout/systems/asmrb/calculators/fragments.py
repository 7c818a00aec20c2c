"""Fragmentation (§16.24)."""

from math import log, log2, pi, sqrt

from shootout.errors import InputError
from shootout.systems.arguments import (
    amount,
    positive,
    whole,
)
from shootout.systems.asmrb.calculators.rounding import ROUND_UP_ABOVE, round_log
from shootout.systems.asmrb.switches import Rules

__all__ = [
    "density",
    "effective_range_m",
    "ocv_at",
    "pattern_ocv",
    "punctures",
    "target_ocv",
    "velocity_mps",
]

USUAL_GRAMS = 3.2
MOST_SPEED_CLASS = 2
CONTACT_OCV = 2


def velocity_mps(weapon_kg: float, fragments_kg: float, filler: float = Rules.filler) -> float:
    """`filler` is the explosive's strength, where TNT is 1."""
    weapon_kg = positive("weapon_kg", weapon_kg)
    fragments_kg = positive("fragments_kg", fragments_kg)
    if fragments_kg >= weapon_kg:
        raise InputError("fragments_kg leaves no room for explosive. Give less than weapon_kg.")
    return 1700 * log(weapon_kg / fragments_kg) * sqrt(positive("filler", filler))


def effective_range_m(weapon_kg: float) -> float:
    """The book warns that this is too short for a weapon under 10 kg."""
    return float(positive("weapon_kg", weapon_kg) ** 0.6)


def density(fragments: float, range_m: float) -> float:
    """Fragments a square metre, in a spherical burst."""
    return positive("fragments", fragments) / (4 * pi * positive("range_m", range_m) ** 2)


def pattern_ocv(density: float) -> float:
    """Unrounded. From the density at the effective range, it is the listed OCV."""
    return 2 * log2(positive("density", density))


def ocv_at(
    ocv: int,
    effective_m: float,
    range_m: float,
    narrow_m: float = 0,
    *,
    round_up_above: float = ROUND_UP_ABOVE,
) -> int:
    """The listed `ocv`, +4 for each halving of the range, down to 1 m, and +2 more in contact.

    A flat pattern is narrower than its target inside `narrow_m`, where a halving adds only 2.
    """
    ocv, effective_m = whole("ocv", ocv, -100, 100), positive("effective_m", effective_m)
    range_m, narrow_m = amount("range_m", range_m), amount("narrow_m", narrow_m)
    metres = max(range_m, 1)
    bonus = 4 * log2(effective_m / metres) - 2 * log2(max(min(narrow_m, effective_m) / metres, 1))
    return ocv + round_log(bonus, round_up_above) + CONTACT_OCV * (range_m == 0)


def target_ocv(area_m2: float = 1, luck: int = 0, *, round_up_above: float = ROUND_UP_ABOVE) -> int:
    """For the target's size, and its dice of Luck. Unluck is negative."""
    area_m2, luck = positive("area_m2", area_m2), whole("luck", luck, -20, 20)
    return round_log(4 * log2(area_m2), round_up_above) - luck


def groups_struck(needs: int, rolled: int) -> int:
    """One group for a hit, and one more for each 2 that the roll is made by."""
    return max(1 + (needs - rolled) // 2, 0)


def punctures(groups: int) -> tuple[int, int]:
    """The least and most fragments that so many groups stand for."""
    most = 1 << whole("groups", groups, 1, 60) - 1
    return most // 2 + 1, most
