"""ASMRB's worked examples of moving, aiming and recoil (§2 to §12)."""

from collections.abc import Callable
from typing import Any

from shootout.audit.bench import Bench, Book, totalling
from shootout.audit.example import Erratum, Example
from shootout.systems.asmrb.attack import attack_roll
from shootout.systems.asmrb.calculators import (
    ballistics,
    concealment,
    encumbrance,
    movement,
    recoil,
    sights,
)

Play = Callable[[Book], Bench]

FIRST_HIT = "The hit for making the roll is left out. The '1 per 2' examples count it."
DIETRICH = "The burst's +4 OCV and its halving of the Range Mod are both left out."
BULLDOG, M87 = (13, 300, 0.54), (40.5, 930, 10)  # grams, m/s and kg
STEP = -5  # of STR Min, for each of two hands, Bracing and a shouldered stock
MANUAL = recoil.ACTION["manual"]
M87_BUILD = MANUAL + recoil.BRAKE["complex"]
DOT_WATTS = 0.0048  # "just under" 5 mW


def shot(ocv: int, dcv: int, **scene: Any) -> Play:
    """By a shooter who is strong enough for anything."""
    return lambda b: b.play(
        shooter=b.fighter(str=60, dex=3 * ocv), target=b.fighter(dex=3 * dcv), **scene
    )


def needs(play: Play) -> Callable[[Book], int]:
    return lambda b: attack_roll((bench := play(b)).shot, bench.me, bench.foe)


def hits(play: Play, rolled: int) -> Callable[[Book], object]:
    return lambda b: play(b).hits(*totalling(rolled))


ZHENIA = shot(9, 4, weapon="Ingram", burst=20, range_m=6)
ARLAN = shot(5 + 3 - 3, 5, weapon="M134", burst=40, range_m=40)
BRACED_ARLAN = shot(5 + 3, 5, weapon="M134", burst=40, range_m=40, stance="braced")
SOULIAPON = shot(6, 5, weapon="M2 carbine", burst=10, range_m=6, arc_m=8)
STONER = shot(9, 3, weapon="Stoner", burst=10, range_m=300, stance="braced", tracers=True)


def morales(book: Book) -> tuple[int, int]:
    jesus = book.fighter(dex=20, ocv_levels=3)
    scene = {"weapon": "Glock 22", "range_m": 4, "double_fire": True}
    shot = book.play(in_duel=True, shooter=jesus, target=jesus, **scene).shot
    return shot.ocv, shot.guarded_dcv[shot.guard]


def cherry(book: Book) -> tuple[int, ...]:
    gun = book.weapon("shotgun", dc=3, groups=4, damage_range=9, ocv=0, range_mod=100)
    play = shot(6, 3, weapon=gun, range_m=72, dodge=True, cover="half")
    fired = play(book).shot
    return fired.groups, fired.ocv, fired.dcv, needs(play)(book)


def caw(hexes: int) -> Callable[[Book], tuple[int, ...]]:
    def at_range(book: Book) -> tuple[int, ...]:
        level = {"weapon": "CAW", "set": "CAW.asmrb.range_mod=200"}  # so that range costs no OCV
        near, far = (book.play(range_m=2 * each, **level).shot for each in (1, hexes))
        return far.groups, far.stun_mod, far.ocv - near.ocv

    return at_range


def str_min(gun: tuple[float, float, float], modifiers: int) -> Callable[[Book], int]:
    return lambda b: recoil.recoil_minimum(
        recoil.recoil_joules(*gun), modifiers, round_up_above=b.rules.round_up_above
    )


def suspension(book: Book, kg: float, employment: int) -> int:
    return recoil.suspension_minimum(kg, employment, round_up_above=book.rules.suspension_up_above)


def hong(gun: str, stance: str) -> Callable[[Book], tuple[float, int]]:
    def felt(book: Book) -> tuple[float, int]:
        rule = {"asmrb.regains_control": False}
        shot = book.play(in_duel=True, weapon=gun, stance=stance, rule=rule).shot
        return shot.recoil_half_dice / 2, shot.lingering_recoil

    return felt


def range_mod(gun: str) -> Callable[[Book], float | None]:
    return lambda b: b.stats(gun, "formula")["range_mod"].unrounded


