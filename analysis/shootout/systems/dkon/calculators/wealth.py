"""Income, savings, the cost of living and of ammunition. Sums are dollars, and costs monthly."""

from math import ceil

from shootout.dice.loose import every_way
from shootout.dice.rolls import Roll, under
from shootout.systems.arguments import amount, row, truth, whole

__all__ = [
    "ammunition_cost",
    "car_cost",
    "chance_of_a_job",
    "cost_of_living",
    "equipment_budget",
    "food_cost",
    "home_cost",
    "income",
    "savings",
    "spending_money",
    "take_home",
]

JOB = Roll("still in work", "d6")
AFTER_TAX = 0.6
CAR_STEP, CAR_RATE = 10_000, 250
HOMES = {"coffin hotel": 250, "small apartment": 400, "house": 1000, "estate": 2000}
HOME_QUALITY = {"cheap": 0.75, "average": 1, "luxurious": 1.5}
NEIGHBOURHOODS = {"average": 1, "above average": 2, "best": 5}
DIETS = {  # by how often one eats out
    "home-made": 150,
    "weekly": 200,
    "twice weekly": 250,
    "daily": 400,
    "always": 750,
}
FOOD_QUALITY = {"cheap": 0.75, "average": 1, "luxurious": 2}
PACKS = {  # rounds, and dollars
    "handgun": (100, 20),
    "smg": (100, 2 * 20),
    "machine gun": (100, 2 * 20),
    "rifle": (100, 3 * 20),
    "shotgun": (12, 15),
}


def income(job_number: int, years: float) -> float:
    """A month's, before tax."""
    return _squared(job_number) * (5 * _years(years) + 50)


def take_home(job_number: int, years: float) -> float:
    return round(AFTER_TAX * income(job_number, years), 2)


def savings(job_number: int, years: float) -> float:
    return _squared(job_number) * 20 * _years(years)


def equipment_budget(job_number: int, years: float) -> float:
    return 2 * savings(job_number, years)


def chance_of_a_job() -> float:
    """At the start of play: a 5 or 6 has just lost it."""
    return every_way(lambda: under(JOB, 4))[True]


def car_cost(
    price: float,
    *,
    sports: bool = False,
    crash_driver: bool = False,
    many_accidents: bool = False,
    owned: bool = False,
    pro_rata: bool = False,
) -> float:
    """Insurance and rates. A price between rows pays the higher, as in the book's example, unless
    `pro_rata`."""
    steps = amount("price", price, 0, 1e9) / CAR_STEP
    risks = {"sports": sports, "crash_driver": crash_driver, "many_accidents": many_accidents}
    cost = CAR_RATE * (steps if truth("pro_rata", pro_rata) else ceil(steps))
    cost *= 1.5 ** sum(truth(name, risk) for name, risk in risks.items())
    return cost * (0.25 if truth("owned", owned) else 1)


def home_cost(
    home: str, quality: str = "average", neighbourhood: str = "average", *, big_city: bool = False
) -> float:
    return (
        row("home", home, HOMES)
        * row("quality", quality, HOME_QUALITY)
        * row("neighbourhood", neighbourhood, NEIGHBOURHOODS)
        * (2 if truth("big_city", big_city) else 1)
    )


def food_cost(diet: str, quality: str = "average") -> float:
    return row("diet", diet, DIETS) * row("quality", quality, FOOD_QUALITY)


def cost_of_living(*, car: float = 0, home: float = 0, food: float = 0) -> float:
    costs = {"car": car, "home": home, "food": food}
    return sum(amount(name, cost, 0, 1e9) for name, cost in costs.items())


def spending_money(job_number: int, years: float, living: float, *, in_work: bool = True) -> float:
    """What a month leaves after tax and the cost of `living`. It may be a debt."""
    earned = take_home(job_number, years) * truth("in_work", in_work)
    return earned - amount("living", living, 0, 1e10)


def ammunition_cost(kind: str, rounds: int = 100) -> int:
    """Of enough whole packs for so many rounds, by the weapon's kind."""
    size, price = row("kind", kind, PACKS)
    return price * ceil(whole("rounds", rounds) / size)


def _squared(job_number: int) -> int:
    return whole("job_number", job_number, 1, 9) ** 2


def _years(years: float) -> float:
    return amount("years", years, 0, 100)
