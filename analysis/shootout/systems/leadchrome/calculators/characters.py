"""Character generation: 2D4+1 or point buy, and the derived stats."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from functools import cache
from itertools import combinations_with_replacement, permutations
from math import factorial, prod

from shootout.catalogue import Fighter, Stat
from shootout.dice.exact import Odds, odds
from shootout.dice.loose import Seeded
from shootout.dice.notation import parse
from shootout.dice.rolls import Roll, roll, rolling
from shootout.errors import InputError
from shootout.systems.arguments import instance, listed, whole, word
from shootout.systems.leadchrome.stats import STATS, average

__all__ = ["Character", "generate", "points_left", "points_odds", "rolled_odds", "stat_odds"]

STAT = Roll("stat", "2d4")
WHICH_STAT = Roll("which stat", "d8")
LEAST, MOST = 3, 10  # of a new character's stats; only one may be 10
USUAL_POINTS = 50
COMPETENT = 3  # a skill; the rules for buying skills are lost
OTHER_NAMES = {"charm": "geniality"}  # the book uses both


@dataclass(frozen=True)
class Character:
    """The eight primary stats. Lost Sanity may take Geniality and Nerve below a new one's 3."""

    strength: int = 6
    toughness: int = 6
    agility: int = 6
    coordination: int = 6
    intelligence: int = 6
    know_how: int = 6
    geniality: int = 6
    nerve: int = 6

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) is not int or not LEAST <= value <= MOST:
                least = 0 if name in ("geniality", "nerve") else LEAST
                object.__setattr__(self, name, whole(name, value, least, MOST))
        if len(tens := [name for name, value in vars(self).items() if value == MOST]) > 1:
            raise InputError(f"Only one stat may be {MOST}, but {' and '.join(tens)} are.")

    @property
    def size(self) -> int:
        return average(self.strength, self.toughness)

    @property
    def reflexes(self) -> int:
        return average(self.agility, self.coordination)

    @property
    def looks(self) -> int:
        return average(self.geniality, self.agility)

    @property
    def sanity(self) -> int:
        return self.geniality + self.nerve

    @property
    def points(self) -> int:
        """What these stats would cost to buy."""
        return sum(astuple(self))

    def fighter(self, name: str, skill: int = COMPETENT) -> Fighter:
        """For any study. The other systems see an average person."""
        stats = {stat: getattr(self, stat) for stat in STATS}
        stats["skill"] = whole("skill", skill, 0, MOST)
        sheet = {stat: Stat(value, "user") for stat, value in stats.items()}
        return Fighter(name=name, stats={"leadchrome": sheet})


PRIMARY = tuple(field.name for field in fields(Character))
DERIVED = {
    "size": ("strength", "toughness"),
    "reflexes": ("agility", "coordination"),
    "looks": ("geniality", "agility"),
    "sanity": ("geniality", "nerve"),
}
FEWEST_POINTS, MOST_POINTS = LEAST * len(PRIMARY), (MOST - 1) * len(PRIMARY) + 1


def stat_named(name: object, among: Sequence[str] = PRIMARY) -> str:
    name = str(name).strip().lower().replace("-", "_")
    return word("stat", OTHER_NAMES.get(name, name), among)


def priorities(favour: str | Sequence[str]) -> tuple[str, ...]:
    given = favour.split() if isinstance(favour, str) else listed("favour", favour)
    names = tuple(map(stat_named, given))
    if len(set(names)) < len(names):
        raise InputError(f"A stat is favoured twice in {' '.join(names)}. Name each once.")
    return names


def budget(points: object) -> int:
    """Points that can all be spent."""
    return whole("points", points, FEWEST_POINTS, MOST_POINTS)


