"""Shaped charges and explosively formed projectiles, unrounded (§16.22, §16.23).

Both take their Piercing from tables that are lost.
"""

from math import log2

from shootout.systems.asmrb.calculators.rounding import not_negative, positive

JET_CLASS, FORMED_CLASS = 4, 3
BEHIND_ARMOUR_DC = 3


def _doublings(cm: float) -> float:
    positive(cm=cm)
    return log2(cm)


def jet_dc(cm: float) -> float:
    return 9 + 3 * _doublings(cm)


def jet_stun_mod(cm: float) -> float:
    return 2 + 2 * _doublings(cm)


def secondary_dc(cm: float, base: float = 2) -> float:
    """The blast outside the target. Both examples need a `base` of 5.5."""
    return base + 3 * _doublings(cm)


def behind_armour_dc(points: int, linear: bool = False) -> int:
    """The blast inside a vehicle: DC 3 for each point through. Ours: they add as energies do."""
    not_negative(points=points)
    if linear or points == 0:
        return BEHIND_ARMOUR_DC * points
    return BEHIND_ARMOUR_DC + int(log2(points))


def formed_dc(cm: float, base: float = 0) -> float:
    """The one example needs a `base` of 6."""
    return base + 3 * _doublings(cm)


def formed_stun_mod(cm: float) -> float:
    return 2 * _doublings(cm) - 3
