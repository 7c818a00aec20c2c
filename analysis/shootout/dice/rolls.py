"""What rules ask of dice.

Each `roll`, `under`, `look_up` or `throw` is a fresh throw. `reread`, `still_under` and `showing`
look again at the latest throw of that roll. Ask no more than the rule needs: the exact engine
follows every answer, so `under` makes two paths where `roll` on a d100 makes a hundred.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from shootout.errors import InputError

MOST_DICE = 200
MOST_SIDES = 10_000
MOST_TOTAL = 60_000
FINE = 2**30  # the sides of the die that stands for a whole expression
SHORT_TABLE = "A table that is rolled on needs an entry at every total, counted from 0."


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
        fits = 0 <= self.number <= MOST_DICE and 1 <= self.sides <= MOST_SIDES
        if not fits or self.number * self.sides > MOST_TOTAL:
            raise InputError(
                f"{self} is past the limit for one roll: at most {MOST_DICE} dice, of 1 to "
                f"{MOST_SIDES:,} sides, that total at most {MOST_TOTAL:,}."
            )
        return self

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"


@dataclass(frozen=True, eq=False)
class Roll:
    """A purpose for which a system throws dice.

    `dice` are the usual ones; a translation may give a cell others. `times` (throws in a usual
    attack) and `rare` only guide which dice are rolled ahead in bulk.
    """

    name: str
    dice: str
    times: int = 1
    rare: bool = False
    fixed: bool = False  # the rules read particular faces, so a variant may not change the dice
    bonus: int | None = None  # the usual one, if the rules add `Switches.bonus` to the total

    @cached_property
    def pool(self) -> Pool:
        return Pool.of(self.dice)


@dataclass(frozen=True, eq=False)
class FineRoll(Roll):
    """One die with so many sides that any expression's totals can share them: see `weighted`."""

    dice: str = f"d{FINE}"
    fixed: bool = True
    lasting: bool = False  # it may be made outside an attack

    @cached_property
    def pool(self) -> Pool:
        return Pool(1, FINE)


class Dice(Protocol):
    """A source of dice. Kernels swap the functions that call it for their own."""

    def throw(self, what: Roll) -> None: ...
    def faces(self, what: Roll) -> Sequence[int]: ...


def numbered(dice: Any, number: int) -> Roll:
    """The system's roll at this place, for rules that reach the engine as data."""
    what: Roll = dice.rolls[number]
    return what


def throw(dice: Dice, what: Roll) -> None:
    """Throw afresh, without looking yet."""
    dice.throw(what)


def reread(dice: Dice, what: Roll, least: int, most: int) -> int:
    """The total of the latest throw, kept within `least` and `most`."""
    return min(max(sum(dice.faces(what)), least), most)


def reread_in(dice: Dice, what: Roll, table: Sequence[int]) -> int:
    """The table's entry for the total of the latest throw."""
    return table[sum(dice.faces(what))]


def showing(dice: Dice, what: Roll, face: int) -> int:
    """How many dice of the latest `throw` show this face. Such a throw has no total to reread."""
    return dice.faces(what).count(face)


def roll(dice: Dice, what: Roll) -> int:
    """Throw, and give the total."""
    throw(dice, what)
    return reread(dice, what, 0, MOST_TOTAL)


def under(dice: Dice, what: Roll, number: int) -> bool:
    """Throw: is the total at or under `number`?"""
    throw(dice, what)
    return still_under(dice, what, number)


def still_under(dice: Dice, what: Roll, number: int) -> bool:
    """Was the latest throw at or under `number`?"""
    return reread(dice, what, number, number + 1) == number


def look_up(dice: Dice, what: Roll, table: Sequence[int]) -> int:
    """Throw, and give the table's entry at the total."""
    throw(dice, what)
    return reread_in(dice, what, table)


def recall(dice: Dice, table: Sequence[int], place: int) -> int:
    """`table[place]`, for the target's table that a system names as `recalled`. A chain keeps that
    table out of its states, and asks for one place of it as if it were a die."""
    return table[place]
