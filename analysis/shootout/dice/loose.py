"""Dice for rules that run outside a fight: seeded, typed in, or thrown every way that they fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

from shootout.compiler.primitives import random_word, stream
from shootout.dice.expression import OPERATIONS, Combined, Part, Term
from shootout.dice.rolls import Dice, Pool, Roll, Roller, pooled, roll, rolling
from shootout.errors import InputError

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

BEFORE_PLAY = -1  # a tick that no trial has, so that no die serves both


class Seeded(Roller):
    """Each throw takes the next word of the row that these three numbers name."""

    def __init__(self, seed: int, draw: int, position: int = 0) -> None:
        self._key, self._position, self._thrown = stream(seed, draw), position, 0

    def word(self, purpose: Roll | None) -> int:
        self._thrown += 1
        return random_word(self._key, BEFORE_PLAY, self._position, self._thrown)


class Typed(Roller):
    """Numbers in the order that the rules ask for them: each face of a `Roll`, and for any other
    dice their total."""

    def __init__(self, numbers: Iterable[int]) -> None:
        self.left = list(numbers)
        self.latest: list[int] = []

    def throw(self, dice: Dice, purpose: Roll | None) -> int:
        if dice.pool is None:
            return self._total(dice)
        total = sum(self._faces(dice.pool, purpose))
        return dice.entries[total] if dice.entries else total

    def showing(self, what: Roll, face: int, among: int) -> int:
        return (self._faces(Pool(among, 6), what) if face == 6 else self.latest).count(face)

    def _faces(self, pool: Pool, purpose: Roll | None) -> list[int]:
        name = purpose.name if purpose else "a roll"
        self.latest, self.left = self.left[: pool.number], self.left[pool.number :]
        if short := pool.number - len(self.latest):
            raise InputError(
                f"The dice ran out at {name} ({pool}). Add {short} more, one number for each die."
            )
        if wrong := [face for face in self.latest if face not in range(1, pool.sides + 1)]:
            raise InputError(
                f"{name} is {pool}, and no such die shows {wrong[0]!r}. "
                "Give one number for each die, in the order they are rolled."
            )
        return self.latest

    def _total(self, dice: Dice) -> int:
        self.latest = []
        if len(dice.totals) == 1:
            return int(dice.totals[0])
        if not self.left:
            raise InputError("The dice ran out. Add more: the total of each roll, in order.")
        if self.left[0] not in dice.totals:
            raise InputError(
                f"A roll that gives {dice.totals[0]} to {dice.totals[-1]} cannot total "
                f"{self.left[0]}. Give the total of each roll, in the order they are made."
            )
        return self.left.pop(0)


def played(rule: Callable[[], T], faces: Iterable[int]) -> T:
    """What the rule makes of just these faces, one for each die in the order that it asks."""
    with rolling(dice := Typed(faces)):
        outcome = rule()
    if dice.left:
        raise InputError(f"These dice were not needed: {dice.left}. Drop them.")
    return outcome


class _Path(Roller):
    """Throws the totals at the places in `path`, and extends it with first totals."""

    def __init__(self, path: list[int], pools: Mapping[Roll, Pool]) -> None:
        self._path, self._pools = path, pools
        self.chance, self.totals = 1.0, list[int]()

    def dice_for(self, what: Roll) -> Dice:
        return pooled(self._pools.get(what, what.pool), what.most_times)

    def throw(self, dice: Dice, purpose: Roll | None) -> int:
        if (depth := len(self.totals)) == len(self._path):
            self._path.append(0)
        self.totals.append(len(dice.totals))
        self.chance *= float(dice.chances[self._path[depth]])
        return int(dice.totals[self._path[depth]])


def every_way(rule: Callable[[], H], pools: Mapping[Roll, Pool] = {}) -> dict[H, float]:
    """The exact chance of each of the rule's outcomes. It must end."""
    chances: dict[H, float] = defaultdict(float)
    path: list[int] = []
    while True:
        with rolling(dice := _Path(path, pools)):
            outcome = rule()
        chances[outcome] += dice.chance
        while path and path[-1] + 1 == dice.totals[len(path) - 1]:
            path.pop()
        if not path:
            return dict(chances)
        path[-1] += 1


def total(part: Part) -> int:
    """Roll an expression: each die, with its rerolls and explosions, before the next."""
    if isinstance(part, Combined):
        return int(OPERATIONS[part.operation](total(part.left), total(part.right)))
    if not isinstance(part, Term):
        return part.constant + sum(sign * total(each) for sign, each in part.terms)
    each = sorted((_throws(part) for _ in range(part.number)), key=sum)
    kept = each[part.kept.start : part.kept.stop]
    shown = [face for die in kept for face in die] if part.each_throw else list(map(sum, kept))
    return sum(shown if part.successes is None else (face in part.successes for face in shown))


def _throws(term: Term) -> list[int]:
    """Of one die."""
    die, faces = Roll("a die", f"d{term.sides}"), list[int]()
    while not faces or (faces[-1] in term.explodes and len(faces) - 1 != term.most_explosions):
        face = roll(die)
        while face in term.rerolled:
            face = roll(die)
            if term.once:
                break
        faces.append(face)
    return faces
