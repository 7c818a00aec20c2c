"""From a match-up to the shot, and the traits, that the rules read."""

from functools import lru_cache
from math import ceil

from shootout.catalogue.entries import Armour, Fighter
from shootout.catalogue.scenario import Scene
from shootout.errors import NotCovered
from shootout.game import (
    Clock,
    Matchup,
    Pace,
    Prepared,
    Sheet,
    nearest,
    tables,
)
from shootout.game.preparing import ATTACK_ROLL
from shootout.systems.leadchrome.records import LOCATION, TASK, Shot, Traits
from shootout.systems.leadchrome.stats import bulk_modifier, dc_step
from shootout.systems.leadchrome.switches import (
    BLOCKS,
    LIGHT,
    LOWER_LEG,
    MODES,
    MOVEMENT,
    RESULTS,
    RIGHT,
    UPPER_ARM,
    WOUND_TOTALS,
    Location,
    Rules,
)
from shootout.systems.ranges import burst_hits, check_carry, doublings, range_band, rounds_fired

ACTION_S = 1.5
TWO_HANDED = "bow", "shotgun", "rifle", "machine gun"


def clock(rules: Rules) -> Clock:
    return Clock("3 s rounds of two 1.5 s actions", ACTION_S, 2)


def coverage(rules: Rules) -> dict[str, float]:
    if rules.mode != "detailed":
        return {region: blocks / 6 for region, blocks in BLOCKS.items()}
    return tables.coverage(rules.locations, _hit_table(rules, Scene()))


def prepare_fighter(
    fighter: Sheet[Fighter], armour: tuple[Sheet[Armour], ...], scene: Scene, rules: Rules
) -> Traits:
    task_dice = rules.pool(TASK)
    return Traits(
        acts_on=_ticks(scene),
        nerve=fighter["nerve"],
        toughness=fighter["toughness"],
        reflexes=fighter["reflexes"],
        actions=len(_ticks(scene)),
        mode=MODES.index(rules.mode),
        fumble=task_dice.number,
        exceptional=task_dice.number * task_dice.sides,
        flesh_wound_nerve=3 if rules.flesh_wound_check == "die" else -3,
        death_check=-1 if rules.death_check == "under" else 0,
        scratch_morale=rules.scratch_morale,
        quick_morale_removes=rules.quick_morale_removes,
        quick_reduces_checks=rules.quick_reduces_checks,
        crippled_face=rules.crippled_face,
        crippled_arm_drops=rules.crippled_arm_drops,
        crippled_leg=rules.crippled_leg,
        wounded_movement=rules.wounded_movement,
        torso_flesh_wound=rules.torso_flesh_wound,
        first_aid_bonus=rules.first_aid_bonus,
        medic_bonus=rules.medic_bonus,
    )


def _ticks(scene: Scene) -> tuple[int, ...]:
    """A run takes the round's first action."""
    return (1,) if scene.movement == "run" else (0, 1)


