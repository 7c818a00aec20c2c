"""ASMRB's worked examples of armour, wounds and care (§13 to §16.1, §19)."""

from collections.abc import Callable
from copy import copy
from typing import Any

from shootout.audit.bench import Bench, Book, totalling
from shootout.audit.example import Erratum, Example
from shootout.catalogue import Weapon
from shootout.dice.exact import odds
from shootout.dice.notation import parse
from shootout.systems.asmrb import attack
from shootout.systems.asmrb.calculators import ballistics, ignorance, materials, vehicles
from shootout.systems.asmrb.switches import CHEST

HEAD_ROLL, CHEST_ROLL, SURVIVES = totalling(4), totalling(10), totalling(3)
ENTERPRISE_KG, GOTHMOG_KG = 89.6e6, 1.2e6
CARRIER = 13, 19  # BODY, and Damage Ignorance
MAGNUM = Weapon(name="typical .44", calibre_mm=11.18, mass_g=15, velocity_mps=440)


def stat(weapon: str | Weapon, name: str) -> Callable[[Book], tuple[Any, Any]]:
    """By formula: unrounded, and rounded."""
    return lambda b: ((found := b.stats(weapon, "formula")[name]).unrounded, found.value)


def ignores(kg: float) -> Callable[[Book], object]:
    return lambda b: b.stats(b.fighter(kg))["damage_ignorance"].value


def layers(*names: str) -> Callable[[Book], tuple[int, int]]:
    def on_the_chest(book: Book) -> tuple[int, int]:
        shot = book.play(armour=" + ".join(names)).shot
        return shot.defence[CHEST], shot.armour_class[CHEST]

    return on_the_chest


def wilson(book: Book) -> tuple[int, int, int]:
    bench = book.play(weapon="AK-47", armour="PASGT", target=book.fighter(pd=5))
    wound = bench.wound(*CHEST_ROLL, 4, 4)
    return attack.reduced_def(bench.shot, CHEST), wound.body, wound.stun


def bardelot(book: Book, **options: str) -> Any:
    bench = book.play(target="Bardelot", **options)
    bench.wound(*HEAD_ROLL, 4, 5, *SURVIVES)
    return bench.foe


def gothmogs_dice(book: Book) -> int:
    rays = book.weapon("nuclear", blast_dc=0, hard_dc=12)
    shot = book.play(weapon=rays, range_m=1, target=book.fighter(GOTHMOG_KG)).shot
    return int(shot.radiation_dc + shot.bulk_dice)


def bomb(book: Book) -> tuple[int, int]:
    struck = (vehicles.Damage("major", part) for part in ("engine", "cargo"))
    engine, cargo = (vehicles.body_taken(23, CARRIER[1], damage) for damage in struck)
    return engine, cargo


def gothmogs_hide(book: Book) -> tuple[int, int]:
    shell = book.weapon(dc=18, piercing=5, speed_class=2)
    bench = book.play(weapon=shell, armour=book.armour({"def": 25, "speed_class": 1}))
    return attack.reduced_def(bench.shot, CHEST), bench.wound(*CHEST_ROLL, *totalling(22, 6)).body


def shelled(book: Book) -> int:
    gothmog = book.fighter(GOTHMOG_KG, **{"def": 25, "speed_class": 1, "body": 40})
    impact, burst = totalling(22, 6), (*totalling(18, 6), 6)  # the last is a half die
    bench = book.play(weapon="artillery shell", target=gothmog)
    return int(bench.wound(*CHEST_ROLL, *impact, *burst).body)


def hellfire(book: Book) -> int:
    shot = book.play(weapon=book.weapon(dc=20, speed_class=4), armour="BMP steel hull").shot
    return int(shot.defence[CHEST] - attack.reduced_def(shot, CHEST))


def best_roll(bench: Bench, care: str) -> int:
    """The highest Paramedic roll that controls the bleeding, which it goes on to do."""
    before = bench.foe
    for total in range(18, 2, -1):
        bench.foe = copy(before)
        bench.then("treat", *totalling(total), care=care)
        if bench.foe.controlled_for:
            break
    return total


def cherry(book: Book) -> tuple[int, int]:
    bench = book.play()
    bench.wound(*CHEST_ROLL, 6, 6)
    first = best_roll(bench, "first aid") - book.rules.first_aid_roll
    while bench.foe.controlled_for > 1:
        bench.then("bleed")
    bench.then("treat", *totalling(18), care="first aid")
    for _ in range(2):  # a point at once, and one for the turn in which the Pod takes over
        bench.then("bleed")
    return first, best_roll(bench, "medic") - book.rules.medic_roll


def gotez(book: Book, head_too: bool = True, mortality: int = 3) -> Any:
    bench = book.play(weapon="AK-47", target=book.fighter(body=21, con=20, stun=43))
    bench.wound(*CHEST_ROLL, 3, 4)
    if head_too:
        bench.wound(*HEAD_ROLL, 3, 4, *totalling(mortality))
    return bench.foe


