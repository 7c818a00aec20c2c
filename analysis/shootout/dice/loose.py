"""Dice for rules that run outside a fight: seeded, typed in, or thrown every way that they fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count
from random import Random
from typing import TypeVar

from numpy import uint64

from shootout.dice.exact import plain_die, sum_of
from shootout.dice.expression import OPERATIONS, Combined, Part, Term
from shootout.dice.philox import Word, cut, words
from shootout.dice.rolls import Dice, Pool, Roll, roll
from shootout.dice.word_layout import dice_a_word
from shootout.errors import InputError

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

LAST_HAND = 2**32 - 1  # a trial's hands count up from 0, and these down: no die serves both


class Loose:
    def __init__(self) -> None:
        self._latest: dict[Roll, Sequence[int]] = {}

    def faces(self, what: Roll) -> Sequence[int]:
        return self._latest[what]


class Seeded(Loose):
    """Each throw takes the next words of the row that these three numbers name."""

    def __init__(self, seed: int, draw: int, position: int = 0) -> None:
        super().__init__()
        calls = (words(seed, draw, LAST_HAND - position, call) for call in count())
        self._words: Iterator[Word] = (word for four in calls for word in four)

    def throw(self, what: Roll) -> None:
        number, sides = what.pool
        faces = self._latest[what] = []
        for die in range(number):
            if die % dice_a_word(sides) == 0:
                word = next(self._words)
            face, word = cut(word, uint64(sides))
            faces.append(int(face) + 1)


class Practice(Loose):
    """The same dice for every cell and every seed, so that they change no choice."""

    def __init__(self, pools: Mapping[Roll, Pool]) -> None:
        super().__init__()
        self.rolls, self._pools, self._random = tuple(pools), pools, Random(0).random

    def throw(self, what: Roll) -> None:
        number, sides = self._pools[what]
        self._latest[what] = [int(self._random() * sides) + 1 for _ in range(number)]


class _Typed(Loose):
    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self.left = list(faces)

    def throw(self, what: Roll) -> None:
        number, sides = what.pool
        faces, self.left = self.left[:number], self.left[number:]
        if len(faces) < number:
            raise InputError(f"The dice ran out at {what.name} ({what.pool}). Add more.")
        if wrong := [face for face in faces if face not in range(1, sides + 1)]:
            raise InputError(f"{what.name} is {what.pool}, and no such die shows {wrong[0]!r}.")
        self._latest[what] = faces


def played(rule: Callable[[Dice], T], faces: Iterable[int]) -> T:
    """What the rule makes of just these faces, one for each die in the order that it asks."""
    dice = _Typed(faces)
    outcome = rule(dice)
    if dice.left:
        raise InputError(f"These dice were not needed: {dice.left}. Drop them.")
    return outcome


class _Path(Loose):
    """Throws the totals in `path`, counted from the least, and extends it with least totals."""

    def __init__(self, path: list[int], pools: Mapping[Roll, Pool]) -> None:
        super().__init__()
        self._path, self._pools = path, pools
        self.chance, self.totals = 1.0, list[int]()

    def throw(self, what: Roll) -> None:
        pool, depth = self._pools.get(what, what.pool), len(self.totals)
        if depth == len(self._path):
            self._path.append(0)
        self.totals.append(len(_by_total(pool)))
        self.chance *= _by_total(pool)[self._path[depth]]
        self._latest[what] = [pool.number + self._path[depth]]


@cache
def _by_total(pool: Pool) -> list[float]:
    return list(map(float, sum_of(pool.number, plain_die(pool.sides))[pool.number :]))


def every_way(rule: Callable[[Dice], H], pools: Mapping[Roll, Pool] = {}) -> dict[H, float]:
    """The exact chance of each of the rule's outcomes. It must read totals only, and must end."""
    chances: dict[H, float] = defaultdict(float)
    path: list[int] = []
    while True:
        dice = _Path(path, pools)
        outcome = rule(dice)
        chances[outcome] += dice.chance
        while path and path[-1] + 1 == dice.totals[len(path) - 1]:
            path.pop()
        if not path:
            return dict(chances)
        path[-1] += 1


def total(part: Part, dice: Dice) -> int:
    """Roll an expression: each die, with its rerolls and explosions, before the next."""
    if isinstance(part, Combined):
        return int(OPERATIONS[part.operation](total(part.left, dice), total(part.right, dice)))
    if not isinstance(part, Term):
        return part.constant + sum(sign * total(each, dice) for sign, each in part.terms)
    each = sorted((_throws(part, dice) for _ in range(part.number)), key=sum)
    kept = each[part.kept.start : part.kept.stop]
    shown = [face for die in kept for face in die] if part.each_throw else list(map(sum, kept))
    return sum(shown if part.successes is None else (face in part.successes for face in shown))


def _throws(term: Term, dice: Dice) -> list[int]:
    """Of one die."""
    die, faces = Roll("a die", f"d{term.sides}"), list[int]()
    while not faces or (faces[-1] in term.explodes and len(faces) - 1 != term.most_explosions):
        face = roll(dice, die)
        while face in term.rerolled:
            face = roll(dice, die)
            if term.once:
                break
        faces.append(face)
    return faces