def prepare(m: Matchup, rules: Rules) -> Prepared:
    weapon, target, scene = m.weapon, m.target, m.scene
    melee, detailed = weapon.entry.kind == "melee", rules.mode == "detailed"
    if rules.greatest_range:
        check_carry(weapon.entry, scene.range_m)
    dc, locations_hit = _spread(m, rules)
    band = range_band(weapon, scene)
    dc += bulk_modifier(m.shooter["strength"]) if melee else -(band // 4)
    if scene.movement == "run" and weapon.entry.kind == "bow":
        raise NotCovered("no archery at a run")

    if melee:
        difficulty = rules.melee_difficulty + target["agility"] + target["skill"]
    else:
        difficulty = rules.close_difficulty + rules.band_difficulty * band
    rounds = rounds_fired(weapon.entry, scene, ACTION_S)
    helpless = rules.melee_difficulty if melee and not rules.helpless_defend else difficulty
    more_hits, margin = burst_hits(rounds, rules.burst_margin, rules.long_bursts)
    actions = len(_ticks(scene))
    av, blocks, block_av = _protection(m.armour, target, rules)
    lethal_wounds, non_lethal_wounds = _wound_tables(rules)
    expanding = rules.expanding_modifier * (weapon.entry.construction == "expanding")
    task_dice = rules.pool(TASK)
    accuracy = weapon.get("accuracy", 0) if scene.rolls_to_hit else 0
    shot = Shot(
        stat=m.shooter["agility" if melee else "coordination"],
        bonus=m.shooter["skill"] + accuracy + _circumstances(scene, melee, rounds, rules),
        difficulty=difficulty if scene.rolls_to_hit else 0,
        helpless_difficulty=helpless if scene.rolls_to_hit else 0,
        melee=melee,
        rounds=rounds,
        locations_hit=locations_hit,
        pen=weapon["pen"] if weapon["lethal"] else 0,
        dc=dc,
        lethal=weapon["lethal"],
        modifier=expanding - bulk_modifier(target["size"]),
        av=av,
        blocks=blocks,
        block_av=block_av,
        hide_av=target["av"],
        location=_hit_table(rules, scene).dice,
        beside=_beside(rules),
        location_modifier=_location_modifiers(weapon["cutting"], rules),
        lethal_wounds=lethal_wounds,
        non_lethal_wounds=non_lethal_wounds,
        called=scene.aim_at is not None,
        fumble=task_dice.number,
        exceptional=task_dice.number * task_dice.sides,
        burst_hits=more_hits,
        burst_margin=margin,
        equal_pen_modifier=rules.equal_pen_modifier if detailed else rules.quick_equal_pen_modifier,
        blood_in_eyes=rules.blood_in_eyes,
        off_hand=rules.off_hand,
    )
    # A charge covers 3 x Agility in a round, and strikes in its second action.
    charges = ceil(max(scene.range_m - 2, 0) / (3 * m.shooter["agility"]))
    pace = Pace(
        pattern=locations_hit,
        rounds=rounds,
        aim=scene.stance == "aimed" and not melee,
        reload=weapon["reload"],
        approach=max(charges * actions - 1, 0),
        stride_m=3 * m.shooter["agility"] / actions,
        unnerves=rules.nerve_under_fire and not melee,
        needs_both_hands=m.in_duel and rules.crippled_arm_drops and weapon.entry.kind in TWO_HANDED,
    )
    leans_on = {
        ATTACK_ROLL: scene.rolls_to_hit,
        "bursts": rounds > 1,
        "shot pattern": weapon.entry.construction == "shot",
        "range bands": band >= 4,
        "called shot": shot.called,
        "cover": scene.cover != "none",
        "initiative": m.in_duel,
    }
    house_rules = tuple(name for name, used in leans_on.items() if used)
    return Prepared(shot, pace, house_rules)


def _spread(m: Matchup, rules: Rules) -> tuple[int, int]:
    """The DC step at each location hit, and how many are. Only shot spreads."""
    weapon, dc = m.weapon, m.weapon["dc"]
    if "locations" in weapon:
        return dc_step(dc / weapon["locations"]), weapon["locations"]
    if weapon.entry.construction != "shot":
        return dc_step(dc), 1
    spread = 1 + doublings(m.scene.range_m, rules.shot_close_m)
    locations = min(spread, rules.most_shot_locations)
    for among in range(2, locations + 1):
        if rules.shot_shares == "down" and dc >= among:
            dc -= dc % among
    return dc_step(dc / locations) - (spread - locations), locations


def _circumstances(scene: Scene, melee: bool, rounds: int, rules: Rules) -> int:
    movement = 0 if melee and scene.movement == "run" else MOVEMENT[scene.movement]  # a charge
    cover = {"none": 0, "half": rules.half_cover, "most": rules.most_cover}[scene.cover]
    called = rules.called_shot if scene.aim_at else 0
    burst = rules.burst_penalty if rounds > 1 else 0
    return movement + LIGHT[scene.light] + cover + called + burst


def _hit_table(rules: Rules, scene: Scene) -> tables.HitTable:
    if rules.mode != "detailed" and (scene.location or scene.aim_at):
        raise NotCovered(f"the {rules.mode} rules have no hit locations")
    return tables.hit_table(rules.locations, rules.location_rolls, rules.pool(LOCATION), scene)


@lru_cache(maxsize=1024)
def _protection(
    armour: tuple[Sheet[Armour], ...], target: Sheet[Fighter], rules: Rules
) -> tuple[tuple[int, ...], int, int]:
    """AV by location; then the quick rules' blocks and their one AV."""

    def at(region: str) -> int:
        worn = [layer["av"] for layer in armour if region in layer.entry.covers]
        *lesser, best = sorted([0, target["av"], *worn])
        return int(best) + nearest(rules.layer_share * sum(lesser))

    covered = [region for region in BLOCKS if at(region) > target["av"]]
    block_av = at("torso") if "torso" in covered else max(map(at, covered), default=0)
    by_location = tuple(at(location.region) for location in rules.locations)
    return by_location, sum(BLOCKS[region] for region in covered), block_av


@lru_cache(maxsize=64)
def _location_modifiers(cutting: bool, rules: Rules) -> tuple[int, ...]:
    def modifier(location: Location) -> int:
        if rules.limbs == "whole" and location.parts not in (("hand",), ("foot",)):
            like = {"arms": RIGHT + UPPER_ARM, "legs": RIGHT + LOWER_LEG}.get(location.region)
            location = rules.locations[like] if like else location
        return location.cutting_modifier if cutting else location.modifier

    return tuple(map(modifier, rules.locations))


@lru_cache(maxsize=64)
def _beside(rules: Rules) -> tuple[int, ...]:
    names = [location.name for location in rules.locations]
    return tuple(names.index(name) for location in rules.locations for name in location.beside)


@lru_cache(maxsize=64)
def _wound_tables(rules: Rules) -> tuple[tuple[int, ...], tuple[int, ...]]:
    later = {"mortal wound": 1, "death/amputation": 2} if rules.crushing == "prose" else {}
    non_lethal = tuple(
        (first + later.get(name, 0), name) for first, name in rules.non_lethal_wounds
    )
    return (
        tuple(map(RESULTS.index, tables.spread(rules.lethal_wounds, WOUND_TOTALS))),
        tuple(map(RESULTS.index, tables.spread(non_lethal, WOUND_TOTALS))),
    )
