"""From ballistics and body mass to Hero stats (§12.1, §14, §16)."""

from functools import partial
from math import ceil

from shootout.catalogue import entries
from shootout.catalogue.fields import LIGHT
from shootout.catalogue.stats import Spec
from shootout.game import Sheet, nearest
from shootout.systems.asmrb.calculators import ballistics, sights
from shootout.systems.asmrb.calculators.ignorance import damage_ignorance
from shootout.systems.asmrb.calculators.rounding import round_log
from shootout.systems.asmrb.heavy import stats as heavy
from shootout.systems.asmrb.switches import SIGHTS, Rules

DEFENCE = {"def": Spec("DEF", most=200), "speed_class": Spec("Speed Class", most=4)}
Weapon = {
    "dc": Spec("Damage Class", least=-20, most=100),
    "piercing": Spec("Piercing", least=-50, most=100),
    "speed_class": Spec("Speed Class", most=4),
    "stun_mod": Spec("Stun Modifier", least=-20, most=20),
    "normal": Spec("Normal rather than killing damage", bool),
    "ocv": Spec("OCV bonus", least=-20, most=20),
    "range_mod": Spec("Hexes for each -1 OCV", least=1, most=10_000),
    "sights": Spec("Sights", str, words=tuple(SIGHTS)),
    "groups": Spec("Hit groups of shot at the muzzle", least=1, most=20),
    "damage_range": Spec("Damage Range of shot or a laser, in hexes", least=1, most=1_000_000),
    "str_min": Spec("STR above which each 5 adds a DC", most=100),
    "action": Spec("Action", str, words=("manual", "automatic", "recoil delay")),
    "brake": Spec("Muzzle brake", str, words=("none", "simple", "complex")),
    "bipod": Spec("Has a bipod or a mount", bool),
    "salvo": Spec("Fires a whole burst before it recoils", bool),
    "reload": Spec("Phases to reload", most=100),
    **heavy.WEAPON,
}
Armour = {**DEFENCE, **heavy.ARMOUR}
Fighter = {
    **{name: Spec(name.upper(), least=1, most=200) for name in ("str", "dex", "con", "ego")},
    **{name: Spec(name.upper(), least=1) for name in ("body", "stun", "rec")},
    "pd": Spec("PD", most=200),
    "spd": Spec("SPD", least=1, most=12),
    "ocv_levels": Spec("Skill levels on OCV", least=-20, most=20),
    "dcv_levels": Spec("Skill levels on DCV", most=20),
    "pain_resistance": Spec("PD counts even when armour is pierced", bool),
    "damage_ignorance": Spec("Damage Ignorance", most=100),
    **DEFENCE,
    **heavy.FIGHTER,
}

KINETIC = (*LIGHT, "shell")
BY_KIND = {  # OCV, Range Mod, sights, and §12.1's procedure
    "handgun": (1, 2, "fixed", "pistol"),
    "smg": (2, 3, "battle", "submachine gun"),
    "shotgun": (1, 3, "fixed", "submachine gun"),
    "rifle": (1, 5, "standard", "rifle"),
    "machine gun": (1, 9, "standard", "machine gun"),
    "bow": (0, 3, "none", "submachine gun"),
    "thrown": (0, 2, "none", "pistol"),
    "shell": (0, 9, "standard", "rifle"),
    "shaped charge": (0, 5, "standard", "rifle"),
    "formed projectile": (0, 5, "none", "rifle"),
    "laser": (1, 5, "standard", "rifle"),
}


def fill_weapon(sheet: Sheet[entries.Weapon], rules: Rules) -> None:
    weapon, rounded = sheet.entry, partial(round_log, round_up_above=rules.round_up_above)
    heavy.fill_weapon(sheet, rules)
    if weapon.kind in heavy.BURSTS:
        return
    if weapon.calibre_mm and weapon.mass_g and weapon.velocity_mps and weapon.kind in KINETIC:
        _ballistics(sheet, weapon.mass_g, weapon.calibre_mm / 10, weapon.velocity_mps, rules)
    if weapon.projectiles > 1:
        sheet.formula("groups", ballistics.groups(weapon.projectiles), rounded)
    if "groups" in sheet:
        sheet.house(damage_range=rules.damage_range)
    if "dc" not in sheet:
        return

    by_muscle = weapon.kind in ("melee", "thrown", "bow")
    velocity = weapon.velocity_mps or (0 if by_muscle else rules.speed_class_1_mps)
    sheet.house(speed_class=ballistics.speed_class(velocity, class_mps=rules.class_mps))
    sheet.house(piercing=0, stun_mod=0, normal=False)
    if weapon.kind == "melee":
        sheet.house(ocv=0, reload=0)
        return
    ocv, range_mod, fitted, procedure = BY_KIND[weapon.kind]
    sheet.house(ocv=ocv, range_mod=range_mod, sights=fitted)
    if not by_muscle:
        sheet.house(
            action="automatic", brake="none", bipod=weapon.kind == "machine gun", salvo=False
        )
    sheet.house(reload=2 if "action" in sheet and sheet["action"] == "manual" else 1)
    if weapon.effective_range_m:
        raw = sights.range_mod(weapon.effective_range_m, procedure, sheet["ocv"], sheet["sights"])
        sheet.formula("range_mod", raw, lambda hexes: max(rounded(hexes), 1))


def _ballistics(
    sheet: Sheet[entries.Weapon], grams: float, cm: float, mps: float, rules: Rules
) -> None:
    construction = sheet.entry.construction
    rounded = partial(round_log, round_up_above=rules.round_up_above)
    joules = ballistics.joules(grams, mps)
    sheet.formula("dc", ballistics.damage_class(joules, dc_joules=rules.dc_joules), rounded)

    core = rules.steel_core_piercing if construction == "armour-piercing" else 0
    sheet.formula("piercing", ballistics.piercing(grams, cm) + core, rounded)

    hard_ball = construction == "ball" and rules.ball_stun == "hard"
    if hard_ball or construction in ("armour-piercing", "shot"):
        stun_mod = ballistics.hard_stun_mod(cm)
    else:
        stun_mod = ballistics.soft_stun_mod(grams, cm) + (construction == "expanding")
    sheet.formula("stun_mod", stun_mod, rounded)


def fill_armour(
    sheet: Sheet[entries.Armour], stops: Sheet[entries.Weapon] | None, rules: Rules
) -> None:
    heavy.fill_armour(sheet)
    if "def" in sheet or stops:
        sheet.house(speed_class=0)
    if stops and "dc" in stops:
        dice, rest = divmod(max(stops["dc"], 0), 3)
        speed_bonus = 3 * max(stops["speed_class"] - sheet["speed_class"], 0)
        sheet.house(**{"def": max(ceil(3.5 * dice + rest + stops["piercing"] + speed_bonus), 0)})


def fill_fighter(sheet: Sheet[entries.Fighter], rules: Rules) -> None:
    sheet.house(str=10, dex=10, con=10, body=10, ego=10)
    strength, con = sheet["str"], sheet["con"]
    sheet.figured(
        pd=nearest(strength / 5),
        spd=min(1 + sheet["dex"] // 10, 12),
        rec=max(nearest(strength / 5) + nearest(con / 5), 1),
        stun=sheet["body"] + nearest(strength / 2) + nearest(con / 2),
    )
    raw = damage_ignorance(sheet.entry.mass_kg)
    sheet.formula("damage_ignorance", raw, lambda x: max(round_log(x, rules.round_up_above), 0))
    sheet.house(ocv_levels=0, dcv_levels=0, pain_resistance=False, speed_class=0, **{"def": 0})
    heavy.fill_fighter(sheet)
