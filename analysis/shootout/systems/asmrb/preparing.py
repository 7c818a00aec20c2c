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
from shootout.systems.asmrb import aiming
from shootout.systems.asmrb.calculators.layers import Layer, aggregate
from shootout.systems.asmrb.calculators.movement import full_move, hexes
from shootout.systems.asmrb.calculators.recoil import Recoil
from shootout.systems.asmrb.records import (
    ATTACK,
    LOCATION,
    STUN_MULTIPLIER,
    Shot,
    Traits,
)
from shootout.systems.asmrb.rounds import TURNS_A_MINUTE
from shootout.systems.asmrb.switches import SALVO, SEGMENTS, Location, Rules
from shootout.systems.ranges import check_carry


def clock(rules: Rules) -> Clock:
    return Clock("12 s turns; 6 s a phase at SPD 2", 1, 12, 11 * rules.opens_on_segment_12)


def coverage(rules: Rules) -> dict[str, float]:
    if not rules.hit_locations:
        return {"torso": 1}
    return tables.coverage(rules.locations, _hit_table(rules, Scene()))


def prepare_fighter(
    fighter: Sheet[Fighter], armour: tuple[Sheet[Armour], ...], scene: Scene, rules: Rules
) -> Traits:
    return Traits(
        acts_on=tuple(segment - 1 for segment in SEGMENTS[fighter["spd"]]),
        body=fighter["body"],
        stun=fighter["stun"],
        con=fighter["con"],
        dex=fighter["dex"],
        pd=fighter["pd"],
        rec=fighter["rec"],
        con_roll=min(9 + nearest(fighter["con"] / 5), 17),
        ego_roll=9 + nearest(fighter["ego"] / 5),
        impaired_as=_impaired_as(rules),
        hit_locations=rules.hit_locations,
        dying_at=0 if rules.dying_at_zero else -1,
        impairment=rules.impairment,
        wounded_movement=rules.wounded_movement and rules.impairment,
        recovers_at_once=rules.recovers_at_once,
        deep_recovery_turns=rules.deep_recovery_minutes * TURNS_A_MINUTE,
        first_aid_roll=rules.first_aid_roll,
        medic_roll=rules.medic_roll,
        stabilise_turns=rules.stabilise_minutes * TURNS_A_MINUTE,
        days_a_body=rules.days_a_body,
    )


def prepare(m: Matchup, rules: Rules) -> Prepared:
    weapon, target, scene = m.weapon, m.target, m.scene
    if rules.greatest_range:
        check_carry(weapon.entry, scene.range_m)
    pellets = aiming.pattern_at(weapon, scene.range_m)  # however small, they all help to hit
    pattern, dc = aiming.merged(pellets, _damage_class(m), rules)
    burst = aiming.burst_of(weapon, scene, rules)
    volleys = _volleys(m, burst.rounds)
    sustained = m.in_duel and scene.suppress and burst.rounds > 1

    felt_rounds = 1 if burst in SALVO else burst.rounds
    strength, braced = m.shooter["str"], aiming.is_braced(scene)

    def recoil_in(hands: int) -> Recoil:
        if m.shooter.entry.vehicle:
            return Recoil()
        return aiming.recoil_of(weapon, strength, braced, felt_rounds, rules, hands)

    recoil = recoil_in(1 if scene.one_handed else 2)
    recoils_now = felt_rounds > 1 or volleys > 1
    recoils_later = not recoils_now and (scene.movement != "still" or not rules.regains_control)
    ocv = aiming.ocv(m, burst, volleys, pellets, rules) + recoil.ocv * recoils_now
    dcv = aiming.dcv(m, pellets, rules)

    defence, armour_class = protection(m.armour, target, rules)
    stun_x, normal_stun_x, body_x, critical = _multipliers(rules)
    attack_dice = rules.pool(ATTACK)
    shot = Shot(
        attack_base=rules.attack_base,
        always_hits=attack_dice.number,
        never_hits=attack_dice.number * attack_dice.sides,
        ocv=ocv if scene.rolls_to_hit else 0,
        dcv=dcv.alert[0],
        guarded_dcv=dcv.alert * m.in_duel,
        guard=aiming.guard(scene, volleys, rules) * m.in_duel,
        stunned_dcv=dcv.stunned,
        down_dcv=dcv.down,
        rounds=burst.rounds,
        burst_hits=burst.hits,
        burst_margin=burst.margin,
        first_hit_free=rules.first_hit_free,
        groups=pattern.groups,
        one_location=pattern.one_location,
        lingering_recoil=recoil.ocv * recoils_later,
        recoil_half_dice=recoil.half_dice * (1 if sustained else volleys) * m.in_duel,
        dc=dc,
        piercing=weapon["piercing"] * rules.piercing,
        speed_class=weapon["speed_class"],
        stun_mod=weapon["stun_mod"] + pattern.groups - 1,
        normal=weapon["normal"],
        defence=defence,
        armour_class=armour_class,
        body=target["body"],
        pd=target["pd"],
        damage_ignorance=target["damage_ignorance"] * rules.damage_ignorance,
        pain_resistance=target["pain_resistance"],
        location=_hit_table(rules, scene).dice,
        stun_x=stun_x,
        normal_stun_x=normal_stun_x,
        body_x=body_x,
        critical=critical,
        hit_locations=rules.hit_locations,
        speed_class_def=rules.speed_class_def,
        rigid_armour=rules.rigid_armour,
        rigid_by_body=rules.rigid_armour_holds == "body",
        half_body_up=rules.half_body == "up",
        stun_multiplier_bonus=rules.bonus(STUN_MULTIPLIER),
        least_stun_multiplier=rules.least_stun_multiplier,
        mortality_base=rules.mortality_base,
        mortality_multiplied=rules.mortality_damage == "multiplied",
        best_mortality_roll=17 if rules.mortality_18_fails else 18,
    )
    pace = Pace(
        pattern=pattern.groups,
        rounds=burst.rounds,
        volleys=1 if sustained else volleys,
        sustained=volleys if sustained else 0,
        stride_m=2 * full_move(m.shooter["spd"]),
        aim=aiming.is_set(scene) and weapon.entry.kind != "melee",
        reload=weapon["reload"],
        exposes=shot.guard > 0,
        catches=max(hexes(scene.arc_m) - 1, 0) if burst.rounds > 1 else 0,
        approach=_approach(scene.range_m, m.shooter["spd"]),
        worse_one_handed=m.in_duel and rules.one_handed_fire and recoil_in(1) != recoil,
    )
    leans_on = {
        "cover": scene.cover != "none",
        "half move": scene.movement == "walk",
        "shot pattern": "groups" in weapon and weapon.stats["damage_range"].source == "house",
        "small shot": pattern != pellets,
    }
    house_rules = tuple(name for name, used in leans_on.items() if used)
    return Prepared(shot, pace, house_rules)


