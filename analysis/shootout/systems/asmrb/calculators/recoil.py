"""Recoil and suspension STR Minimums (§12)."""

from math import ceil, log2
from typing import NamedTuple

from shootout.systems.asmrb.calculators.rounding import USUAL, positive, round_log
from shootout.systems.asmrb.switches import Rules
from shootout.systems.sheet import nearest

ACTION = {"manual": -1, "automatic": -3, "recoil delay": -5}
BRAKE = {"none": 0, "simple": -1, "complex": -3}


class Recoil(NamedTuple):
    ocv: int = 0
    half_dice: int = 0  # of normal damage to the shooter


def recoil_joules(grams: float, mps: float, weapon_kg: float) -> float:
    positive(grams=grams, mps=mps, weapon_kg=weapon_kg)
    return (grams * mps / 1000) ** 2 / (2 * weapon_kg)


def recoil_minimum(joules: float, modifiers: int, rounds: int, rules: Rules = USUAL) -> int:
    positive(joules=joules, rounds=rounds)
    burst = 0 if rounds < 3 else 5 * max(ceil(log2(rounds / 5)) + 1, 1)
    return round_log(5 * log2(joules), rules) + modifiers + burst


def suspension_minimum(weapon_kg: float, employment: int) -> int:
    positive(weapon_kg=weapon_kg)
    return nearest(5 * log2(weapon_kg)) + 5 + employment


def shortfall(strength: int, recoil_min: int, suspension_min: int, rules: Rules = USUAL) -> Recoil:
    """-2 OCV for each 5 STR short of either minimum. Only recoil hurts."""
    steps = max(ceil((recoil_min - strength) / 5), 0)
    brutal = max(ceil((recoil_min - 30) / 5), 0) if steps else 0
    half_dice = steps * (1 if rules.recoil_die == "half" else 2) + 2 * brutal
    return Recoil(-2 * max(steps, ceil((suspension_min - strength) / 5)), half_dice)
