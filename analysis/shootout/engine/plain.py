"""Runs one trial uncompiled, on the trial's own dice or on dice that a person typed."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from shootout.dice.philox import cut, words
from shootout.dice.rolls import Pool, Roll
from shootout.dice.weighted import span
from shootout.dice.word_layout import locate, placements
from shootout.engine.array_types import TrialRow
from shootout.engine.job import OVER, Board, Job, rolls_of
from shootout.engine.linking import job_swaps, link
from shootout.errors import InputError


class PlainDice:
    """What seeded and typed dice share: a cell's pools, and each roll's latest faces."""

    def __init__(self, job: Job) -> None:
        self.cell = 0
        self._terms, self.rolls = job.terms, rolls_of(job.system)
        self._latest: dict[Roll, list[int]] = {}

    def pool(self, what: Roll) -> Pool:
        terms, index = self._terms[self.cell], self.rolls.index(what)
        return Pool(terms.numbers[index], terms.sides[index])

    def begin_hand(self, hand: int) -> None:
        """Begin a step."""

    def throw(self, what: Roll) -> None:
        raise NotImplementedError

    def faces(self, what: Roll) -> Sequence[int]:
        return self._latest[what]


class SeededDice(PlainDice):
    def __init__(self, job: Job, seed: int, trial: int) -> None:
        super().__init__(job)
        self._seed, self._trial = seed, trial
        self._placements = placements(self.rolls)

    def begin_hand(self, hand: int) -> None:
        self._hand, self._thrown = hand, dict.fromkeys(self.rolls, 0)

    def throw(self, what: Roll) -> None:
        (number, sides), index = self.pool(what), self.rolls.index(what)
        first, skip, a_word = locate(
            self._placements[index], index, self._thrown[what], number, sides
        )
        self._thrown[what] += 1
        faces = self._latest[what] = []
        for die in range(number):
            if die % a_word == 0:
                call, place = divmod(int(first) + die // a_word, 4)
                word = words(self._seed, self._trial, self._hand, call)[place] * np.uint64(skip)
            face, word = cut(word, np.uint64(sides))
            faces.append(int(face) + 1)


class TypedDice(PlainDice):
    """Faces in the order in which the rules ask for them, one number for each die."""

    def __init__(self, job: Job, faces: Iterable[int]) -> None:
        super().__init__(job)
        self.left = list(faces)

    def throw(self, what: Roll) -> None:
        pool = self.pool(what)
        faces, self.left = self.left[: pool.number], self.left[pool.number :]
        if len(faces) < pool.number:
            raise InputError(
                f"The dice ran out at {what.name} ({pool}). "
                f"Add {pool.number - len(faces)} more, one number for each die."
            )
        if wrong := [face for face in faces if not 1 <= face <= pool.sides]:
            raise InputError(
                f"{what.name} is {pool}, and no such die shows {wrong[0]}. "
                "Give one number for each die, in the order they are rolled."
            )
        self._latest[what] = faces

    def total(self, number: int, table: Sequence[float], throws: int) -> float:
        """In a game's rules, each roll takes one number: its total."""
        first, last = span(table, throws)
        if first == last:
            return table[first]
        if not self.left:
            raise InputError("The dice ran out. Add more: the total of each roll, in order.")
        if self.left[0] not in table[first : last + 1 : 2]:
            raise InputError(
                f"A roll that gives {table[first]:g} to {table[last]:g} cannot total "
                f"{self.left[0]}. Give the total of each roll, in the order they are made."
            )
        return self.left.pop(0)


def plain_step(job: Job) -> Callable[[Board, TrialRow], int]:
    step: Callable[[Board, TrialRow], int] = link(job.study.step, job_swaps(job)).value
    return step


def play(job: Job, dice: PlainDice, step: Callable[[Board, TrialRow], int]) -> list[int]:
    """The trial's row of measures."""
    roster = [job.study.member() for _ in range(job.fighters)]
    fighters = [job.system.condition() for _ in range(job.fighters)]
    board = Board(
        job.cells, job.terms, job.plan, job.study.bout(), roster, fighters, job.system.wound(), dice
    )
    row = np.zeros(len(job.measures), np.int64)
    while True:
        dice.begin_hand(board.bout.hand)
        if step(board, row) == OVER:
            return [int(value) for value in row]
