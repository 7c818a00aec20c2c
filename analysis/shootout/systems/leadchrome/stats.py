"""From ballistics and body mass to Lead & Chrome stats."""

from math import cbrt, ceil, pi, sqrt

from shootout.catalogue import entries
from shootout.catalogue.stats import Spec
from shootout.game import Sheet, nearest
from shootout.systems.leadchrome.switches import FRACTIONS, Rules
from shootout.systems.ranges import RANGE_SPECS, close_ranges

BORE_MM = 18.5  # shot's DC is the whole load's, as one ball from a 12-gauge
STATS = "strength", "toughness", "agility", "coordination", "nerve"

Weapon = {
    "pen": Spec("Penetration"),
    "dc": Spec("Damage Class", float, 0.16, 100),
    "cutting": Spec("A cutting weapon", bool),
    "lethal": Spec("Its wounds are lethal", bool),
    "locations": Spec("Locations that one shell hits, at any range", least=1, most=10),
    "reload": Spec("Actions to reload", most=100),
    "accuracy": Spec("Added to the attack roll, by a house rule", least=-20, most=20),
    **RANGE_SPECS,
}
Armour = {"av": Spec("Armour Value")}
Fighter = {
    **{name: Spec(name.title(), least=1, most=100) for name in (*STATS, "size", "reflexes")},
    "skill": Spec("Weapon skill", most=20),
    "av": Spec("Armour Value of its hide"),
}


def table_row(dc: float) -> float:
    """The nearest row of the wound table."""
    return nearest(dc) if dc >= 1 else min(FRACTIONS, key=lambda row: abs(row - dc))


def dc_step(dc: float) -> int:
    """Rows counted so that each is worth 1 on the wound roll: 1/2 is 0, 1/3 is -1."""
    return FRACTIONS.get(table_row(dc), nearest(dc))


def average(stat: int, other: int) -> int:
    """A derived stat. Halves round up."""
    return ceil((stat + other) / 2)


def bulk_modifier(stat: int) -> int:
    """Strength adds this to melee DC, and Size takes it from the wound roll."""
    if stat >= 10:
        return ceil(stat / 2) - 3
    return (-3, -2, -1, -1, 0, 0, 0, 1, 1)[stat - 1]


def fill_weapon(sheet: Sheet[entries.Weapon], rules: Rules) -> None:
    weapon = sheet.entry
    if weapon.calibre_mm and weapon.mass_g and weapon.velocity_mps:
        constant = rules.pen_constant * (2 if weapon.construction == "slug" else 1)
        core = rules.armour_piercing_pen if weapon.construction == "armour-piercing" else 0
        sheet.formula("pen", weapon.calibre_mm * weapon.velocity_mps / constant + core)

        mm = BORE_MM if weapon.projectiles > 1 else weapon.calibre_mm
        momentum = weapon.mass_g * weapon.projectiles * weapon.velocity_mps
        sheet.formula("dc", sqrt(pi / 4 * momentum * mm) / rules.dc_constant, table_row)
    if "dc" in sheet:
        sheet.house(cutting=False, lethal=True)
        slow = weapon.kind not in ("bow", "thrown") and 1 < (weapon.capacity or 0) <= 6
        sheet.house(reload=0 if weapon.kind == "melee" else 4 if slow else 2)
        close_ranges(sheet)


def fill_armour(
    sheet: Sheet[entries.Armour], stops: Sheet[entries.Weapon] | None, rules: Rules
) -> None:
    if stops and "pen" in stops:
        sheet.house(av=stops["pen"])


def fill_fighter(sheet: Sheet[entries.Fighter], rules: Rules) -> None:
    built = "strength" in sheet or "toughness" in sheet
    sheet.house(**dict.fromkeys(STATS, 6), skill=3, av=0)
    if built:
        sheet.figured(size=average(sheet["strength"], sheet["toughness"]))
    else:
        sheet.house(size=max(nearest(6 * cbrt(sheet.entry.mass_kg / 75)), 1))
    sheet.figured(reflexes=average(sheet["agility"], sheet["coordination"]))
