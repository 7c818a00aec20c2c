"""The effects of a burst at a distance, as fields of a heavy shot."""

from typing import Any

from shootout.catalogue.entries import Weapon
from shootout.catalogue.scenario import Scene
from shootout.errors import NotCovered
from shootout.game import (
    Matchup,
    Sheet,
    nearest,
    tables,
)
from shootout.systems.asmrb import aiming
from shootout.systems.asmrb.attack import reduced_def, rigid
from shootout.systems.asmrb.calculators import explosions, fragments, nuclear, radiation, thermal
from shootout.systems.asmrb.calculators.ignorance import radiation_dice
from shootout.systems.asmrb.calculators.rounding import round_log
from shootout.systems.asmrb.heavy.stats import NUCLEAR_STATS
from shootout.systems.asmrb.preparing import protection
from shootout.systems.asmrb.records import LOCATION, Shot
from shootout.systems.asmrb.rounds import TURNS_A_MINUTE
from shootout.systems.asmrb.switches import CHEST, Rules

Fields = dict[str, Any]

ABSENT = -100  # the DC of an effect that a weapon lacks
USUAL_SIGHT = 11
REACHING = "contact_dc", "blast_dc", "fragment_dc", "thermal_dc", "radiation_dc", "flash"


def effects(m: Matchup, shot: Shot, rules: Rules) -> Fields:
    weapon, scene = m.weapon, m.scene
    if "blast_dc" not in weapon and "fragment_dc" not in weapon:
        raise NotCovered(f"no blast_dc for {weapon.entry.name}")
    inside = scene.confinement == "inside"
    metres = 0 if inside else scene.range_m if scene.near_miss_m is None else scene.near_miss_m
    values: Fields = {"highest_only": rules.several_effects == "highest"}
    if "blast_dc" in weapon:
        values |= _blast(m, shot, metres, rules) if metres else _contact(m, shot, inside, rules)
    if "fragment_dc" in weapon and not inside and metres <= weapon["fragment_range_m"]:
        values |= _fragments(m, shot, metres, rules)
    if weapon.entry.kind == "nuclear":
        values |= _nuclear(m, shot, metres, rules)
    return values | {"in_reach": any(values.get(name) for name in REACHING)}


def core_dc(weapon: Sheet[Weapon], rules: Rules) -> int:
    return round_log(weapon["blast_dc"], rules.round_up_above)


def unsloped(m: Matchup, rules: Rules) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """DEF and Speed Class against what is no projectile."""
    return protection(m.armour, m.target, rules, rules.slope_stops == "everything")


def blast_defence(m: Matchup, shot: Shot, rules: Rules) -> tuple[int, ...]:
    defence, armour_class = unsloped(m, rules)
    blast = shot._replace(piercing=0, speed_class=0, defence=defence, armour_class=armour_class)
    return tuple(reduced_def(blast, place) for place in range(len(rules.locations)))


def _contact(m: Matchup, shot: Shot, inside: bool, rules: Rules) -> Fields:
    dc = core_dc(m.weapon, rules) + (rules.inside_dc if inside else rules.contact_dc)
    values: Fields = {"direct": dc > 0, "contact_dc": max(dc, 0)}
    if inside:
        return values | {"contact_stun_mod": rules.inside_stun_mod}
    return values | {"contact_def": blast_defence(m, shot, rules)}


def _blast(m: Matchup, shot: Shot, metres: float, rules: Rules) -> Fields:
    shelter = {"none": 0, "half": rules.half_cover_dc, "most": rules.most_cover_dc}[m.scene.cover]
    places = [CHEST]
    if rules.blast_armour == "average" and rules.hit_locations and not m.target.entry.vehicle:
        table = tables.hit_table(
            rules.locations, rules.location_rolls, rules.pool(LOCATION), Scene()
        )
        places = tables.every_way(table.locations, table.pool)
    defence = blast_defence(m, shot, rules)
    held = [defence[place] * (1 + rigid(shot, place)) for place in range(len(rules.locations))]
    return {
        "blast_dc": explosions.dc_at(
            m.weapon["blast_dc"],
            metres,
            m.scene.confinement,
            shelter,
            round_up_above=rules.round_up_above,
        ),
        "blast_def": nearest(sum(defence[place] for place in places) / len(places)),
        "blast_held_def": nearest(sum(held[place] for place in places) / len(places)),
    }


