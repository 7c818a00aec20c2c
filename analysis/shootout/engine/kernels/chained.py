"""From a job's chain to its rows: walked with dice, or weighed exactly."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.dice.seating import seats
from shootout.engine.job import Job, rolls_of
from shootout.engine.kernels import block, walk
from shootout.engine.kernels.chain import Budget, Chain
from shootout.engine.kernels.course import lay_out
from shootout.engine.kernels.dealing import Throw, aligned, deal_for
from shootout.engine.kernels.linker import Linker
from shootout.engine.states import (
    ATTACK_BITS,
    BEAT_SHIFT,
    ENDING,
    KINDS,
    LINK,
    MOST_ATTACKS,
    add_counts,
    as_words,
    fits,
)
from shootout.engine.tracer import TooManyPaths

EXACT = Budget(states=400_000, paths=6_000_000)
QUICK = Budget(states=20_000, paths=200_000)
WALKED = Budget(states=200_000, paths=3_000_000)
NEGLIGIBLE = 1e-18  # a chance that an exact result does not follow
PIECE = 2**19
MOST_LAYER = 2**19
LEAST_TRIALS = 10_000
VISITS_A_PATH = 1.0  # that a state needs, to pay for its tracing


def solve(job: Job, linker: Linker, budget: Budget) -> tuple[NDArray[np.int32], Any]:
    """Each row that a trial can end with, and its chance. Raises TooManyPaths."""
    if not fits(job) or len(job.study.limits(job).firing) > 1:
        raise TooManyPaths
    chain, least = Chain(job, linker, budget, exact=True), np.full(KINDS + 1, NEGLIGIBLE)
    hands = list(chain.pour(lambda: least))
    endings, which = np.unique(np.concatenate([h.endings for h in hands]), return_inverse=True)
    counts = np.repeat([np.uint64(h.counts) for h in hands], [len(h.endings) for h in hands])
    rows = accrued(job, chain.boards(endings)["row"][which], counts)
    return rows, np.concatenate([hand.chances for hand in hands])


def accrued(job: Job, rows: NDArray[np.int32], counts: NDArray[np.uint64]) -> NDArray[np.int32]:
    """Add to the rows of last hands what the hands before them counted."""
    tallies = counts.astype(np.int64)
    attacks = (tallies & MOST_ATTACKS) + (tallies >> ATTACK_BITS & MOST_ATTACKS)
    for column, (an_attack, a_beat) in job.study.limits(job).accruing.items():
        more = an_attack * attacks + a_beat * (tallies >> BEAT_SHIFT)
        rows[:, column] += more * (rows[:, column] != 0)
    return rows


class Walked(NamedTuple):
    """Some trials, as far as the chain took them."""

    rows: NDArray[np.int32]  # that they ended with
    times: NDArray[np.int64]  # by row
    of_trial: NDArray[np.uint16]  # its row
    left: NDArray[np.intp]  # the trials that left the chain: their rows count for nothing
    ends: NDArray[np.uint64]  # by row


class Walk:
    """A chain, grown as far as pays for so many trials and laid out. Threads may share it."""

    def __init__(self, job: Job, linker: Linker, trials: int) -> None:
        """Raises TooManyPaths if the block kernel would do as well."""
        if not fits(job) or trials < LEAST_TRIALS:
            raise TooManyPaths
        budget = Budget(*(min(most, trials // part) for most, part in zip(WALKED, (4, 1))))
        self.job, self._linker = job, linker
        self.chain = chain = Chain(job, linker, budget, exact=False)

        def least() -> NDArray[np.float64]:
            paths = (chain.paths + 1) / (chain.traced + 1)
            visits = np.append(VISITS_A_PATH * paths, VISITS_A_PATH)
            visits[LINK:KINDS] = 1e-3
            return np.asarray(visits / trials)

        self.ended = 0.0
        try:
            for hand in chain.pour(least):
                self.ended += hand.chances.sum()
        except TooManyPaths:
            pass
        self.course, self._exits = lay_out(chain, linker, min(trials // 16, MOST_LAYER))
        over = chain.states["kind"][self._exits] == ENDING
        self._row_of = np.cumsum(over) * over
        self._rows = chain.boards(np.insert(self._exits[over], 0, 0))["row"]

    def pieces(self, seed: int, start: int, trials: int) -> Iterator[Walked]:
        seated, end = seats(rolls_of(self.job.system)), start + trials
        ahead = self.course.throws[: len(self.course.layers)]
        throws = [Throw(*each) for each in ahead[list(Throw._fields)].tolist()]
        deal, dice = deal_for(throws, seated, walk.LANES), block.new_dice(seated, seed)
        flags = aligned(np.uint8, walk.LANES // 8)
        lanes = walk.Lanes(
            *aligned(np.uint32, 4, walk.LANES),
            aligned(np.uint64, walk.LANES),
            aligned(np.uint16, deal.totals.size),
            flags,
            flags.view(np.int64),
        )
        while start < end:
            ends = walk.Ends(
                np.zeros(2**walk.SLOT_BITS, np.uint16),
                np.zeros(walk.MOST_ENDS, np.uint64),
                np.zeros(walk.MOST_ENDS, np.int64),
                np.empty(min(PIECE, end - start), np.uint16),
                np.empty(PIECE, np.intp),
            )
            done, found = self._linker.kernel(walk.walk)(self.course, deal, dice, lanes, start, ends)
            words, of_trial = ends.words[: found + 1], ends.of_trial[:done]
            exits, counts = np.divmod(words, 2**walk.EXIT_SHIFT)
            left = exits >= walk.LEFT
            rows = accrued(self.job, self._rows[self._row_of[exits * ~left]], counts)
            yield Walked(rows, ends.times[: found + 1] * ~left, of_trial, ends.left[: ends.times[: found + 1][left].sum()], words)
            start += done

    def boards(self, ends: NDArray[np.uint64]) -> NDArray[np.uint64]:
        """For trials that left the chain, the boards at the start of the hand in which they did."""
        exits, counts = np.divmod(ends, 2**walk.EXIT_SHIFT)
        boards = self.chain.boards(self.chain.states["onward"][self._exits[exits - walk.LEFT], 0])
        add_counts(self.job, boards, counts)
        return as_words(boards)
