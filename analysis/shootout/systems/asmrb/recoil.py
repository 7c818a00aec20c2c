"""Recoil and suspension STR Minimums (§12)."""

from functools import lru_cache
from math import ceil, log2
from typing import NamedTuple

from shootout.catalogue.entries import Weapon
from shootout.catalogue.fields import FIREARMS
from shootout.systems.asmrb.arithmetic import USUAL, positive, round_log
from shootout.systems.asmrb.switches import Rules
from shootout.systems.sheet import Sheet, nearest

FIRED = (*FIREARMS, "shell")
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


@lru_cache(maxsize=1024)
def recoil_of(
    weapon: Sheet[Weapon], strength: int, braced: bool, rounds: int, rules: Rules
) -> Recoil:
    """Every gun is held in two hands, and any but a handgun has a stock."""
    gun = weapon.entry
    if not (rules.recoil and gun.weight_kg and gun.mass_g and gun.velocity_mps):
        return Recoil()
    if gun.kind not in FIRED:
        return Recoil()
    employment = -5 * (1 + braced + (braced and gun.kind != "handgun"))
    joules = recoil_joules(gun.mass_g * gun.projectiles, gun.velocity_mps, gun.weight_kg)
    modifiers = ACTION[weapon["action"]] + BRAKE[weapon["brake"]] + employment
    recoil_min = recoil_minimum(joules, modifiers, rounds, rules)
    return shortfall(strength, recoil_min, suspension_minimum(gun.weight_kg, employment), rules)