def rolled(favour: Sequence[str] = ()) -> Character:
    """2D4+1 eight times, and one more point.

    The player's choices are ours: favoured stats take the best rolls, and the first of them the
    point. The rest are dealt by a D8, as is the point if none is favoured.
    """
    rolls = sorted((roll(STAT) + 1 for _ in PRIMARY), reverse=True)
    order = dict.fromkeys(favour)
    while len(order) < len(PRIMARY):
        order.setdefault(any_stat())
    stats = dict(zip(order, rolls, strict=True))
    stats[favour[0] if favour else any_stat()] += 1
    return Character(**stats)


def any_stat() -> str:
    return PRIMARY[roll(WHICH_STAT) - 1]


def bought(points: int, favour: Sequence[str] = ()) -> Character:
    """Point buy. The player's choices are ours: favoured stats are bought up to the limit in turn,
    and a D8 places each point that is left."""
    stats, spare = dict.fromkeys(PRIMARY, LEAST), points - FEWEST_POINTS

    def has_room(name: str) -> bool:
        return stats[name] < MOST - (MOST in stats.values())

    while spare:
        name = next(filter(has_room, favour), None) or any_stat()
        if has_room(name):
            stats[name], spare = stats[name] + 1, spare - 1
    return Character(**stats)


def generate(
    count: int = 1, *, points: int | None = None, favour: str | Sequence[str] = (), seed: int = 1
) -> list[Character]:
    """Roll characters, or with `points` buy them. `favour` names stats, the most wanted first."""
    first, seed = priorities(favour), whole("seed", seed, 0, 2**53)
    draws = (Seeded(seed, draw) for draw in range(whole("count", count, 1, 100_000)))
    characters = []
    for dice in draws:
        with rolling(dice):
            characters.append(rolled(first) if points is None else bought(budget(points), first))
    return characters


def points_left(character: Character, points: int = USUAL_POINTS) -> int:
    """Of a point buy. It refuses a character who breaks the budget, or has a stat under 3."""
    for name in PRIMARY:
        whole(name, getattr(instance("character", character, Character), name), LEAST, MOST)
    if (left := budget(points) - character.points) < 0:
        raise InputError(f"These stats cost {character.points} points, and there are {points}.")
    return left


def stat_odds() -> Odds:
    """Of one roll of 2D4+1."""
    return odds(parse(f"{STAT.dice}+1"))


def points_odds() -> Odds:
    """What a rolled character would cost to buy, the extra point included."""
    return odds(parse("+".join([f"{STAT.dice}+1"] * len(PRIMARY)) + "+1"))


def rolled_odds(stat: str, favour: str | Sequence[str] = ()) -> Odds:
    """Of one primary or derived stat of a rolled character, made as `rolled` makes them."""
    stat, first = stat_named(stat, (*PRIMARY, *DERIVED)), priorities(favour)
    parts = DERIVED.get(stat, (stat,))
    free = [part for part in parts if part not in first]
    found: dict[int, float] = defaultdict(float)
    for rolls, chance in _sorted_rolls():
        best = dict(zip(first, rolls, strict=False))
        dealt = Counter(permutations(rolls[len(first) :], len(free)))
        raised = Counter(name if name in parts else "" for name in first[:1] or PRIMARY)
        for values, ways in dealt.items():
            stats = best | dict(zip(free, values, strict=True))
            for lucky, times in raised.items():
                each = [stats[part] + (part == lucky) for part in parts]
                value = sum(each) if stat in (*PRIMARY, "sanity") else average(*each)
                found[value] += chance * ways / dealt.total() * times / raised.total()
    return Odds.of(found)


@cache
def _sorted_rolls() -> list[tuple[tuple[int, ...], float]]:
    """Every set of eight rolls, best first, with its chance."""
    one = stat_odds().by_total

    def chance(rolls: tuple[int, ...]) -> float:
        alike = Counter(rolls).items()
        return factorial(len(rolls)) * prod(one[r] ** n / factorial(n) for r, n in alike)

    sets = combinations_with_replacement(sorted(one, reverse=True), len(PRIMARY))
    return [(rolls, chance(rolls)) for rolls in sets]
