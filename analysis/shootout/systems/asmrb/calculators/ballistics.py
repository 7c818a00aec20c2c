"""A projectile's stats, unrounded (§11, §16.1)."""

from collections.abc import Iterable
from math import floor, log2, pi

from shootout.systems.arguments import (
    MANY,
    amount,
    listed,
    positive,
    whole,
)
from shootout.systems.asmrb.calculators.movement import HEX_M
from shootout.systems.asmrb.switches import Rules

__all__ = [
    "damage_class",
    "damage_range",
    "groups",
    "hard_stun_mod",
    "highest_effect",
    "joules",
    "piercing",
    "soft_stun_mod",
    "speed_class",
]

CLASS_MPS = Rules().class_mps


def joules(grams: float, mps: float) -> float:
    return positive("grams", grams) * positive("mps", mps) ** 2 / 2000


def damage_class(joules: float, *, dc_joules: float = Rules.dc_joules) -> float:
    return log2(positive("joules", joules) / positive("dc_joules", dc_joules))


def piercing(grams: float, cm: float) -> float:
    """Of jacketed lead. Other cores add to it."""
    grams, cm = positive("grams", grams), positive("cm", cm)
    return 3 * log2(8 * grams / (11 * pi * cm**3))


def soft_stun_mod(grams: float, cm: float) -> float:
    grams, cm = positive("grams", grams), positive("cm", cm)
    return log2(8 * grams / (11 * pi * cm))


def hard_stun_mod(cm: float) -> float:
    return log2(2 * positive("cm", cm) ** 2)


def speed_class(mps: float, *, class_mps: Iterable[float] = CLASS_MPS) -> int:
    """Ours: the book ties no velocity to Speed Class. Each of `class_mps` starts a class."""
    mps = amount("mps", mps)
    return sum(mps >= positive("class_mps", step) for step in listed("class_mps", class_mps))


def groups(projectiles: int) -> float:
    """Hit groups of shot at the muzzle."""
    return log2(whole("projectiles", projectiles, 1)) + 1


def damage_range(pattern_m: float, at_m: float) -> int:
    """Hexes to a half-metre pattern, from the pattern's width at some range."""
    pattern_m, at_m = positive("pattern_m", pattern_m), positive("at_m", at_m)
    return max(floor(at_m * 0.5 / pattern_m / HEX_M), 1)


def highest_effect(classes: Iterable[int]) -> int:
    """The one DC that counts of several. Two that tie for it add 1 (§16.0, §17.4)."""
    classes = [whole("classes", dc, -MANY) for dc in listed("classes", classes)]
    best, second, *_ = sorted((*classes, 0, 0), reverse=True)
    return best + (best == second > 0)
