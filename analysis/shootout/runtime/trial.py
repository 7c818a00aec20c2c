"""The record that every program begins with: its dice, its counters and its row of measures.

A die is a function of the seed, the trial, the tick, the block, its purpose, and how often the
block has rolled for that purpose. So a change to a rule or stat leaves all other dice as they were.
"""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, NamedTuple

from shootout.compiler.ir import HEADER
from shootout.compiler.primitives import ask, random_word, wait
from shootout.compiler.records import Record
from shootout.dice.rolls import Dice, Roll, Roller

MAX_ROLLS = 64
UNNAMED = 2**40  # the number of a block's first roll that has no purpose
# Counters only rise, and rules may test them but not read them. So they are no part of a state.
TICKS, ATTACKS, ROUNDS = range(COUNTERS := 3)
COUNTER_WORD, SCORE_WORD, ROW_WORD = (
    HEADER,
    HEADER + COUNTERS,
    HEADER + COUNTERS + 1,
)  # of the frame
END, ROLL, TEST, CHOICE, SECRET, TOGETHER = range(6)  # what a pause asks
EVERY_TOTAL = -1
NEVER_AGAIN = 2**40


class Form(NamedTuple):
    """Where a program pauses. By default it runs straight through."""

    rolls: bool = False
    tells_dice: bool = False  # at a roll, it says which random word it would take
    solves: bool = False  # at a choice, for a solver
    offers: bool = False  # at a choice, with all that a policy may see


STRAIGHT, STEPPING, TELLING, OFFERING = Form(), Form(True), Form(True, True), Form(offers=True)


class Trial(Record, Roller):
    """A study's subclass gives the lengths of `row` and `thrown`, and has the class attributes."""

    counters: Annotated[list[int], COUNTERS]
    score: float  # from 0 to 1: how well it went for the first side
    row: Annotated[list[int], 0]
    key: int
    block: int
    thrown: Annotated[list[int], 0]  # in this block, by purpose
    unnamed: int
    dice: tuple[Dice, ...]  # by purpose

    purposes: ClassVar[Mapping[Roll, int]]
    types: ClassVar[Mapping[Any, type]]  # for the TypeVars of its data
    form: ClassVar[Form] = STRAIGHT

    def play(self, plan: Any) -> None:
        raise NotImplementedError

    def conclude(self) -> None:
        """Finish the row. Only here may the counters be read."""

    def picked(self, place: int) -> int:
        """Of a choice that was made by its priors. A replay may know better."""
        return place

    def deal(self, block: int) -> None:
        """Begin a block of dice. No two of one tick may have the same number."""
        self.block, self.unnamed = block, 0
        for purpose in self.purposes.values():
            self.thrown[purpose] = 0

    def number(self, purpose: Roll | None) -> int:
        """Of the next random word in the block."""
        if purpose is None:
            self.unnamed += 1
            return UNNAMED - 1 + self.unnamed
        place = self.purposes[purpose]
        self.thrown[place] += 1
        return (self.thrown[place] - 1) * MAX_ROLLS + place

    def word(self, purpose: Roll | None) -> int:
        return random_word(self.key, self.counters[TICKS], self.block, self.number(purpose))

    def dice_for(self, what: Roll) -> Dice:
        return self.dice[self.purposes[what]]

    def throw(self, dice: Dice, purpose: Roll | None) -> int:
        if self.form.rolls:
            return int(dice.totals[self._asked(dice, purpose, EVERY_TOTAL)])
        return dice.total(self.word(purpose))

    def under(self, what: Roll, number: int) -> bool:
        dice = self.dice_for(what)
        passing = min(max(number - dice.totals[0] + 1, 0), len(dice.totals))
        if self.form.rolls:
            return self._asked(dice, what, passing) == 0
        return bool(self.word(what) < dice.cuts[passing])

    def _asked(self, dice: Dice, purpose: Roll | None, split: int) -> int:
        where = (
            (self.counters[TICKS], self.block, self.number(purpose))
            if self.form.tells_dice
            else (0, 0, 0)
        )
        return ask(ROLL, *where, dice.chances, dice.cuts, split)

    def has_counted(self, counter: int, least: int, every: int = NEVER_AGAIN) -> bool:
        """Has it reached `least`, starting afresh at each multiple of `every`?"""
        if self.form.rolls:
            return ask(TEST, counter, least, every, self.counters[counter]) == 1
        return self.counters[counter] % every >= least


def play(trial: Trial, plan: Any, key: int) -> None:
    """The whole of a program."""
    trial.key, trial.dice = key, plan.dice
    for counter in range(COUNTERS):
        trial.counters[counter] = 0
    trial.play(plan)
    if trial.form.rolls:
        wait(END)
    trial.conclude()
