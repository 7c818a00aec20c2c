"""What rules ask of dice. Whatever is being played supplies them: see `Roller`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from random import getrandbits
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.compiler.primitives import Mistake, current, playing, typed, whole
from shootout.compiler.records import Data
from shootout.dice.exact import odds
from shootout.dice.notation import parse
from shootout.errors import InputError

MAX_DICE = 200
MAX_SIDES = 10_000
MAX_TOTAL = 60_000
MAX_TABULATED = 2**16  # totals, over all the numbers of times that some dice may be thrown
NEGLIGIBLE = 1e-24  # the chance of a total of several throws that is left out
WORDS = 2**32  # that are equally likely
GUIDE_SHIFT, UNSURE = 24, -(2**31)
TOP_FACE = tuple(f"d{sides}>={sides}" for sides in range(1, 7))
NOT_DICE = 'this needs dice. Write them as text, as "2d6", or declare a stat as Dice.'
TOO_OFTEN = (
    "these dice cannot be thrown so many times at once. Split the roll in two, or if they are a "
    "Roll, raise its most_times."
)
GUIDED = np.arange(0, WORDS, 2**GUIDE_SHIFT)


class Pool(NamedTuple):
    """Like dice, thrown together."""

    number: int
    sides: int

    @classmethod
    def of(cls, text: str) -> "Pool":
        match = re.fullmatch(r"(\d{0,5})d(\d{1,5}|%)", text.strip().lower())
        if not match:
            raise InputError(f"{text!r} is not a roll of like dice. Write it as 2d10, d20 or d%.")
        return cls(int(match[1] or 1), int(match[2].replace("%", "100"))).checked()

    def checked(self) -> "Pool":
        fits = 0 <= self.number <= MAX_DICE and 1 <= self.sides <= MAX_SIDES
        if not fits or self.number * self.sides > MAX_TOTAL:
            raise InputError(
                f"{self} is past the limit for one roll: at most {MAX_DICE} dice, of 1 to "
                f"{MAX_SIDES:,} sides, that total at most {MAX_TOTAL:,}."
            )
        return self

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"


class Dice(Data):
    """A roll in dice notation, such as "2d6+1". It equals any roll that has the same odds."""

    _noun: ClassVar[str] = "dice. Roll them first"

    # One random word makes the whole roll: it falls between two cuts, which picks a total.
    key: int
    totals: tuple[int, ...]
    chances: tuple[float, ...]
    cuts: tuple[int, ...]
    guide: tuple[int, ...]  # by a word's first bits, the first total that it may pick
    sure: tuple[int, ...]  # by those bits, the only total that it may pick, or else UNSURE
    multiples: tuple["Dice", ...]  # by the number of throws

    def __init__(self, text: str, most_times: int = MAX_DICE) -> None:
        least, once, _ = odds(parse(text))
        self._tabulate(text, least, once)
        self.multiples = tuple(self._multiples(least, once, most_times)) if most_times > 1 else ()

    def _tabulate(self, text: str, least: int, chances: NDArray[np.float64]) -> None:
        places = np.flatnonzero(chances)
        self._fill(text, places + least, chances[places] / chances.sum())

    def _fill(self, text: str, totals: Any, chances: Any) -> None:
        cuts = np.rint(np.concatenate([[0], chances.cumsum()[:-1], [1]]) * WORDS).astype(np.int64)
        self.text, self.totals, self.chances, self.cuts = text, totals, chances, cuts
        self.guide, self.multiples = cuts.searchsorted(GUIDED, "right") - 1, ()
        is_sure = cuts[self.guide + 1] >= GUIDED + 2**GUIDE_SHIFT
        self.sure = np.where(is_sure, totals[self.guide], UNSURE)  # type: ignore[assignment]
        self.key = int(blake2b(totals.tobytes() + cuts.tobytes(), digest_size=6).hexdigest(), 16)
        self.pool: Pool | None = None  # whose faces a person would type
        self.entries: Sequence[int] | None = None  # by total, if the roll is on a table

    def _multiples(self, least: int, once: NDArray[np.float64], most: int) -> Iterator["Dice"]:
        first, chances, size = 0, np.ones(1), 0
        for times in range(most + 1):
            found = object.__new__(Dice)
            found._tabulate(f"{self.text}, {times} times", first, chances)
            yield found
            if (size := size + len(chances)) + len(once) > MAX_TABULATED and times:
                return
            chances = np.convolve(chances, once)
            kept = np.flatnonzero(chances > NEGLIGIBLE)
            first, chances = first + least + int(kept[0]), chances[kept[0] : kept[-1] + 1]

    def total(self, word: int) -> int:
        """That a random word picks."""
        if (total := self.sure[word >> GUIDE_SHIFT]) != UNSURE:
            return int(total)
        place = self.guide[word >> GUIDE_SHIFT]
        while word >= self.cuts[place + 1]:
            place += 1
        return int(self.totals[place])

    def __eq__(self, other: object) -> bool:
        return self.key == typed(other, Dice, dice_of).key

    def __hash__(self) -> int:
        return hash(self.text)  # so that in plain Python too it finds its entry in a table

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Dice({self.text!r}, {self.key})"


def dice_of(text: object, most_times: int = MAX_DICE) -> Dice:
    if not isinstance(text, str):
        raise InputError(NOT_DICE)
    return _of_text(str(text), most_times)


_of_text = lru_cache(maxsize=4096)(Dice)


@lru_cache(maxsize=4096)
def pooled(pool: Pool, most_times: int = 1) -> Dice:
    """The dice of a pool, whose faces `explain` can be given."""
    dice = Dice(str(pool.checked()) if pool.number else "0", most_times)
    dice.pool = pool
    for times, each in enumerate(dice.multiples):
        each.pool = Pool(times * pool.number, pool.sides)
    return dice


@lru_cache(maxsize=4096)
def on_table(pool: Pool, entries: tuple[int, ...]) -> Dice:
    """A roll that gives the table's entry for its total."""
    plain, found = pooled(pool), object.__new__(Dice)
    if len(entries) <= plain.totals[-1]:
        raise InputError(f"A table that {pool} is rolled on needs an entry at every total from 0.")
    values = np.array(entries, np.int64)[np.array(plain.totals)]
    starts = np.flatnonzero(np.diff(values, prepend=values[0] - 1))
    found._fill(plain.text, values[starts], np.add.reduceat(plain.chances, starts))
    found.pool, found.entries = pool, entries
    return found


