"""From a match-up to a heavy cell: a bullet's cell, and then each further effect."""

from shootout.catalogue.entries import Weapon
from shootout.dice.rolls import Pool
from shootout.errors import NotCovered
from shootout.systems.asmrb import translate as bullets
from shootout.systems.asmrb.calculators import charges, lasers, vehicles
from shootout.systems.asmrb.calculators.ballistics import highest_effect
from shootout.systems.asmrb.heavy import bursts, records
from shootout.systems.asmrb.heavy.bursts import Fields, blast_defence, core_dc
from shootout.systems.asmrb.heavy.records import MOST_POINTS, Cell
from shootout.systems.asmrb.heavy.stats import BURSTS
from shootout.systems.asmrb.records import KILLING, NORMAL
from shootout.systems.asmrb.records import Cell as Plain
from shootout.systems.asmrb.stats import fill_weapon
from shootout.systems.asmrb.switches import CHEST, MOST_LOCATIONS, Rules
from shootout.systems.records import fields
from shootout.systems.sheet import Sheet
from shootout.systems.system import Matchup, Translation

NOWHERE, EVERYWHERE = (0,) * MOST_LOCATIONS, (1,) * MOST_LOCATIONS
NO_EFFECTS = {
    name: kind() if n is None else (kind(),) * n for name, (kind, n) in fields(Cell).items()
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


def translate(m: Matchup, rules: Rules) -> Translation:
    scene = m.scene
    aimed = m.weapon.entry.kind not in BURSTS and scene.near_miss_m is None
    if m.target.entry.vehicle and (scene.location or scene.aim_at):
        raise NotCovered("a vehicle has no hit locations")
    if not aimed and (m.in_duel or scene.aim_at):
        raise NotCovered(f"no rule for placing a burst {'in a duel' if m.in_duel else 'on a part'}")

    cell, pace, pools, ours = bullets.translate(m if aimed else m._replace(weapon=NOTHING), rules)
    values = NO_EFFECTS | cell._asdict() | _target(m, cell, rules)
    if aimed:
        values |= _direct_hit(m, cell, rules)
    else:
        values |= bursts.effects(m, cell, rules)
    values["whole_body"] = len(rules.locations)
    heavy = Cell(**values | {"aimed": aimed, "dc": max(values["dc"], 0)})

    dice = {
        NORMAL if heavy.normal else KILLING: heavy.dc if heavy.normal else heavy.dc // 3,
        records.CONTACT: heavy.contact_dc // 3,
        records.INSIDE: heavy.inside_dc // 3,
        records.FRAGMENT: heavy.fragment_dc // 3,
        records.BLAST: heavy.blast_dc,
        records.THERMAL: heavy.thermal_dc,
        records.RADIATION: heavy.radiation_dc,
        records.BULK: heavy.bulk_dice,
    }
    leans_on = {
        "armour against blast": heavy.blast_def > 0 and len(set(heavy.defence)) > 1,
        "contact explosion": heavy.contact_dc > 0 and scene.confinement != "inside",
        "laser range": m.weapon.entry.kind == "laser"
        and m.weapon.stats["damage_range"].source == "house",
        "radiation delay": heavy.radiation_dc > 0,
        "vehicle events": heavy.vehicle,
    }
    return Translation(
        heavy,
        pace,
        {**pools, **{what: Pool(number, 6) for what, number in dice.items()}},
        (*ours, *(name for name, used in leans_on.items() if used)),
    )


def _target(m: Matchup, cell: Plain, rules: Rules) -> Fields:
    if not m.target.entry.vehicle:
        loose = [layer.entry for layer in m.armour if layer.get("detached", False)]
        covered = {region for layer in loose for region in layer.covers}
        detached = tuple(int(location.region in covered) for location in rules.locations)
        return {"ed": m.target["ed"], "detached": detached}
    # With no PD, multipliers or Damage Ignorance, a creature's wound is the points through armour.
    return {
        "vehicle": True,
        "hull_ignorance": cell.damage_ignorance,
        "band": m.target["band"],
        "parts": vehicles.parts(m.target["band"], m.target["layout"]),
        "penetrates_by_class": rules.penetrating_dc == "class",
        "most_table_rolls": rules.most_table_rolls,
        "ed": cell.defence[CHEST] * rules.hull_stops_heat,
        "pd": 0,
        "damage_ignorance": 0,
        "hit_locations": True,
        "body_x": EVERYWHERE,
        "critical": NOWHERE,
    }


def _direct_hit(m: Matchup, cell: Plain, rules: Rules) -> Fields:
    weapon, kind = m.weapon, m.weapon.entry.kind
    values: Fields = {"direct": True}
    if kind == "laser":
        beam = lasers.beam_at(cell.dc, cell.piercing, weapon["damage_range"], m.scene.range_m)
        values["dc"], values["piercing"] = beam.dc, beam.piercing * rules.piercing
        values["speed_class_def"] = 0  # a beam has no Speed Class
        values["defence"], values["armour_class"] = bursts.unsloped(m, rules)
    if kind == "shaped charge" and m.target.entry.vehicle:
        linear = rules.behind_armour == "linear"
        blasts = (charges.behind_armour_dc(n, linear=linear) for n in range(MOST_POINTS + 1))
        values["behind_armour"] = tuple(blasts)
    if "blast_dc" not in weapon:
        return values
    if cell.normal:
        raise NotCovered("no rule for a charge in a weapon that does normal damage")

    def charge(bonus: int) -> int:
        dc = max(core_dc(weapon, rules) + bonus, 0)
        return highest_effect((dc, cell.dc)) if dc == cell.dc else dc

    values |= {"contact_dc": charge(rules.contact_dc), "contact_def": blast_defence(m, cell, rules)}
    if weapon.get("fuse", "contact") == "delay":
        values |= {"inside_dc": charge(rules.inside_dc), "inside_stun_mod": rules.inside_stun_mod}
    return values