# fmt: off
EXAMPLES = (
    Example("§2", "Biker Bob's full move", 5, lambda _: movement.full_move(spd=3, bought=1)),
    Example("§3", "Lady Kindoren's skill penalty", 3, lambda _: encumbrance.skill_penalty(25, 13),
        fitted="the rows of the lost chart"),
    Example("§3", "Lady Kindoren's DCV", 8,
        lambda b: b.play(target=b.fighter(str=13, dex=27), target_load_kg=25).shot.dcv),
    Example("§3.1", "Size of a loaded M14", 15,
        lambda _: concealment.size(concealment.size_by_length(112), protruding_feed=True),
        fitted="the lost chart"),
    Example("§4", "Levels allowed on DCV 5", 2, lambda _: movement.most_dcv_levels(5)),
    Example("§5", "Least DCV at 180 m/s", 13, lambda b: b.play(target_speed_mps=180).shot.dcv),
    Example("§6", "The locomotive's least DCV", 4, lambda b: b.play(target_speed_mps=10).shot.dcv),
    Example("§6", "OCV lost to 30 s of flight", 5,
        lambda b: movement.delay_penalty(30, round_up_above=b.rules.round_up_above)),
    Example("§7", "Metres at which a dot shows by day: usual, cheap", (17, 8.5), lambda _: tuple(
        sights.dot_visible_m(DOT_WATTS, sights.DAYLIGHT, cheap) for cheap in (False, True)),
        fitted="the factor for daylight", about=0.03),
    Example("§7", "Hexes to which a fixed dot helps", 60, lambda _: sights.dot_useful_hexes(3)),
    Example("§8", "Morales double fires: OCV, DCV", (9, 4), morales),
    Example("§9.1", "Zhenia's attack roll", 20, needs(ZHENIA)),
    Example("§9.1", "Zhenia's hits", 9, hits(ZHENIA, 11), Erratum(10, FIRST_HIT)),
    Example("§9.2", "Arlan's OCV from DEX 23", 5,
        lambda b: b.play(weapon=b.weapon(dc=1, ocv=0), shooter=b.fighter(dex=23), range_m=2)
        .shot.ocv, Erratum(8, "A slip: 5 is DEX / 5, or his target's DCV.")),
    Example("§9.2", "Arlan's attack roll, from that 5", 10, needs(ARLAN)),
    Example("§9.2", "Arlan's hits", 3, hits(ARLAN, 7), Erratum(4, FIRST_HIT)),
    Example("§9.2", "Arlan's hits if Braced", 11, hits(BRACED_ARLAN, 7), Erratum(12, FIRST_HIT)),
    Example("§9.3", "Souliapon's attack roll", 7, needs(SOULIAPON), fitted="the arc's penalty"),
    Example("§10", "Dietrich's Range Mod, before any halving", 28,
        lambda _: sights.aim(5, "standard", 2).range_mod),
    Example("§10", "Dietrich's attack roll", 14, needs(STONER), Erratum(13, DIETRICH)),
    Example("§10", "Dietrich's hits", 3, hits(STONER, 10), Erratum(2, DIETRICH)),
    Example("§11", "Cherry's shot: groups, OCV, DCV, attack roll", (2, 5, 8, 8), cherry),
    Example("§11", "The CAW's Damage Range", 18, lambda _: ballistics.damage_range(2, 150)),
    Example("§11", "CAW at 18 hexes: groups, Stun Mod, OCV", (4, 2, 0), caw(18)),
    Example("§11", "CAW at 36 hexes", (3, 1, 0), caw(36)),
    Example("§11", "CAW at 54 hexes", (2, 0, 0), caw(54)),
    Example("§11", "CAW at 72 hexes", (2, 0, -1), caw(72)),
    Example("§11", "CAW at 108 hexes", (1, -1, -2), caw(108)),
    Example("§12", "Bulldog: joules of recoil", 14.1, lambda _: recoil.recoil_joules(*BULLDOG)),
    Example("§12", "Bulldog: basic STR Min", 19, str_min(BULLDOG, 0)),
    Example("§12", "Bulldog: STR Min in one hand", 18, str_min(BULLDOG, MANUAL)),
    Example("§12", "Bulldog: STR Min in two hands", 14, str_min(BULLDOG, MANUAL + STEP),
        Erratum(13, "The action's -1 was dropped.")),
    Example("§12", "Bulldog: Madame Hong's dice, OCV", (0.5, -2), hong("Bulldog", "snap"),
        fitted="half a die for each 5 STR"),
    Example("§12", "Bulldog: suspension in one hand, two", (0, -5),
        lambda b: (suspension(b, 0.54, 0), suspension(b, 0.54, STEP)), fitted="the +5 for one hand",
        otherwise="0.6 is rounded down here, though the M-87's 6.6 is rounded up."),
    Example("§12", "M-87: joules of recoil", 71, lambda _: recoil.recoil_joules(*M87)),
    Example("§12", "M-87: basic STR Min", 30, str_min(M87, 0)),
    Example("§12", "M-87: STR Min as built, and Braced", (27, 12),
        lambda b: (str_min(M87, M87_BUILD)(b), str_min(M87, M87_BUILD + 3 * STEP)(b)),
        Erratum((26, 11), "These start from 30.7 rounded up, or drop the action's -1.")),
    Example("§12", "M-87: Madame Hong's dice, OCV", (0.5, -2), hong("M-87", "braced"),
        fitted="half a die for each 5 STR"),
    Example("§12", "M-87: suspension", 7, lambda b: suspension(b, 10, 3 * STEP),
        Erratum(6, "6.6 is rounded up here, though the Bulldog's 0.6 is rounded down."),
        fitted="the +5 for one hand"),
    Example("§12", "Panther: STR Min unbraced, for 5 rounds", 36,
        lambda _: recoil.recoil_minimum(1, 26 - STEP, 5)),
    Example("§12", "Panther: suspension", 23, lambda b: suspension(b, 24.5, STEP)),
    Example("§12", "Panther: Bob's OCV", -8, lambda _: recoil.shortfall(18, 36, 23).ocv),
    Example("§12", "Panther: Bob's dice, by the prose", 4,
        lambda _: recoil.shortfall(18, 36, 23, recoil_die="whole").half_dice / 2,
        Erratum(6, "All three examples roll half a die for each 5 STR. We follow them.")),
    Example("§12.1.1", "Range Mod of the S&W M&P", 2.5, range_mod("S&W M&P")),
    Example("§12.1.2", "Range Mod of the Uzi", 3.17, range_mod("Uzi")),
    Example("§12.1.3", "Range Mod of the M14", 8.94, range_mod("M14")),
    Example("§12.1.3", "Range Mod of the M21", 8.5, range_mod("M21")),
    Example("§12.1.4", "Range Mod of the M60", 9.1, range_mod("M60")),
)
# fmt: on
