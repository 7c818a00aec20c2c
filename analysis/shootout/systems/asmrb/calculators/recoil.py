"""Recoil and suspension STR Minimums (§12)."""

from math import ceil, log2
from typing import NamedTuple

from shootout.systems.arguments import (
    MANY,
    positive,
    row,
    whole,
)
from shootout.systems.asmrb.calculators.rounding import ROUND_UP_ABOVE, round_log
from shootout.systems.asmrb.switches import Rules

__all__ = ["ACTION", "BRAKE", "recoil_joules", "recoil_minimum", "shortfall", "suspension_minimum"]

ACTION = {"manual": -1, "automatic": -3, "recoil delay": -5}
BRAKE = {"none": 0, "simple": -1, "complex": -3}


class Recoil(NamedTuple):
    ocv: int = 0
    half_dice: int = 0  # of normal damage to the shooter


def recoil_joules(grams: float, mps: float, weapon_kg: float) -> float:
    momentum = positive("grams", grams) * positive("mps", mps) / 1000
    return momentum**2 / (2 * positive("weapon_kg", weapon_kg))


def recoil_minimum(
    joules: float, modifiers: int = 0, rounds: int = 1, *, round_up_above: float = ROUND_UP_ABOVE
) -> int:
    """`modifiers` is the sum for the gun's ACTION and BRAKE, and for how it is held."""
    joules, rounds = positive("joules", joules), whole("rounds", rounds, 1)
    modifiers = whole("modifiers", modifiers, -100, 100)
    burst = 0 if rounds < 3 else 5 * max(ceil(log2(rounds / 5)) + 1, 1)
    return round_log(5 * log2(joules), round_up_above) + modifiers + burst


def suspension_minimum(
    weapon_kg: float, employment: int = 0, *, round_up_above: float = ROUND_UP_ABOVE
) -> int:
    """`employment` is -5 for each of a second hand, Bracing and a shouldered stock."""
    employment = whole("employment", employment, -100, 100)
    return round_log(5 * log2(positive("weapon_kg", weapon_kg)), round_up_above) + 5 + employment


def shortfall(
    strength: int, recoil_min: int, suspension_min: int, *, recoil_die: str = Rules.recoil_die
) -> Recoil:
    """-2 OCV for each 5 STR short of either minimum. Only recoil hurts."""
    strength, recoil_min = whole("strength", strength), whole("recoil_min", recoil_min, -MANY)
    suspension_min = whole("suspension_min", suspension_min, -MANY)
    steps = max(ceil((recoil_min - strength) / 5), 0)
    brutal = max(ceil((recoil_min - 30) / 5), 0) if steps else 0
    half_dice = steps * row("recoil_die", recoil_die, {"half": 1, "whole": 2}) + 2 * brutal
    return Recoil(-2 * max(steps, ceil((suspension_min - strength) / 5)), half_dice)
