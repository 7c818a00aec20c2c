"""From a match-up to a heavy shot: a bullet's shot, and then each further effect."""

from shootout.catalogue.entries import Armour, Fighter, Weapon
from shootout.catalogue.scenario import Scene
from shootout.errors import NotCovered
from shootout.game import Matchup, Prepared, Sheet
from shootout.systems.asmrb import preparing as bullets
from shootout.systems.asmrb.calculators import charges, lasers, vehicles
from shootout.systems.asmrb.calculators.ballistics import highest_effect
from shootout.systems.asmrb.heavy import bursts
from shootout.systems.asmrb.heavy.bursts import Fields, blast_defence, core_dc
from shootout.systems.asmrb.heavy.records import MOST_POINTS, Shot, Traits
from shootout.systems.asmrb.heavy.stats import BURSTS
from shootout.systems.asmrb.records import Shot as Plain
from shootout.systems.asmrb.stats import fill_weapon
from shootout.systems.asmrb.switches import CHEST, MOST_LOCATIONS, Rules

NOWHERE, EVERYWHERE = (0,) * MOST_LOCATIONS, (1,) * MOST_LOCATIONS
NO_EFFECTS = {
    name: hint() if hint in (int, bool) else (0,) * (MOST_POINTS + 1)
    for name, hint in Shot.__annotations__.items()
}

# Stands in for the projectile that a burst lacks.
NOTHING = Sheet(Weapon(name="nothing", kind="melee"), "asmrb")
NOTHING.house(dc=0)
fill_weapon(NOTHING, Rules())


def needed(m: Matchup) -> bool:
    for layer in m.armour:
        if "detached" in layer.stats:
            return True
    vehicle = m.target.entry.vehicle or m.shooter.entry.vehicle
    explodes = "blast_dc" in m.weapon.stats or m.scene.near_miss_m is not None
    return vehicle or explodes or m.weapon.entry.heavy


def prepare(m: Matchup, rules: Rules) -> Prepared:
    scene = m.scene
    aimed = m.weapon.entry.kind not in BURSTS and scene.near_miss_m is None
    if m.target.entry.vehicle and (scene.location or scene.aim_at):
        raise NotCovered("a vehicle has no hit locations")
    if not aimed and (m.in_duel or scene.aim_at):
        raise NotCovered(f"no rule for placing a burst {'in a duel' if m.in_duel else 'on a part'}")

    shot, pace, ours = bullets.prepare(m if aimed else m._replace(weapon=NOTHING), rules)
    values = NO_EFFECTS | shot._asdict() | _target(m, shot, rules)
    if aimed:
        values |= _direct_hit(m, shot, rules)
    else:
        values |= bursts.effects(m, shot, rules)
    values["whole_body"] = len(rules.locations)
    heavy = Shot(**values | {"aimed": aimed, "dc": max(values["dc"], 0)})

    leans_on = {
        "armour against blast": heavy.blast_def > 0 and len(set(heavy.defence)) > 1,
        "contact explosion": heavy.contact_dc > 0 and scene.confinement != "inside",
        "laser range": m.weapon.entry.kind == "laser"
        and m.weapon.stats["damage_range"].source == "house",
        "radiation delay": heavy.radiation_dc > 0,
        "vehicle events": heavy.vehicle,
    }
    return Prepared(heavy, pace, (*ours, *(name for name, used in leans_on.items() if used)))


def prepare_fighter(
    fighter: Sheet[Fighter], armour: tuple[Sheet[Armour], ...], scene: Scene, rules: Rules
) -> Traits:
    traits = bullets.prepare_fighter(fighter, armour, scene, rules)
    return Traits(*traits, fighter.entry.vehicle, rules.stat_loss)  # type: ignore[call-arg]


def _target(m: Matchup, shot: Plain, rules: Rules) -> Fields:
    if not m.target.entry.vehicle:
        loose = [layer.entry for layer in m.armour if layer.get("detached", False)]
        covered = {region for layer in loose for region in layer.covers}
        detached = tuple(int(location.region in covered) for location in rules.locations)
        return {"ed": m.target["ed"], "detached": detached}
    # With no PD, multipliers or Damage Ignorance, a creature's wound is the points through armour.
    return {
        "vehicle": True,
        "hull_ignorance": shot.damage_ignorance,
        "band": m.target["band"],
        "parts": vehicles.parts(m.target["band"], m.target["layout"]),
        "penetrates_by_class": rules.penetrating_dc == "class",
        "most_table_rolls": rules.most_table_rolls,
        "ed": shot.defence[CHEST] * rules.hull_stops_heat,
        "pd": 0,
        "damage_ignorance": 0,
        "hit_locations": True,
        "body_x": EVERYWHERE,
        "critical": NOWHERE,
    }


def _direct_hit(m: Matchup, shot: Plain, rules: Rules) -> Fields:
    weapon, kind = m.weapon, m.weapon.entry.kind
    values: Fields = {"direct": True}
    if kind == "laser":
        beam = lasers.beam_at(shot.dc, shot.piercing, weapon["damage_range"], m.scene.range_m)
        values["dc"], values["piercing"] = beam.dc, beam.piercing * rules.piercing
        values["speed_class_def"] = 0  # a beam has no Speed Class
        values["defence"], values["armour_class"] = bursts.unsloped(m, rules)
    if kind == "shaped charge" and m.target.entry.vehicle:
        linear = rules.behind_armour == "linear"
        blasts = (charges.behind_armour_dc(n, linear=linear) for n in range(MOST_POINTS + 1))
        values["behind_armour"] = tuple(blasts)
    if "blast_dc" not in weapon:
        return values
    if shot.normal:
        raise NotCovered("no rule for a charge in a weapon that does normal damage")

    def charge(bonus: int) -> int:
        dc = max(core_dc(weapon, rules) + bonus, 0)
        return highest_effect((dc, shot.dc)) if dc == shot.dc else dc

    values |= {"contact_dc": charge(rules.contact_dc), "contact_def": blast_defence(m, shot, rules)}
    if weapon.get("fuse", "contact") == "delay":
        values |= {"inside_dc": charge(rules.inside_dc), "inside_stun_mod": rules.inside_stun_mod}
    return values
