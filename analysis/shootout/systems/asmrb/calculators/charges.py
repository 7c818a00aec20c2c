"""Shaped charges and explosively formed projectiles, unrounded (§16.22, §16.23).

Both take their Piercing from tables that are lost.
"""

from math import log2

from shootout.systems.arguments import (
    amount,
    positive,
    truth,
    whole,
)
from shootout.systems.asmrb.switches import Rules

__all__ = [
    "behind_armour_dc",
    "formed_dc",
    "formed_stun_mod",
    "jet_dc",
    "jet_stun_mod",
    "secondary_dc",
]

JET_CLASS, FORMED_CLASS = 4, 3
BEHIND_ARMOUR_DC = 3


def _doublings(cm: float) -> float:
    return log2(positive("cm", cm))


def jet_dc(cm: float) -> float:
    return 9 + 3 * _doublings(cm)


def jet_stun_mod(cm: float) -> float:
    return 2 + 2 * _doublings(cm)


def secondary_dc(cm: float, *, base: float = Rules.secondary_base) -> float:
    """The blast outside the target. Both examples need a `base` of 5.5."""
    return amount("base", base, 0, 10) + 3 * _doublings(cm)


def behind_armour_dc(points: int, *, linear: bool = False) -> int:
    """The blast inside a vehicle: DC 3 for each point through. Ours: they add as energies do."""
    points = whole("points", points)
    if truth("linear", linear) or points == 0:
        return BEHIND_ARMOUR_DC * points
    return BEHIND_ARMOUR_DC + int(log2(points))


def formed_dc(cm: float, *, base: float = Rules.formed_base) -> float:
    """The one example needs a `base` of 6."""
    return amount("base", base, 0, 10) + 3 * _doublings(cm)


def formed_stun_mod(cm: float) -> float:
    return 2 * _doublings(cm) - 3