def _fragments(m: Matchup, shot: Shot, metres: float, rules: Rules) -> Fields:
    weapon, target, narrow_m = m.weapon, m.target, m.weapon.get("fragment_narrow_m", 0)
    listed, effective_m = weapon["fragment_ocv"], weapon["fragment_range_m"]
    area_m2, luck = target.get("area_m2", 1), target.get("luck_dice", 0)
    ocv = fragments.ocv_at(
        listed, effective_m, metres, narrow_m, round_up_above=rules.round_up_above
    )
    ocv += fragments.target_ocv(area_m2, luck, round_up_above=rules.round_up_above)
    cover = aiming.cover_dcv(m.scene, rules) * rules.fragment_cover
    piercing = weapon["fragment_piercing"] * rules.piercing
    fragment = shot._replace(piercing=piercing, speed_class=weapon["fragment_speed_class"])
    return {
        "fragment_dc": max(weapon["fragment_dc"], 0),
        "fragment_stun_mod": weapon["fragment_stun_mod"],
        "fragment_roll": rules.attack_base + ocv - cover,
        "fragment_dodge": aiming.DODGE_DCV * m.scene.dodge,
        "fragment_def": tuple(
            reduced_def(fragment, place) for place in range(len(rules.locations))
        ),
        "fragments_scatter": rules.fragment_locations == "each",
    }


def _nuclear(m: Matchup, shot: Shot, metres: float, rules: Rules) -> Fields:
    weapon, scene = m.weapon, m.scene
    core = nuclear.Effects(*(weapon.get(name, ABSENT) for name in NUCLEAR_STATS))
    exponential = rules.soft_radiation == "exponential"
    raw = nuclear.effects_at(core, metres, scene.air, soft_exponential=exponential)
    heat, hard, medium, soft = (
        nearest(dc) if rules.nuclear_rounding == "nearest" else round_log(dc, rules.round_up_above)
        for dc in raw[1:]
    )
    avoided = nuclear.dc_avoided(scene.exposure_s, weapon["interval_s"]) if scene.exposure_s else 0
    heat = max(heat - avoided, 0)
    if m.target.entry.vehicle:
        return {"thermal_dc": heat, "thermal_def": -1}

    rays = radiation.Rays(hard if weapon.get("prompt", False) else hard - avoided, medium, soft)
    dose = radiation.dose_dc(rays, scene.shielding_kg_m2)
    share = 1 / 2 if rules.radiation_ignorance == "half" else 1
    flash = thermal.flash_penalty(heat, *(layer.get("flash_def", 0) for layer in m.armour))
    return _burn(m, heat, rules) | {
        "flash": flash,
        "blinded": scene.watching and flash >= max(m.target.get("sight_roll", USUAL_SIGHT), 1),
        "radiation_dc": dose,
        "bulk_dice": radiation_dice(dose, shot.damage_ignorance, share=share) - dose,
        "radiation_turns": rules.radiation_minutes * TURNS_A_MINUTE,
    }


def _burn(m: Matchup, heat: int, rules: Rules) -> Fields:
    """Heat finds the worst protected region."""

    def at(region: str) -> int:
        layers = [each.get("thermal_def", 0) for each in m.armour if region in each.entry.covers]
        return int(sum(layers) if rules.thermal_layers == "add" else max(layers, default=0))

    worn = {location.region: at(location.region) for location in rules.locations}
    exposed = {region for region, thermal_def in worn.items() if thermal_def < heat}
    head_only = bool(exposed) and exposed <= {"head", "face"}
    conditions = m.target.get("thermal_mod", 0) + thermal.HEAD_ONLY * head_only
    weakest = min(worn.values())
    if rules.thermal_test == "roll":
        return {"thermal_dc": thermal.burn_dc(heat, 0, conditions), "thermal_def": weakest or -1}
    return {"thermal_dc": thermal.burn_dc(heat, weakest, conditions), "thermal_def": -1}
