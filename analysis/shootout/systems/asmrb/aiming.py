"""OCV and DCV: all that an attack roll depends on (§3 to §12)."""

from functools import lru_cache
from math import ceil, log2
from typing import NamedTuple

from shootout.catalogue.entries import Armour, Fighter, Weapon
from shootout.catalogue.fields import FIREARMS
from shootout.catalogue.scenario import Scene
from shootout.errors import OUT_OF_RANGE, NotCovered
from shootout.game import (
    Matchup,
    Sheet,
    nearest,
)
from shootout.systems.asmrb.calculators.encumbrance import dcv_penalty
from shootout.systems.asmrb.calculators.movement import (
    delay_penalty,
    hexes,
    most_dcv_levels,
    velocity_dcv,
)
from shootout.systems.asmrb.calculators.recoil import (
    ACTION,
    BRAKE,
    Recoil,
    recoil_joules,
    recoil_minimum,
    shortfall,
    suspension_minimum,
)
from shootout.systems.asmrb.calculators.rounding import round_log
from shootout.systems.asmrb.calculators.sights import aim, range_penalty
from shootout.systems.asmrb.records import BRACED, HALVED, USUAL
from shootout.systems.asmrb.switches import (
    AUTOFIRE,
    GROUPS_LOST,
    SALVO,
    SINGLE_SHOT,
    Burst,
    Rules,
)

HEX_DCV = 3
DODGE_DCV = 3
FIRED = (*FIREARMS, "shell")


class Pattern(NamedTuple):
    """What is left of a shell of shot (§11)."""

    groups: int = 1
    one_location: bool = True
    fills_hex: bool = False


def is_braced(scene: Scene) -> bool:
    return scene.stance in ("aimed", "braced")


def is_set(scene: Scene) -> bool:
    return scene.stance in ("aimed", "set")


def pattern_at(weapon: Sheet[Weapon], range_m: float) -> Pattern:
    if "groups" not in weapon or weapon["groups"] == 1:
        return Pattern()
    gate = hexes(range_m) / weapon["damage_range"]
    lost = next((lost for up_to, lost in GROUPS_LOST.items() if gate <= up_to), weapon["groups"])
    if lost >= weapon["groups"]:
        raise NotCovered(OUT_OF_RANGE(limit="the last Damage Range of its shot"))
    return Pattern(weapon["groups"] - lost, gate <= 1, gate > 3)


def merged(pattern: Pattern, dc: int, rules: Rules) -> tuple[Pattern, int]:
    """Pellets too small to wound count as half as many of twice the energy, until DC is 1."""
    traded = min(max(1 - dc, 0), pattern.groups - 1) if rules.small_shot == "merged" else 0
    return (pattern._replace(groups=pattern.groups - traded), dc + traded)


def burst_of(weapon: Sheet[Weapon], scene: Scene, rules: Rules) -> Burst:
    """The best row of the rate-of-fire table (§9.2) that the weapon and the scene allow."""
    gun = weapon.entry
    if scene.burst == 1 or not scene.rolls_to_hit or not gun.rate_of_fire or "salvo" not in weapon:
        return SINGLE_SHOT
    most = min(scene.burst, gun.capacity or scene.burst, rules.longest_burst)
    table = (*AUTOFIRE, *SALVO) if weapon["salvo"] else AUTOFIRE
    rows = [
        row
        for row in table
        if row.rounds <= most and row.least_rpm * (1 - rules.rpm_slack) <= gun.rate_of_fire
    ]
    return max(rows, key=lambda row: (row.rounds, row.least_rpm), default=SINGLE_SHOT)


def ocv(m: Matchup, burst: Burst, volleys: int, pattern: Pattern, rules: Rules) -> int:
    weapon, scene = m.weapon, m.scene
    total: int = nearest(m.shooter["dex"] / 3) + m.shooter["ocv_levels"]
    if scene.aim_at:
        total += next(each.aimed_ocv for each in rules.locations if scene.aim_at in each.parts)
    if scene.movement == "walk":
        total += rules.half_move_ocv
    if weapon.entry.kind == "melee":
        return total + int(weapon["ocv"])

    autofire = burst.rounds > 1 and burst not in SALVO
    steadied = autofire and weapon["bipod"] and is_braced(scene)
    if steadied or not autofire:
        total += weapon["ocv"]
    total += burst.ocv

    # Every fourth round is a tracer, and three tracers Set the attack (§10).
    traced = scene.tracers and autofire and ceil(burst.rounds * volleys / 4) > 2
    settled = is_set(scene) or traced
    total += rules.set_ocv * settled
    sights = weapon["sights"] if rules.sights else "none"
    share = 3 / 4 if steadied else 1 / 2 if autofire else 1
    total += _sighted(weapon["range_mod"], sights, is_braced(scene) + settled, share, scene.range_m)

    if scene.double_fire and volleys == 2 and burst.rounds == 1:
        total -= 2
    if autofire:
        total -= arc_penalty(hexes(scene.arc_m), rules)
    if pattern.fills_hex:
        total -= max(3 - pattern.groups, 0)
    if scene.target_speed_mps and weapon.entry.velocity_mps:
        seconds = scene.range_m / weapon.entry.velocity_mps
        total -= delay_penalty(seconds, round_up_above=rules.round_up_above)
    return total


