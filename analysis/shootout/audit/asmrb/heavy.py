"""ASMRB's worked examples of explosives, nuclear weapons and lasers (§16.2 to §18)."""

from collections.abc import Callable
from typing import Any

from shootout.audit.asmrb.damage import CHEST_ROLL
from shootout.audit.bench import Bench, Book, totalling
from shootout.audit.example import Erratum, Example
from shootout.catalogue import Fighter
from shootout.systems.asmrb.calculators import (
    explosions,
    fragments,
    lasers,
    materials,
    nuclear,
    radiation,
    thermal,
)
from shootout.systems.asmrb.calculators.layers import DEF_A_DOUBLING
from shootout.systems.asmrb.calculators.rounding import round_log

BLAST = "Both examples fit a constant of 5.5, where the formula has 2."
CORE = "It fits a coefficient of 2. §17's examples bear out the printed 1.2."
FORMED = "The formula has probably lost a constant of 6."
PLACEMENT = "The lost table of placement must multiply a surface burst's by 1.4."
WRONG_DOSE = "It starts from Thomas's 12, not his own 14."
THOMAS, MICHELLIN = (1, 2, 3, 3, 3, 3, 3), (3, 3, 4, 4, 4, 4, 4)  # 6 BODY and 18 STUN; 7 and 26
CROCKETT = nuclear.fission(1000)
WATCHED = nuclear.effects_at(CROCKETT, 500)


def formula(weapon: str, *names: str) -> Callable[[Book], object]:
    def by_the_book(book: Book) -> object:
        first, *others = (book.stats(weapon, "formula")[name].value for name in names)
        return (first, *others) if others else first

    return by_the_book


def grenade(book: Book, target: str = "average") -> Bench:
    return book.play(weapon="M26", range_m=2, target=target)


def thornton(book: Book) -> tuple[int, ...]:
    """The book gives no dice for the blast, or for where the fragments land."""
    groups = grenade(book).wound(*[2] * 7, *totalling(13), *CHEST_ROLL * 5).fragment_groups
    return groups, *fragments.punctures(groups)


def dented(book: Book) -> int:
    """The book gives no dice for the blast, so these are 1s."""
    return int(grenade(book, "car").wound(*[1] * 7, *totalling(10)).body)


def steel_pierced(book: Book) -> float:
    """The thickness whose DEF is the laser's DC and Piercing together (§16.12)."""
    stats, steel = book.stats("laser"), materials.MATERIALS["mild steel"]
    defence = float(stats["dc"].value) + float(stats["piercing"].value)
    return 2 ** ((defence - steel.def_1cm) / DEF_A_DOUBLING)


def in_hospital(book: Book, faces: tuple[int, ...], burns: int) -> int:
    """BODY left after three days' healing, once its maximum has fallen."""
    foe = dosed(book, faces)
    return int(radiation.reduced_stat(18, foe.stat_loss) - (foe.dose + burns - 3))


def gunner(book: Book) -> Fighter:
    """Thomas and Michellin are alike."""
    return book.fighter(body=18, con=18, stun=36, pd=8, sight_roll=13, thermal_mod=-1)


def at_500_m(book: Book, *fields: str, **scene: Any) -> tuple[Any, ...]:
    shot = book.play(weapon="Davy Crockett", range_m=500, target=gunner(book), **scene).shot
    return tuple(getattr(shot, field) for field in fields)


def dosed(book: Book, faces: tuple[int, ...]) -> Any:
    rays = book.weapon("nuclear", blast_dc=0, medium_dc=7)
    bench = book.play(weapon=rays, range_m=1, target=gunner(book))
    bench.wound(*faces)
    return bench.foe


def normal(book: Book, faces: list[int], defence: int) -> tuple[int, int]:
    """BODY and STUN from these dice of normal damage."""
    blow = book.weapon(dc=len(faces), normal=True)
    wound = book.play(weapon=blow, target=book.fighter(pd=defence)).wound(*CHEST_ROLL, *faces)
    return wound.body, wound.stun


