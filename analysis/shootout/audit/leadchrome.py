"""Lead & Chrome's worked figures."""

from shootout.audit.bench import Book, totalling
from shootout.audit.example import Erratum, Example
from shootout.catalogue import Value
from shootout.systems.asmrb.calculators.ballistics import joules
from shootout.systems.leadchrome.calculators import characters, checks
from shootout.systems.leadchrome.calculators.characters import Character
from shootout.systems.leadchrome.switches import ABDOMEN, CRIPPLING, DEATH, HEART, MORTAL

STATS, PEN, TASKS, WOUNDS = "Stats", "Penetration", "Tasks", "Wounds"
CHEST_ROLL, STEADY = 3, 1
MPS_A_MPH = 0.44704
BENCHMARKS = (
    ("I", 2, [".22 LR", ".380 ACP"]),
    ("IIA", 3, [".38 Special", ".40 S&W", ".45 ACP"]),
    ("II", 4, ["9mm", ".357 Magnum"]),
    ("IIIA", 5, [".44 Magnum"]),
    ("III", 7, ["7.62 NATO"]),
    ("IV", 9, ["7.62 AP"]),
)


def one_roll(book: Book) -> tuple[int, int, float]:
    odds = characters.stat_odds()
    return min(odds.by_total), max(odds.by_total), odds.mean


def dervish(book: Book) -> tuple[int, ...]:
    favour = "coordination strength toughness agility nerve"
    (built,) = characters.generate(points=55, favour=favour)
    return built.coordination, built.nerve, built.intelligence, built.know_how, built.geniality


def least_roll(book: Book) -> int:
    average = {"leadchrome.close_difficulty": checks.DIFFICULTIES["average"]}
    bench = book.play(range_m=2, rule=average)
    return next(total for total in range(2, 20) if bench.hits(*totalling(total, 2)))


def stopped_by_a_matching_vest(book: Book) -> int:
    vest = {"weapon": ".50 BMG", "armour": book.armour({"av": 12})}
    wounds = (book.play(**vest).wound(CHEST_ROLL, d10, STEADY) for d10 in range(1, 11))
    return 10 * sum(not wound.lethal for wound in wounds)


def crushing(book: Book) -> tuple[int, int]:
    table = book.play().shot.non_lethal_wounds
    broken = table.index(CRIPPLING)
    return table.index(MORTAL) - broken, table.index(DEATH) - broken


def rated(level: str, av: int, cartridges: list[str]) -> Example:
    return Example(
        PEN,
        f"NIJ {level}'s AV is the PEN of {', '.join(cartridges)}",
        (av,) * len(cartridges),
        lambda b: tuple(b.stats(name)["pen"].value for name in cartridges),
        fitted="the armour-piercing bonus" if level == "IV" else "",
    )


def anchor(book: Book) -> tuple[Value, Value]:
    usual = book.catalogue.weapon(".22 LR")
    stats = book.stats(usual.model_copy(update={"velocity_mps": 329}), "formula")
    return stats["pen"].value, stats["dc"].value


# fmt: off
EXAMPLES = (
    Example(STATS, "2D4+1: least, most, mean", (3, 9, 6), one_roll),
    Example(STATS, "Points in an average character", 50, lambda _: characters.points_odds().mean,
        Erratum(49, "Rounded up: eight rolls and the extra point average 49.")),
    Example(STATS, "Points in seven 7s and a 6", 55,
        lambda _: Character(7, 7, 7, 7, 7, 7, 7, 6).points),
    Example(STATS, "55 points as a 10 and four 9s leave three 3s", (10, 9, 3, 3, 3), dervish),
    Example(PEN, ".22 LR at 329 m/s: PEN, DC", (2, 1), anchor, fitted="both constants X"),
    *(rated(*benchmark) for benchmark in BENCHMARKS),
    Example(PEN, "Per cent stopped by armour of equal AV", 50, stopped_by_a_matching_vest,
        Erratum(0, "The half is the real vest's rating. By the rule, equal PEN always enters.")),
    Example(TASKS, "Roll that stat 6 and skill 3 need for an Average Task", 11, least_roll),
    Example(TASKS, "They succeed more often than not", True,
        lambda _: checks.task_chance(6, 3, "average") > 0.5),
    Example(TASKS, "2D10 fumbles less often than 1D10", True,
        lambda _: checks.natural_chance("2d10") < checks.natural_chance("1d10")),
    Example(TASKS, "Least starting Sanity", 6,
        lambda _: min(characters.rolled_odds("sanity").by_total)),
    Example(TASKS, "Most starting Sanity", 20,
        lambda _: max(characters.rolled_odds("sanity").by_total),
        Erratum(19, "It needs two stats of 10, and only one is allowed.")),
    Example(WOUNDS, "Joules of a 7.62 NATO bullet", 3500, lambda _: joules(9.53, 853), about=0.02),
    Example(WOUNDS, "Joules of a one-ton car at 10 mph", 12_500,
        lambda _: joules(1e6, 10 * MPS_A_MPH),
        Erratum(9992, "10 mph was taken as 5 m/s. It is 4.47.")),
    Example(WOUNDS, "D6 that leads from abdomen to heart", 3,
        lambda b: b.play().shot.beside[6 * ABDOMEN :].index(HEART) + 1,
        Erratum(4, "A misprint: the row has 3 twice, and no 4.")),
    Example(WOUNDS, "Crushing: margins for Mortal Wound, death", (5, 10),
        crushing, Erratum((4, 8), "The prose has bands 5 wide, and the table 4: an older draft.")),
    Example(WOUNDS, "Quick rules: D6 on which a vest and helmet count", 4,
        lambda b: 7 - b.play(armour="NIJ II + helmet", rule="leadchrome.mode=quick").shot.blocks),
    Example(WOUNDS, "Equal PEN: quick rules against detailed", -5,
        lambda b: b.play().shot.equal_pen_modifier,
        Erratum(-4, "One band of the wound table, when those were 5 wide: an older draft.")),
)
# fmt: on

_LOAD = "Within one step. The author's loads are not printed, and ours are nominal."
MISMATCHES = {
    ("pen", _LOAD): (
        ".38 Special",
        ".45 Long Colt",
        ".44-40 Winchester",
        "5.56x45mm NATO",
        ".50 BMG",
    ),
    ("pen", "Probably set by hand, to match the NIJ I vest that stops it."): (".380 ACP",),
    ("pen", "The book has one PEN for each size of shot, at any speed."): ("20-gauge buckshot",),
    ("dc", "Our formula takes every shell to be of 12 gauge."): ("20-gauge buckshot",),
}
