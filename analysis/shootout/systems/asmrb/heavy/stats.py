"""The stats of heavy weapons, built armour and vehicles."""

from functools import partial

from shootout.catalogue.entries import Armour, Fighter, Weapon
from shootout.catalogue.stats import Spec, Stat
from shootout.game import (
    Sheet,
    nearest,
)
from shootout.systems.asmrb.calculators import (
    ballistics,
    charges,
    explosions,
    fragments,
    lasers,
    materials,
    nuclear,
    vehicles,
)
from shootout.systems.asmrb.calculators.rounding import round_log
from shootout.systems.asmrb.switches import Rules

BURSTS = "explosive", "nuclear"  # nobody aims them: the range is from the burst
NUCLEAR_STATS = tuple(f"{effect}_dc" for effect in nuclear.Effects._fields)

WEAPON = {
    **{name: Spec(f"DC at 1 m: {name[:-3]}", float, -20, 100) for name in NUCLEAR_STATS},
    "fuse": Spec("A delay fuse bursts behind the armour", str, words=("contact", "delay")),
    "fragment_dc": Spec("DC of a fragment", least=-50, most=100),
    "fragment_piercing": Spec("Piercing of a fragment", least=-50, most=100),
    "fragment_speed_class": Spec("Speed Class of a fragment", most=fragments.MOST_SPEED_CLASS),
    "fragment_stun_mod": Spec("Stun Modifier of a fragment", least=-20, most=20),
    "fragment_range_m": Spec("Effective range of the fragments", float, 0.001, 100_000),
    "fragment_ocv": Spec("OCV of the fragments at that range", least=-100, most=100),
    "fragment_narrow_m": Spec("A flat pattern is narrower than a person inside this", float),
    "interval_s": Spec("Seconds that heat and hard radiation take", float, 0.0001, 1000),
    "prompt": Spec("Hard radiation comes all at once", bool),
}
ARMOUR = {
    "made_of": Spec("A material whose figures are known", str, words=tuple(materials.MATERIALS)),
    "material_def": Spec("DEF of 1 cm of the material", float, -50, 100),
    "material_class": Spec("Speed Class of the solid material", most=4),
    "density": Spec("Of the material, in kg a cubic metre", float, 0.01, 30_000),
    "sizing": Spec("The wearer's size", str, words=tuple(materials.SIZES)),
    "armour_kg": Spec("Mass, from its build", float, 0, 1e12),
    "slope_def": Spec("DEF added against projectiles", most=50),
    "detached": Spec("Out of contact with the body: what it stops does no STUN", bool),
    "thermal_def": Spec("T-DEF", most=100),
    "flash_def": Spec("DC off a flash", most=100),
}
FIGHTER = {
    "ed": Spec("ED", most=200),
    "sight_roll": Spec("Sight roll", most=50),
    "luck_dice": Spec("Dice of Luck, or of Unluck if negative", least=-20, most=20),
    "area_m2": Spec("Area that fragments can strike", float, 0.001, 100_000),
    "thermal_mod": Spec("DC added to a burn; light skin is -1", least=-20, most=20),
    "layout": Spec("A vehicle's penetration table", str, words=tuple(vehicles.LAYOUTS)),
    "band": Spec("Entries in each third of that table", least=1, most=vehicles.MOST_BAND),
}