def burned(thermal_def: int, conditions: int, ed: int) -> Callable[[Book], tuple[int, int]]:
    """The examples roll 1 BODY on every die."""

    def dc_and_body(book: Book) -> tuple[int, int]:
        dc = thermal.burn_dc(13, thermal_def, conditions)
        return dc, normal(book, [3] * dc, ed)[0]

    return dc_and_body


# fmt: off
EXAMPLES = (
    Example("§16.21", "Core DC of the M229", 19, formula("M229", "blast_dc"), Erratum(16, CORE)),
    Example("§16.21", "M229 at 8 m, from that 19", 10,
        lambda b: explosions.dc_at(19, 8, round_up_above=b.rules.round_up_above)),
    Example("§16.22", "90 mm HEAP: DC, Stun Mod", (18, 8),
        formula("90mm HEAP", "dc", "stun_mod")),
    Example("§16.22", "90 mm HEAP: blast", 15, formula("90mm HEAP", "blast_dc"),
        Erratum(11, BLAST)),
    Example("§16.22", "M3 charge: DC, Stun Mod", (22, 11),
        formula("M3 demolition charge", "dc", "stun_mod")),
    Example("§16.22", "M3 charge: blast", 18, formula("M3 demolition charge", "blast_dc"),
        Erratum(15, BLAST)),
    Example("§16.22", "M3 charge: metres of concrete", 1.6, None,
        lost="The list of materials is lost."),
    Example("§16.23", "DC of the MBB mine", 19, formula("MBB mine", "dc"), Erratum(13, FORMED)),
    Example("§16.23", "Stun Mod of the MBB mine", 5, formula("MBB mine", "stun_mod")),
    Example("§16.24", "Speed of the M117's fragments", 1300,
        lambda _: fragments.velocity_mps(374, 374 - 180, 1.3), about=0.04),
    Example("§16.24", "DC of the M117's fragments", 6, formula("M117", "fragment_dc")),
    Example("§16.24", "A grenade's attack roll at 2 m", 21,
        lambda b: grenade(b).shot.fragment_roll),
    Example("§16.24", "Thornton: groups, fewest and most wounds", (5, 9, 16), thornton),
    Example("§16.24", "The attack roll on Thornton's car", 27,
        lambda b: grenade(b, "car").shot.fragment_roll),
    Example("§16.24", "Thornton's car: groups, fewest and most dents", (9, 129, 256),
        lambda _: (groups := fragments.groups_struck(27, 10), *fragments.punctures(groups))),
    Example("§16.24", "Thornton's car: BODY lost to the fragments", 0, dented,
        fitted="the car's DEF"),
    Example("§17.4", "Davy Crockett at its target: blast, soft radiation", (36, 34),
        lambda _: (CROCKETT.blast, CROCKETT.soft)),
    Example("§17.4", "Hard and medium radiation at 500 m", (6, 6),
        lambda _: (WATCHED.hard, WATCHED.medium)),
    Example("§17.4", "Both radiations together", 7,
        lambda b: at_500_m(b, "radiation_dc")[0]),
    Example("§17.4", "DC that a T-72's roof stops: hard, medium, soft", (1, 1, 3),
        lambda _: radiation.shielding(280)),
    Example("§17.4", "Thomas's dose: BODY, STUN", (12, 12),
        lambda b: ((foe := dosed(b, THOMAS)).dose, foe.stun_lost)),
    Example("§17.4", "Michellin's dose: BODY, STUN", (14, 18),
        lambda b: ((foe := dosed(b, MICHELLIN)).dose, foe.stun_lost)),
    Example("§17.4", "18 STUN Stuns Michellin, at CON 18", True,
        lambda b: dosed(b, MICHELLIN).stunned,
        Erratum(False, "STUN must exceed CON: the same 18 leaves §14's Bardelot unstunned.")),
    Example("§17.4", "Thomas's BODY lost to heat", 8,
        lambda b: burned(11, thermal.LIGHT_SKIN, 8)(b)[1],
        Erratum(4, "8 is his ED. §17.5 has the 4.")),
    Example("§17.4", "BODY that Michellin lacks in hospital", 9,
        lambda b: dosed(b, MICHELLIN).dose - 3, Erratum(11, WRONG_DOSE)),
    Example("§17.4", "New BODY: Thomas, Michellin", (10, 6),
        lambda _: (radiation.reduced_stat(18, 18), radiation.reduced_stat(18, 26))),
    Example("§17.4", "Thomas's BODY in hospital, from that 8", -7,
        lambda b: in_hospital(b, THOMAS, burns=8)),
    Example("§17.4", "Michellin's BODY in hospital", -3,
        lambda b: in_hospital(b, MICHELLIN, burns=0), Erratum(-5, WRONG_DOSE)),
    Example("§17.5", "Thermal DC at 500 m", 13, lambda _: WATCHED.thermal),
    Example("§17.5", "Seconds of flash", 0.22, lambda _: nuclear.interval_s(1000),
        Erratum(0.16, PLACEMENT)),
    Example("§17.5", "Michellin's dive: seconds, DC avoided", (0.5, 0),
        lambda _: (seconds := nuclear.dive_s(2), nuclear.dc_avoided(seconds, 0.22))),
    Example("§17.5", "Thomas's burns: DC, BODY", (12, 4), burned(11, thermal.LIGHT_SKIN, 8),
        fitted="the modifier for light skin"),
    Example("§17.5", "DC through Michellin's suit", 0, lambda _: thermal.burn_dc(13, 20)),
    Example("§17.5", "Michellin with no helmet: DC, BODY", (9, 3),
        burned(0, thermal.LIGHT_SKIN + thermal.HEAD_ONLY, 6), fitted="a lost modifier"),
    Example("§17.5", "Points off sight rolls: Thomas, Michellin", (22, 2),
        lambda _: (thermal.flash_penalty(13, 2), thermal.flash_penalty(13, 2, 10))),
    Example("§17.5", "Thomas is blinded for good", True,
        lambda b: at_500_m(b, "blinded", watching=True, armour=b.armour({"flash_def": 2}))[0]),
    Example("§17.6", "Dice of blast at 500 m", 9, lambda b: at_500_m(b, "blast_dc")[0]),
    Example("§17.6", "Dice of blast behind the jeep", 6,
        lambda b: at_500_m(b, "blast_dc", cover="half")[0], fitted="the DC that half cover stops"),
    Example("§17.6", "Seconds until the blast arrives", 1.5, lambda _: nuclear.blast_delay_s(500)),
    Example("§17.6", "Thomas's BODY and STUN, at PD 12", (0, 20),
        lambda b: normal(b, [6, 4, 4, *[3] * 6], 12)),
    Example("§17.6", "Thomas's BODY and STUN, at §17.4's PD 8", (0, 20),
        lambda b: normal(b, [6, 4, 4, *[3] * 6], 8),
        Erratum((2, 24), "His PD changes between the two examples.")),
    Example("§17.6", "Metres of fireball", 40, lambda _: nuclear.fireball_m(CROCKETT.blast)),
    Example("§18", "DC of the Ares laser", 10,
        lambda b: round_log(lasers.pulse_dc(40_000), b.rules.round_up_above),
        fitted="the lost formula"),
    Example("§18", "Ares laser: centimetres of mild steel", 3.6, steel_pierced,
        fitted="the DEF of mild steel"),
    Example("§18.1", "Ares laser: DC, Piercing at 400 and 401 hexes", (9, 8, 8, 6),
        lambda _: (*lasers.beam_at(10, 10, 200, 800), *lasers.beam_at(10, 10, 200, 802))),
)
# fmt: on
