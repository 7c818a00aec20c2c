"""From ballistics and body mass to [d] stats."""

from math import sqrt

from shootout.catalogue import entries
from shootout.catalogue.stats import Spec
from shootout.game import Sheet, nearest
from shootout.systems.dkon.switches import Rules
from shootout.systems.ranges import RANGE_SPECS, close_ranges

MM_AN_INCH, METRES_A_FOOT, POUNDS_A_KG = 25.4, 0.3048, 2.2046
KEVLAR_MELEE_SHARE = 8 / 14
LIST_FIT = 1.18  # the book's listed E-Factors, over the root of joules a millimetre (our fit)
SLUG_SHARE = 0.8  # its five slugs are listed at about this share of that

ARMOR_CLASS = {
    "projectile": Spec("Armor Class against projectiles"),
    "melee": Spec("Armor Class hand-to-hand", words=("proof",)),
}
Weapon = {
    "e_factor": Spec("E-Factor"),
    "list_factor": Spec("How far the list puts its parent round over the formula", float, 0.1, 10),
    "reload": Spec("Turns to reload", most=100),
    **RANGE_SPECS,
}
Armour = ARMOR_CLASS
Fighter = {
    "job_number": Spec("Job Number", least=1, most=9),
    "blood_points": Spec("Blood Points", least=1, most=10**9),
    **ARMOR_CLASS,
}


def fill_weapon(sheet: Sheet[entries.Weapon], rules: Rules) -> None:
    weapon = sheet.entry
    if weapon.calibre_mm and weapon.mass_g and weapon.velocity_mps:
        joules = weapon.mass_g * weapon.velocity_mps**2 / 2000
        fitted = LIST_FIT * sqrt(joules / weapon.calibre_mm)
        # The book says thousandths of an inch, but its list means inches.
        inches, fps = weapon.calibre_mm / MM_AN_INCH, weapon.velocity_mps / METRES_A_FOOT
        printed = inches * fps / rules.e_factor_divisor
        if rules.e_factor == "energy":
            sheet.formula("e_factor", fitted)
        elif sheet.prefer == "formula":
            sheet.formula("e_factor", printed)
        elif rules.unlisted_rounds == "formula" or "list_factor" in sheet:
            sheet.formula("e_factor", printed * sheet.get("list_factor", 1))
        else:
            share = SLUG_SHARE if weapon.construction == "slug" else 1
            sheet.formula("e_factor", fitted * share, source="house")
    if "e_factor" in sheet:
        sheet.house(reload=0 if weapon.kind == "melee" else 1)
        close_ranges(sheet)


def fill_armour(
    sheet: Sheet[entries.Armour], stops: Sheet[entries.Weapon] | None, rules: Rules
) -> None:
    if stops and "e_factor" in stops:
        e_factor = stops["e_factor"]
        sheet.house(projectile=e_factor, melee=nearest(e_factor * KEVLAR_MELEE_SHARE))
    if "projectile" in sheet and "melee" not in sheet:
        sheet.figured(melee="proof")  # the book's rule for armour with one number


def fill_fighter(sheet: Sheet[entries.Fighter], rules: Rules) -> None:
    sheet.house(job_number=5, projectile=0, melee=0)
    sheet.figured(blood_points=max(nearest(sheet.entry.mass_kg * POUNDS_A_KG), 1))
