"""[d-KonstruKtioN]'s worked examples."""

from shootout.audit.bench import Book
from shootout.audit.example import Erratum, Example
from shootout.dice.rolls import Roll
from shootout.systems.dkon.calculators import cover, cyberware, drugs, wealth
from shootout.systems.dkon.records import SHOCK, VESSEL
from shootout.systems.dkon.switches import RIGHT_ARM

WEALTH, WARE, DRUGS, WEAPONS = "Wealth", "Cyberware", "Chemistry", "Weapons"
FREEDOM = 7, 6  # Job Number, and years
MOVE_BY_WIRE = "alien biosystem", "neurosystem"
SIXTH = "A sixth was cut down to 16%, and then multiplied."
ARM_ROLL, UNHARMED = 7, 6


def living(book: Book) -> tuple[float, float, float]:
    return (
        wealth.car_cost(15_000, owned=True),
        wealth.home_cost("small apartment", "cheap", big_city=True),
        wealth.food_cost("daily", "cheap"),
    )


def living_in_all(book: Book) -> float:
    car, home, food = living(book)
    return wealth.cost_of_living(car=car, home=home, food=food)


def impairment(book: Book, dp: int) -> int:
    bench = book.play(weapon=book.weapon(e_factor=dp))
    bench.wound(ARM_ROLL, UNHARMED, UNHARMED)
    return int(bench.foe.impairment[RIGHT_ARM])


def per_cent(book: Book, what: Roll, faces: int) -> float:
    dice = book.play().shot.shock_dice if what is SHOCK else book.play().shot.vessel_dice
    return 100 * faces / len(dice.totals)


def in_thousandths(book: Book) -> float:
    return 1000 * (book.stats("9mm", "formula")["e_factor"].unrounded or 0)


# fmt: off
EXAMPLES = (
    Example(WEALTH, "Freedom's income", 3920, lambda _: wealth.income(*FREEDOM)),
    Example(WEALTH, "Freedom's savings", 5880, lambda _: wealth.savings(*FREEDOM)),
    Example(WEALTH, "Freedom's equipment", 11_780, lambda _: wealth.equipment_budget(*FREEDOM),
        Erratum(11_760, "A slip in doubling 5,880.")),
    Example(WEALTH, "Rates on a $15,000 car", 500, lambda _: wealth.car_cost(15_000),
        fitted="rounding a car's price up"),
    Example(WEALTH, "Freedom's car, home and food", (125, 600, 300), living),
    Example(WEALTH, "Freedom's cost of living", 1025, living_in_all),
    Example(WEALTH, "Freedom's income after tax", 2352, lambda _: wealth.take_home(*FREEDOM)),
    Example(WEALTH, "What Freedom can spend", 1327,
        lambda b: wealth.spending_money(*FREEDOM, living_in_all(b))),
    Example(WARE, "Cyberscope: dollars, Humanity", (800, 6), lambda _: (
        cyberware.dollars("cyberoptic", prices={"cyberoptic": 300})[0],
        cyberware.humanity_lost("cyberoptic", [2, 3, 1]))),
    Example(WARE, "Feline spine: Humanity", 11,
        lambda _: cyberware.humanity_lost("alien biosystem", [4, 4, 3])),
    Example(WARE, "Move-by-wire: dollars, Humanity", (17_000, 28), lambda _: (
        cyberware.dollars(MOVE_BY_WIRE, prices={"alien biosystem": 6000, "neurosystem": 10_000})[0],
        cyberware.humanity_lost(MOVE_BY_WIRE, [2, 3, 3, 4, 6, 6, 4]))),
    Example(WARE, "Per cent of 2d6 losses that are over 12", 0,
        lambda _: 100 * cyberware.humanity_loss("cyberlimb").at_least(13),
        Erratum(16.7, "All the stated ranges leave out the rerolled 6s.")),
    Example(DRUGS, "Norton's roll of 93", "extremely poisonous",
        lambda _: drugs.combination(93).name),
    Example(DRUGS, "Norton's per cent chance of KO", 60,
        lambda _: 100 * drugs.risk("extremely poisonous").down,
        Erratum(66.7, "No row of wound shock is 60%, and no list has the 9mm Long: older rules.")),
    Example(DRUGS, "Norton's per cent of vitality lost", 20,
        lambda b: impairment(b, drugs.LONG_9MM),
        Erratum(10, "It would take 20 Dp, which is a rifle's wound: older rules.")),
    Example(WEAPONS, "Millimetres in .41 Magnum", 10.14,
        lambda b: b.catalogue.weapon(".41 Magnum").calibre_mm,
        Erratum(10.41, "Two digits have changed places.")),
    Example(WEAPONS, "Dollars for 100 rounds: machine gun, rifle", (40, 60),
        lambda _: (wealth.ammunition_cost("machine gun"), wealth.ammunition_cost("rifle"))),
    Example("Hit Points", "Per cent impairment from 10 Dp", 10, lambda b: impairment(b, 10)),
    Example("§1", "9mm's E-Factor, from thousandths of an inch", 9,
        in_thousandths, Erratum(9078, "The list needs inches.")),
    Example("§1", "Centimetres of concrete for class 1", 0.03,
        lambda _: cover.thickness_to_stop("concrete", 1),
        Erratum(0.25, "Probably a misprint: the next six rows each add a tenth of an inch.")),
    Example("§4a", "Per cent on the d6: a blood vessel", 16,
        lambda b: per_cent(b, VESSEL, b.play().shot.vessel), Erratum(16.7, SIXTH)),
    Example("§6", "Per cent on the d6: shock's three rows", (16, 32, 64),
        lambda b: tuple(per_cent(b, SHOCK, b.play().shot.shock[dp]) for dp in (1, 5, 10)),
        Erratum((16.7, 33.3, 66.7), SIXTH)),
)
# fmt: on

_ENERGY = "The list follows √(energy / calibre)."
MISMATCHES = {
    ("e_factor", f"{_ENERGY} For handguns the formula comes close."): (
        *(".22 Long Rifle", ".25 ACP", ".380 ACP", ".38 Special", ".357 Magnum", ".41 Magnum"),
        ".44 Magnum",
    ),
    ("e_factor", f"{_ENERGY} The formula leaves out mass, and so underrates long bullets."): (
        *(".221 Fireball", ".30 Carbine", "4.73x33mm caseless", "5.56x45mm NATO", ".220 Swift"),
        *(".243 Winchester", "6mm Remington", "7x57mm Mauser", ".30-30 Winchester"),
        *("7.62x51mm NATO (.308)", ".303 British", "7.7x58mm Arisaka", ".30-06 Springfield"),
        *("8mm Mauser (sporting load)", "7.92x57mm Mauser (military load)"),
        *(".300 Winchester Magnum", ".338 Winchester Magnum", ".375 Winchester"),
        *(".458 Winchester Magnum", ".460 Weatherby Magnum", ".50 BMG", "15.5mm FN BRG"),
        "20x102mm",
    ),
    ("e_factor", f"{_ENERGY} The formula rewards width, and so overrates shot and slugs."): (
        *("12-gauge #2 shot", "12-gauge 00 buck", ".410 slug"),
        *("20-gauge slug", "16-gauge slug", "12-gauge slug", "10-gauge slug"),
    ),
}