@dataclass(frozen=True, eq=False)
class Roll:
    """A purpose for which a game throws like dice. A variant may give it others.

    Args:
        name: What `explain` and a rules file call it.
        dice: The usual ones, such as "3d6".
        fixed: The rules read particular faces, so a variant may not change the dice.
        bonus: The usual one, if the rules add `Switches.bonus` to the total.
        most_times: The most that it is thrown with `times`.
    """

    name: str
    dice: str
    fixed: bool = False
    bonus: int | None = None
    most_times: int = 1

    def __post_init__(self) -> None:
        if "+" in self.dice or "-" in self.dice:
            raise InputError(f"A Roll is only dice, unlike {self.dice}. Add any bonus in the rule.")
        Pool.of(self.dice)

    @cached_property
    def pool(self) -> Pool:
        return Pool.of(self.dice)


class Roller:
    """A source of dice. This one rolls at random, for whatever is played outside a trial."""

    def dice_for(self, what: Roll) -> Dice:
        return pooled(what.pool, what.most_times)

    def throw(self, dice: Dice, purpose: Roll | None) -> int:
        return dice.total(self.word(purpose))

    def word(self, purpose: Roll | None) -> int:
        return getrandbits(32)

    def under(self, what: Roll, number: int) -> bool:
        return self.throw(self.dice_for(what), what) <= number

    def choose(self, who: Any, name: str, options: Any, lean: float = 0) -> Any:
        """Outside a fight, each choice is made plainly."""
        return next(iter(options))

    def choose_together(self, one: Any, other: Any, name: str, options: Any, theirs: Any) -> Any:
        return next(iter(options)), next(iter(theirs))

    def showing(self, what: Roll, face: int, among: int) -> int:
        return roll(TOP_FACE[face - 1], among, purpose=what)


AT_RANDOM = Roller()


@contextmanager
def rolling(roller: Roller) -> Iterator[None]:
    """Meanwhile, all dice come from here."""
    token = playing.set(roller)
    try:
        yield
    finally:
        playing.reset(token)


def roll(
    dice: "str | Dice | Roll",
    times: int = 1,
    *,
    keep: int | None = None,
    reroll: int | None = None,
    purpose: Roll | None = None,
) -> int:
    """The sum of so many throws of some dice, in the notation of `shootout dice`.

    In a game's rules, the engine supplies the dice. Called on its own, it rolls at random.

    Args:
        dice: Such as "d20", "2d6+1", a stat that holds dice, or a `Roll`.
        times: How many throws to add up. A pool of changing size is `roll("d6>=5", times=n)`.
        keep: Add up only so many of the highest throws, or if it is below zero, of the lowest.
        reroll: A throw of this or less is made again, once.
        purpose: The `Roll` that these dice stand in for.

    Example:
        >>> 3 <= roll("d6", times=3) <= 18
        True
    """
    if keep is None and reroll is None:
        return _total(dice, times, purpose)
    if keep is None:
        return sum(_rerolled(dice, reroll, purpose) for _ in range(whole(times)))
    throws = [_rerolled(dice, reroll, purpose) for _ in range(whole(times))]
    throws = sorted(throws, reverse=keep > 0)
    return sum(throws[: abs(keep)])


def _rerolled(dice: "str | Dice | Roll", reroll: int | None, purpose: Roll | None) -> int:
    first = _total(dice, 1, purpose)
    return first if reroll is None or first > reroll else _total(dice, 1, purpose)


def _total(dice: "str | Dice | Roll", times: int, purpose: Roll | None) -> int:
    if isinstance(dice, Roll):
        dice, purpose = current(AT_RANDOM).dice_for(dice), dice
    elif purpose is not None:
        purpose = typed(purpose, Roll, _no_roll)
    thrown = typed(dice, Dice, dice_of)
    if times != 1:
        throws = max(whole(times), 0)
        if throws >= len(thrown.multiples):
            if not throws:
                return 0
            raise Mistake(TOO_OFTEN)
        thrown = thrown.multiples[throws]
    return int(current(AT_RANDOM).throw(thrown, purpose))


def under(what: Roll, number: int) -> bool:
    """Is a `Roll` at or under `number`? It is quicker than `roll`, above all in exact answers."""
    return bool(current(AT_RANDOM).under(typed(what, Roll, _no_roll), whole(number)))


def showing(what: Roll, face: int, among: int) -> int:
    """How many of `among` six-sided dice, none of which shows over `face`, show `face`.

    To read a pool die by die, ask from 6 down to 1, each time among the dice that are left.
    """
    if not 1 <= face <= len(TOP_FACE):
        raise Mistake("the face must be from 1 to 6.")
    return int(current(AT_RANDOM).showing(typed(what, Roll, _no_roll), whole(face), among))


def _no_roll(_: object) -> Roll:
    raise InputError('this needs a Roll. Name one above the rules, as HIT = Roll("hit", "d20").')