def _damage_class(m: Matchup) -> int:
    """Each 5 STR over a muscle-powered weapon's minimum adds a DC, up to double."""
    dc: int = m.weapon["dc"]
    if "str_min" in m.weapon:
        dc += max(min((m.shooter["str"] - m.weapon["str_min"]) // 5, dc), 0)
    return dc


def _volleys(m: Matchup, rounds: int) -> int:
    """Suppression fires on every segment until the next phase (§9.3), and Double Fire twice."""
    gun, scene = m.weapon.entry, m.scene
    if not scene.rolls_to_hit or gun.kind == "melee":
        return 1
    if rounds > 1:
        wanted = 12 // m.shooter["spd"] if scene.suppress else 1
    else:
        wanted = 2 if scene.double_fire and gun.kind not in ("bow", "thrown") else 1
    return min(wanted, (gun.capacity or wanted * rounds) // rounds)


@lru_cache(maxsize=1024)
def _approach(range_m: float, spd: int) -> int:
    """Full moves (§2) until a half move reaches the foe."""
    return max(ceil((hexes(range_m) - 1) / full_move(spd) - 0.5), 0)


def _hit_table(rules: Rules, scene: Scene) -> tables.HitTable:
    if not rules.hit_locations and (scene.location or scene.aim_at):
        raise NotCovered("hit locations are switched off")
    return tables.hit_table(rules.locations, rules.location_rolls, rules.pool(LOCATION), scene)


@lru_cache(maxsize=1024)
def protection(
    armour: tuple[Sheet[Armour], ...], target: Sheet[Fighter], rules: Rules, sloped: bool = True
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """DEF and Speed Class, by location."""

    def at(location: Location) -> Layer:
        worn = [layer for layer in armour if location.region in layer.entry.covers]
        layers = [
            Layer(layer["def"] + sloped * layer.get("slope_def", 0), layer["speed_class"])
            for layer in (*worn, target)
        ]
        if location.natural_def and not target.entry.vehicle:
            layers.append(Layer(location.natural_def, 0))
        return aggregate(layers)

    defence, speed_class = zip(*map(at, rules.locations), strict=True)
    return defence, speed_class


@lru_cache(maxsize=64)
def _impaired_as(rules: Rules) -> tuple[int, ...]:
    names = [each.name for each in rules.locations]
    return tuple(names.index(each.like or each.name) for each in rules.locations)


@lru_cache(maxsize=64)
def _multipliers(
    rules: Rules,
) -> tuple[tuple[int, ...], tuple[float, ...], tuple[float, ...], tuple[int, ...]]:
    return (
        tuple(each.stun_x for each in rules.locations),
        tuple(each.normal_stun_x for each in rules.locations),
        tuple(each.body_x for each in rules.locations),
        tuple(each.critical and rules.mortality for each in rules.locations),
    )