def gotez_survives(book: Book) -> float:
    rolls = odds(parse("3d6")).by_total.items()
    return 100 * sum(chance for total, chance in rolls if not gotez(book, mortality=total).dead)


def state(foe: Any) -> tuple[int, int, bool, bool, bool]:
    return foe.body_lost, foe.stun_lost, foe.stunned, foe.worst_wound > 0, foe.down


# fmt: off
EXAMPLES = (
    Example("§13.1", "DEF that 1 m adds to 1 cm", 23.3, lambda _: materials.scaled_def(0, 100)),
    Example("§13.1", "DEF lost as 40% and 20% mail", (-4.6, -8.1),
        lambda _: (materials.mail_def(0, 0, 0.4), materials.mail_def(0, 0, 0.2))),
    Example("§13.1", "Agamemnon's hauberk: DEF, kg", (17.4, 17.55),
        lambda _: (materials.mail_def(20, 2, 0.4), materials.mass_kg(9, 1.95))),
    Example("§13.2", "Four flak vests: DEF, Speed Class", (19, 0), layers(*["M69"] * 4)),
    Example("§13.2", "Four flak vests on an M113's floor", (21, 0),
        layers(*["M69"] * 4, "5083 aluminium")),
    Example("§13.3", "Kilograms in an M69 vest", 3.36,
        lambda _: materials.mass_kg(0.28, materials.TORSO_M2, plies=14),
        fitted="the torso's area", about=0.01),
    Example("§13.4", "Lt. Wilson: DEF left, BODY, STUN", (2, 6, 25), wilson),
    Example("§14", "Damage Ignorance of the Bardelot", 4, ignores(1600)),
    Example("§14", "Bardelot: BODY, STUN, Stunned, impaired, out", (10, 18, False, True, False),
        lambda b: state(bardelot(b))),
    Example("§14", "Bardelot without Ignorance: BODY, STUN", (18, 42),
        lambda b: state(bardelot(b, set="Bardelot.asmrb.damage_ignorance=0"))[:2]),
    Example("§14", "Damage Ignorance of the Enterprise", 19, ignores(ENTERPRISE_KG)),
    Example("§14", "Unsug transforms the Enterprise", False,
        lambda _: ignorance.effect_needed(*CARRIER) < 52),
    Example("§14", "Damage Ignorance of Gothmog", 13, ignores(GOTHMOG_KG)),
    Example("§14", "Gothmog's dice of radiation", 25, gothmogs_dice,
        Erratum(18, "It adds all his Damage Ignorance. The rule adds half.")),
    Example("§15", "Enterprise: entries a band, last entry", (10, 46),
        lambda _: (band := vehicles.band(*CARRIER), vehicles.last_entry(band))),
    Example("§15", "Enterprise: entries 28 and 43", ("major", "critical"),
        lambda _: tuple(vehicles.damage_at(total, 10, "truck").severity for total in (28, 43))),
    Example("§15", "Enterprise: BODY lost, and if to cargo", (6, 3), bomb,
        Erratum((4, 2), "The +2 Stun Mod was added to BODY as well as to the table's roll.")),
    Example("§15", "Four hits on a C-46", "lost", None, lost="The example's table is lost."),
    Example("§16.0", "Gothmog's hide: DEF left, points through", (17, 5), gothmogs_hide),
    Example("§16.0", "Gothmog's BODY lost to the shell", 8, shelled),
    Example("§16.0", "DEF that a Hellfire takes from a BMP", 6, hellfire),
    Example("§16.11", "Joules of a sabot slug", 4516, lambda _: ballistics.joules(28.8, 560)),
    Example("§16.11", "DC of a sabot slug", 7, lambda b: stat("sabot slug", "dc")(b)[1]),
    Example("§16.12", "Piercing of the KPV's round", 9, lambda b: stat("KPV", "piercing")(b)[1],
        fitted="the bonus for a steel core"),
    Example("§16.13", "Stun Mod of a .44, at 11.18 mm", (1.64, 1), stat(MAGNUM, "stun_mod")),
    Example("§16.13", "Stun Mod of the KPV's round", (2.07, 2), stat("KPV", "stun_mod")),
    Example("§19.1", "Modifiers to Cherry's two Paramedics", (-1, -2), cherry),
    Example("§19.2", "Gotez, chest: BODY, STUN, Stunned, impaired, out",
        (7, 28, True, False, False), lambda b: state(gotez(b, head_too=False))),
    Example("§19.2", "Gotez, head too: BODY, impaired, out, dying", (21, True, True, True),
        lambda b: ((foe := gotez(b)).body_lost, *state(foe)[3:], foe.bleeding)),
    Example("§19.2", "Gotez's Mortality roll", 13,
        lambda b: max(total for total in range(3, 19) if not gotez(b, mortality=total).dead)),
    Example("§19.2", "Per cent that Gotez makes it", 80, gotez_survives, about=0.05),
)
# fmt: on
