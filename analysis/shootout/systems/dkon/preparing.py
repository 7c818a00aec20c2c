"""From a match-up to the shot, and the traits, that the rules read."""

from functools import lru_cache
from math import ceil, sqrt

from shootout.catalogue.entries import Armour, Fighter, Weapon
from shootout.catalogue.scenario import Scene
from shootout.game import (
    Clock,
    Matchup,
    Pace,
    Pool,
    Prepared,
    Sheet,
    nearest,
    pooled,
    tables,
)
from shootout.game.preparing import ATTACK_ROLL
from shootout.systems.dkon.records import LOCATION, SHOCK, VESSEL, Shot, Traits
from shootout.systems.dkon.switches import DP_ROWS, LOCATIONS, Rules
from shootout.systems.ranges import burst_hits, check_carry, range_band, rounds_fired

PROOF = 10**6
D100 = Pool(1, 100)
SLUGS = (28, 13), (21, 11), (0, 7)  # grams of shot in a 12, 20 and .410, and their slugs' E-Factors
HALF_ENERGY_M = 7.5  # for each millimetre of a pellet


def clock(rules: Rules) -> Clock:
    return Clock(f"house-ruled {rules.turn_s:g} s turns", rules.turn_s)


def coverage(rules: Rules) -> dict[str, float]:
    return tables.coverage(LOCATIONS, _hit_table(rules, Scene()))


def prepare_fighter(
    fighter: Sheet[Fighter], armour: tuple[Sheet[Armour], ...], scene: Scene, rules: Rules
) -> Traits:
    simple, severe = rules.bleeding
    return Traits(
        blood_points=fighter["blood_points"],
        job_number=fighter["job_number"],
        simple_turns=simple[1:],
        severe_turns=severe[1:],
        torso_impairs=rules.torso_impairs,
        neck_impairs=rules.neck_impairs,
        wounded_movement=rules.wounded_movement,
        turns_in_ten_minutes=nearest(600 / rules.turn_s),
    )


def prepare(m: Matchup, rules: Rules) -> Prepared:
    weapon, target, scene = m.weapon, m.target, m.scene
    (e_factor, pellets), kind = _pattern(weapon, scene.range_m, rules), weapon.entry.kind
    if rules.greatest_range:
        check_carry(weapon.entry, scene.range_m)
    melee, in_percent = kind == "melee", rules.sixths == "percent"
    hand_to_hand = melee or (kind in ("bow", "thrown") and rules.arrows_meet == "melee")
    rounds = rounds_fired(weapon.entry, scene, rules.turn_s)
    more_hits, margin = burst_hits(rounds, rules.burst_margin, rules.long_bursts)
    chance = _chance(m, rules) + rules.burst_penalty * (rounds > 1)
    defence = 10 * target["job_number"] if melee and not rules.helpless_defend else 0
    head_death = rules.head_death
    if rules.one_dp_head == "widest":
        head_death = head_death[1:] or head_death
    shot = Shot(
        chance=chance if scene.rolls_to_hit else 0,
        helpless_chance=chance + defence if scene.rolls_to_hit else 0,
        melee=melee,
        rounds=rounds,
        pellets=pellets,
        e_factor=e_factor,
        armour=_protection(m.armour, target, "melee" if hand_to_hand else "projectile", rules),
        location=_hit_table(rules, scene).dice,
        head_death=tables.spread(head_death, DP_ROWS),
        decapitation=tables.spread(rules.decapitation, DP_ROWS),
        head_knockout=tables.spread(rules.head_knockout, DP_ROWS),
        torso_death=_torso_death(rules),
        amputation=tables.spread(rules.amputation, DP_ROWS),
        shock=tables.spread(rules.shock_percent if in_percent else rules.shock_faces, DP_ROWS),
        shock_dice=pooled(D100 if in_percent else rules.pool(SHOCK)),
        vessel=16 if in_percent else 1,
        vessel_dice=pooled(D100 if in_percent else rules.pool(VESSEL)),
        neck_as_head=rules.neck == "head",
        decapitation_kills=rules.decapitation_kills,
        head_shock=rules.head_shock,
        impairment_as_share=rules.impairment == "share",
        burst_hits=more_hits,
        burst_margin=margin,
        off_hand=rules.off_hand,
    )
    pace = Pace(
        pattern=pellets,
        rounds=rounds,
        aim=scene.stance == "aimed" and not melee,
        reload=weapon["reload"],
        approach=max(ceil((scene.range_m - 2) / (rules.run_mps * rules.turn_s) - 0.5), 0),
        stride_m=rules.run_mps * rules.turn_s,
    )
    leans_on = {
        ATTACK_ROLL: scene.rolls_to_hit,
        "bursts": rounds > 1,
        "shot pattern": weapon.entry.projectiles > 1,
        "called shot": bool(scene.aim_at),
        "cover": scene.cover != "none",
        "initiative": m.in_duel,
    }
    return Prepared(shot, pace, tuple(name for name, used in leans_on.items() if used))


def _pattern(weapon: Sheet[Weapon], range_m: float, rules: Rules) -> tuple[int, int]:
    """The E-Factor of each wound that one round makes, and how many it makes."""
    load, e_factor = weapon.entry, weapon["e_factor"]
    thinned = (rules.shot_close_m / max(range_m, rules.shot_close_m)) ** 2
    pellets = max(nearest(load.projectiles * thinned), 1)
    if load.projectiles == 1 or not load.calibre_mm or load.calibre_mm >= rules.buck_mm:
        return e_factor, pellets
    grams = load.projectiles * (load.mass_g or 0)
    slug = next(listed for least_g, listed in SLUGS if grams >= least_g)
    energy = 0.5 ** (range_m / (HALF_ENERGY_M * load.calibre_mm))
    return nearest(min(e_factor * sqrt(pellets), slug) * energy), 1


def _chance(m: Matchup, rules: Rules) -> int:
    chance: int = 10 * m.shooter["job_number"]
    if m.weapon.entry.kind == "melee":
        chance += rules.melee_chance - 10 * m.target["job_number"]
    else:
        chance += rules.base_chance - rules.band_penalty * range_band(m.weapon, m.scene)
    cover = {"none": 0, "half": rules.half_cover, "most": rules.most_cover}[m.scene.cover]
    return chance + cover + (rules.called_shot if m.scene.aim_at else 0)


def _hit_table(rules: Rules, scene: Scene) -> tables.HitTable:
    return tables.hit_table(LOCATIONS, rules.location_rolls, rules.pool(LOCATION), scene)


@lru_cache(maxsize=1024)
def _protection(
    armour: tuple[Sheet[Armour], ...], target: Sheet[Fighter], against: str, rules: Rules
) -> tuple[int, ...]:
    def at(region: str) -> int:
        worn = [layer[against] for layer in armour if region in layer.entry.covers]
        layers: list[int] = [PROOF if e == "proof" else e for e in (*worn, target[against])]
        return sum(layers) if rules.layers == "add" else max(layers)

    return tuple(at(location.region) for location in LOCATIONS)


@lru_cache(maxsize=64)
def _torso_death(rules: Rules) -> tuple[int, ...]:
    zones = rules.torso_1_death, rules.torso_2_death, rules.torso_3_death, rules.torso_4_death
    return tuple(chance for zone in zones for chance in tables.spread(zone, DP_ROWS))
