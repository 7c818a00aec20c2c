"""What comes of mixing two drugs."""

from functools import lru_cache
from typing import NamedTuple

from shootout.catalogue import Fighter, Stat, Weapon
from shootout.catalogue.scenario import Scene
from shootout.dice.exact import Odds, odds
from shootout.dice.loose import every_way
from shootout.dice.notation import parse
from shootout.dice.rolls import Roll, roll
from shootout.game.preparing import Matchup
from shootout.game.sheet import Sheet
from shootout.systems.arguments import amount, row, whole, word
from shootout.systems.dkon import attack
from shootout.systems.dkon.preparing import prepare, prepare_fighter
from shootout.systems.dkon.records import State, Wound
from shootout.systems.dkon.stats import fill_fighter, fill_weapon
from shootout.systems.dkon.switches import DP_ROWS, Rules

__all__ = ["coma_days", "combination", "combination_odds", "risk"]

COMBINATION = Roll("drug combination", "d100")


class Mix(NamedTuple):
    name: str
    first: int  # of its rolls
    effects: tuple[float, float] = (0, 0)  # the share of each drug's primary effect that is felt
    dp: int | None = 0  # as a bullet's E-Factor; the 9mm Long's is in no list
    coma_days: str = "0"


MIXES = (
    Mix("fully compatible", 1, (1, 1)),
    Mix("partially compatible", 31, (0.5, 0.5)),
    Mix("single dominance", 61, (1, 0)),
    Mix("cancel out", 71),
    Mix("mildly poisonous", 76, dp=3),
    Mix("poisonous", 81, dp=9),
    Mix("extremely poisonous", 91, dp=None),
    Mix("coma", 96, coma_days="2d6"),
    Mix("death", 100, dp=44, coma_days="3d6"),
)
BY_NAME = {mix.name: mix for mix in MIXES}
LONG_9MM = 10  # ours: a step above the 9mm Parabellum of the row before
BULLETS = "death row", "every row", "no row"


class Risk(NamedTuple):
    """Chances, as `compare` means them."""

    harm: float  # any Dp, or a coma
    down: float  # knocked out, in a coma or dead
    kill: float
    fatal: float  # dead at once, or of blood loss if nobody helps


def combination(d100: int) -> Mix:
    number = whole("d100", d100, 1, 100)
    return next(mix for mix in reversed(MIXES) if mix.first <= number)


def combination_odds() -> dict[str, float]:
    return every_way(lambda: combination(roll(COMBINATION)).name)


def coma_days(result: str) -> Odds:
    """For one who lives through this row of the table."""
    return odds(parse(row("result", result, BY_NAME).coma_days))


def risk(
    result: str | None = None,
    *,
    mass_kg: float = 75,
    long_9mm: int = LONG_9MM,
    bullets: str = "death row",
) -> Risk:
    """Of one row of the table, or with none named, of a combination not yet rolled.

    Ours: `long_9mm` is the E-Factor of that unlisted round. `bullets` says which rows are real
    hits, with a location, death rolls and bleeding. The others bring wound shock alone.
    """
    rows = {word("result", result, BY_NAME): 1.0} if result is not None else combination_odds()
    mass_kg, bullets = amount("mass_kg", mass_kg, 1, 1000), word("bullets", bullets, BULLETS)
    long_9mm = whole("long_9mm", long_9mm, 1, 1000)
    totals = [0.0] * len(Risk._fields)
    for name, chance in rows.items():
        mix = BY_NAME[name]
        real = bullets == "every row" or bullets == f"{name} row"
        each = _hit(long_9mm if mix.dp is None else mix.dp, real, mass_kg)
        if coma_days(name).mean:
            each = each._replace(harm=1.0, down=1.0)
        totals = [total + chance * part for total, part in zip(totals, each, strict=True)]
    return Risk(*totals)


@lru_cache(maxsize=64)
def _hit(dp: int, real: bool, mass_kg: float) -> Risk:
    """The attack's own rules, on a bare target."""
    if dp == 0:
        return Risk(0, 0, 0, 0)
    rules = Rules()
    bullet = Sheet(Weapon(name="poison", stats={"dkon": {"e_factor": Stat(dp, "user")}}), "dkon")
    user = Sheet(Fighter(name="user", mass_kg=mass_kg), "dkon")
    fill_weapon(bullet, rules)
    fill_fighter(user, rules)
    scene = Scene(given_hit=True)
    shot = prepare(Matchup(bullet, (), user, user, scene), rules).at

    def wounded() -> tuple[bool, bool, bool]:
        if not real:
            return attack.wound_shock(shot, min(dp, DP_ROWS - 1)), False, False
        me = State.with_traits(prepare_fighter(user, (), scene, rules))
        attack.wound(me, shot, Wound())
        return me.down or me.dead, me.dead, me.dead or me.blood_at_stake >= me.blood_points

    ways = every_way(wounded).items()
    return Risk(1, *(sum(p for events, p in ways if events[event]) for event in range(3)))