@lru_cache(maxsize=4096)
def _sighted(range_mod: int, sights: str, manoeuvres: int, share: float, range_m: float) -> int:
    """OCV from the sights, less that lost to range. Autofire keeps a `share` of the Range Mod."""
    aimed = aim(range_mod, sights, manoeuvres)
    return aimed.ocv - range_penalty(range_m, aimed.range_mod * share)


@lru_cache(maxsize=1024)
def recoil_of(
    weapon: Sheet[Weapon], strength: int, braced: bool, rounds: int, rules: Rules, hands: int = 2
) -> Recoil:
    """Any gun but a handgun has a stock."""
    gun = weapon.entry
    if not (rules.recoil and gun.weight_kg and gun.mass_g and gun.velocity_mps):
        return Recoil()
    if gun.kind not in FIRED:
        return Recoil()
    employment = -5 * (hands - 1 + braced + (braced and gun.kind != "handgun"))
    joules = recoil_joules(gun.mass_g * gun.projectiles, gun.velocity_mps, gun.weight_kg)
    modifiers = ACTION[weapon["action"]] + BRAKE[weapon["brake"]] + employment
    recoil_min = recoil_minimum(joules, modifiers, rounds, round_up_above=rules.round_up_above)
    suspension_min = suspension_minimum(
        gun.weight_kg, employment, round_up_above=rules.suspension_up_above
    )
    return shortfall(strength, recoil_min, suspension_min, recoil_die=rules.recoil_die)


def arc_penalty(width: int, rules: Rules) -> int:
    """§9.3, by width in hexes. One hex is no sweep."""
    if width <= 1:
        return 0
    return (
        2 * width
        if rules.arc_penalty == "linear"
        else round_log(4 * log2(width), rules.round_up_above)
    )


def cover_dcv(scene: Scene, rules: Rules) -> int:
    return {"none": 0, "half": rules.half_cover_dcv, "most": rules.most_cover_dcv}[scene.cover]


@lru_cache(maxsize=1024)
def _burden(
    target: Sheet[Fighter], armour: tuple[Sheet[Armour], ...], load_kg: float, best_dcv: int
) -> int:
    worn_kg = sum(layer.entry.weight_kg or layer.get("armour_kg", 0) for layer in armour)
    return 0 if target.entry.vehicle else dcv_penalty(load_kg + worn_kg, target["str"], best_dcv)


class Dcv(NamedTuple):
    alert: tuple[int, ...]  # by guard
    stunned: int
    down: int


def dcv(m: Matchup, pattern: Pattern, rules: Rules) -> Dcv:
    target, scene = m.target, m.scene
    basic, levels = nearest(target["dex"] / 3), target["dcv_levels"]
    burden = _burden(target, m.armour, scene.target_load_kg, basic + levels)
    kind = m.weapon.entry.kind
    too_fast = kind == "laser" or (kind != "melee" and m.weapon["speed_class"] > 0)
    if levels and rules.level_limit and too_fast:
        levels = min(levels, most_dcv_levels(basic))
    own = max(basic + levels - burden, 0)
    halved = ceil(own / 2)
    braced = {"full": own, "half": halved, "zero": 0}[rules.braced_dcv]

    cover = cover_dcv(scene, rules)
    dodge = DODGE_DCV * scene.dodge
    mps = scene.target_speed_mps
    moving = velocity_dcv(mps, round_up_above=rules.round_up_above) if mps else 0
    if pattern.fills_hex:
        usual = HEX_DCV + dodge + moving + cover
        return Dcv((usual, usual, usual, usual + DODGE_DCV), HEX_DCV + cover, HEX_DCV + cover)
    by_guard = own + dodge, braced, halved, own + DODGE_DCV
    return Dcv(tuple(max(each, moving) + cover for each in by_guard), halved + cover, cover)


def guard(scene: Scene, volleys: int, rules: Rules) -> int:
    """Bracing and Double Fire lower the shooter's DCV until their next phase."""
    if is_braced(scene) and rules.braced_dcv != "full":
        return BRACED
    return HALVED if scene.double_fire and volleys == 2 else USUAL
