"""A projectile's stats, unrounded (§11, §16.1)."""

from collections.abc import Iterable
from math import floor, log2, pi

from shootout.systems.asmrb.calculators.movement import HEX_M
from shootout.systems.asmrb.calculators.rounding import USUAL, not_negative, positive, within
from shootout.systems.asmrb.switches import Rules


def joules(grams: float, mps: float) -> float:
    positive(grams=grams, mps=mps)
    return grams * mps**2 / 2000


def damage_class(joules: float, rules: Rules = USUAL) -> float:
    positive(joules=joules)
    return log2(joules / rules.dc_joules)


def piercing(grams: float, cm: float) -> float:
    """Of jacketed lead. Other cores add to it."""
    positive(grams=grams, cm=cm)
    return 3 * log2(8 * grams / (11 * pi * cm**3))


def soft_stun_mod(grams: float, cm: float) -> float:
    positive(grams=grams, cm=cm)
    return log2(8 * grams / (11 * pi * cm))


def hard_stun_mod(cm: float) -> float:
    positive(cm=cm)
    return log2(2 * cm**2)


def speed_class(mps: float, rules: Rules = USUAL) -> int:
    """Ours: the book ties no velocity to Speed Class."""
    not_negative(mps=mps)
    steps = rules.speed_class_1_mps, rules.speed_class_2_mps, rules.speed_class_3_mps
    return sum(mps >= step for step in steps)


def groups(projectiles: int) -> float:
    """Hit groups of shot at the muzzle."""
    within(1, 1e9, projectiles=projectiles)
    return log2(projectiles) + 1


def damage_range(pattern_m: float, at_m: float) -> int:
    """Hexes to a half-metre pattern, from the pattern's width at some range."""
    positive(pattern_m=pattern_m, at_m=at_m)
    return max(floor(at_m * 0.5 / pattern_m / HEX_M), 1)


def highest_effect(classes: Iterable[int]) -> int:
    """The one DC that counts of several. Two that tie for it add 1 (§16.0, §17.4)."""
    best, second, *_ = sorted((*classes, 0, 0), reverse=True)
    return best + (best == second > 0)