def fill_weapon(sheet: Sheet[Weapon], rules: Rules) -> None:
    weapon, rounded = sheet.entry, partial(round_log, round_up_above=rules.round_up_above)
    if weapon.explosive_kg:
        filler = weapon.tnt_factor or rules.filler
        sheet.formula("blast_dc", explosions.core_dc(weapon.explosive_kg * filler), rounded)
        if weapon.casing_kg:
            _fragments(sheet, weapon.explosive_kg, weapon.casing_kg, filler, rules)
    if "fragment_dc" in sheet:
        sheet.figured(fragment_piercing=0, fragment_stun_mod=-1)
        sheet.house(fragment_speed_class=fragments.MOST_SPEED_CLASS)

    cm = (weapon.calibre_mm or 0) / 10
    if weapon.kind == "shaped charge":
        sheet.figured(speed_class=charges.JET_CLASS)
        if cm:
            sheet.formula("dc", charges.jet_dc(cm), rounded)
            sheet.formula("stun_mod", charges.jet_stun_mod(cm), rounded)
            blast = charges.secondary_dc(cm, base=rules.secondary_base)
            sheet.formula("blast_dc", blast, rounded)
    elif weapon.kind == "formed projectile":
        sheet.figured(speed_class=charges.FORMED_CLASS)
        if cm:
            sheet.formula("dc", charges.formed_dc(cm, base=rules.formed_base), rounded)
            sheet.formula("stun_mod", charges.formed_stun_mod(cm), rounded)
    elif weapon.kind == "laser":
        sheet.house(speed_class=0, damage_range=rules.laser_range)
        if weapon.pulse_j:
            raw = lasers.pulse_dc(weapon.pulse_j, dc_joules=rules.dc_joules)
            sheet.offer("dc", Stat(rounded(raw), "house", raw))
    elif weapon.kind == "shell":
        sheet.house(fuse="contact")
    elif weapon.yield_t:
        cores = (round(core, 3) for core in nuclear.fission(weapon.yield_t))
        sheet.figured(**dict(zip(NUCLEAR_STATS, cores, strict=True)))
        sheet.figured(interval_s=round(nuclear.interval_s(weapon.yield_t), 4))


def _fragments(
    sheet: Sheet[Weapon], explosive_kg: float, casing_kg: float, filler: float, rules: Rules
) -> None:
    grams = sheet.entry.fragment_g or fragments.USUAL_GRAMS
    rounded = partial(round_log, round_up_above=rules.round_up_above)
    mps = fragments.velocity_mps(explosive_kg + casing_kg, casing_kg, filler)
    raw = ballistics.damage_class(ballistics.joules(grams, mps), dc_joules=rules.dc_joules)
    sheet.formula("fragment_dc", raw, rounded)
    speed_class = ballistics.speed_class(mps, class_mps=rules.class_mps)
    sheet.house(fragment_speed_class=min(speed_class, fragments.MOST_SPEED_CLASS))
    sheet.figured(fragment_range_m=round(fragments.effective_range_m(explosive_kg + casing_kg), 3))
    density = fragments.density(1000 * casing_kg / grams, sheet["fragment_range_m"])
    sheet.formula("fragment_ocv", fragments.pattern_ocv(density), rounded)


def fill_armour(sheet: Sheet[Armour]) -> None:
    armour = sheet.entry
    if "made_of" in sheet:
        def_1cm, speed_class, density = materials.MATERIALS[sheet["made_of"]]
        sheet.house(material_def=def_1cm, material_class=speed_class, density=density)
    cm = (armour.thickness_mm or 0) / 10 * (armour.plies or 1)
    if cm and "material_def" in sheet:
        sheet.house(material_class=0)
        solid = materials.scaled_def(sheet["material_def"], cm)
        speed_class = sheet["material_class"]
        raw = materials.mail_def(solid, speed_class, armour.mesh) if armour.mesh else solid
        # The result of a formula is no better founded than the material that went into it.
        ours = sheet.stats["material_def"].source == "house"
        sheet.offer("def", Stat(max(nearest(raw), 0), "house" if ours else "formula", raw))
        sheet.figured(speed_class=0 if armour.mesh else speed_class)
    if cm and armour.area_m2 and "density" in sheet:
        sheet.house(sizing="average")
        kg_m2 = materials.kg_m2(sheet["density"], cm, armour.mesh or 1)
        sheet.figured(
            armour_kg=round(materials.mass_kg(kg_m2, armour.area_m2, 1, sheet["sizing"]), 2)
        )
    if armour.slope_deg:
        sheet.formula("slope_def", materials.slope_def(armour.slope_deg))
    if ("thermal_def" in sheet or "flash_def" in sheet) and not armour.rated_against:
        sheet.house(**{"def": 0})


def fill_fighter(sheet: Sheet[Fighter]) -> None:
    sheet.figured(ed=nearest(sheet["con"] / 5))
    if sheet.entry.vehicle:
        sheet.figured(band=vehicles.band(sheet["body"], sheet["damage_ignorance"]))
        sheet.house(layout="car")
