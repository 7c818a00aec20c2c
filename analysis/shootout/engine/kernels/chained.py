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

    exits: NDArray[np.int32]
    counts: NDArray[np.uint64]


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
        self.course, self._states, self._ahead = lay_out(chain, linker)
        over = chain.states["kind"][self._states] == ENDING
        self.rows = np.zeros((len(over), len(job.measures)), np.int32)
        self.rows[over] = chain.boards(self._states[over])["row"]

    def pieces(self, seed: int, start: int, trials: int, piece: int) -> Iterator[Walked]:
        seated = seats(rolls_of(self.job.system))
        ahead = self.course.throws[: self._ahead][["what", "nth", "number", "sides"]].tolist()
        deal = deal_for([Throw(*each) for each in ahead], seated, walk.LANES)
        dice = block.new_dice(seated, seed)
        lanes = walk.Lanes(
            np.empty(walk.LANES, np.uint32),
            np.empty(walk.LANES, np.uint64),
            np.empty((2, walk.LANES), np.uint32),
            np.empty(walk.LANES + 1, np.uint16),
            aligned(np.uint16, deal.totals.size),
        )
        for first in range(start, start + trials, piece):
            size = min(piece, start + trials - first)
            walked = Walked(np.empty(size, np.int32), np.empty(size, np.uint64))
            self._linker.kernel(walk.walk)(self.course, deal, dice, lanes, first, *walked)
            yield walked

    def boards(self, walked: Walked, lost: NDArray[np.intp]) -> NDArray[np.uint64]:
        """For trials that left the chain, the boards at the start of the hand in which they did."""
        links = self._states[-walked.exits[lost]]
        boards = self.chain.boards(self.chain.states["onward"][links, 0])
        add_counts(self.job, boards, walked.counts[lost])
        return as_words(boards)


def count_exits(
    exits: Any, counts: Any, rows: Any, accruing: Any, times: Any, bins: Any, lost: Any
) -> int:
    """Count the trials at each exit, and bin the columns that accrue. Lists the trials that were
    lost, and gives how many."""
    found = 0
    for trial in range(len(exits)):
        if exits[trial] < 0:
            lost[found], found = trial, found + 1
            continue
        taken, tally = np.uint64(exits[trial]), np.int64(counts[trial])
        times[taken] += 1
        attacks = (tally & MOST_ATTACKS) + (tally >> ATTACK_BITS & MOST_ATTACKS)
        for index in range(len(accruing)):
            column, an_attack, a_beat, first, top = accruing[index]
            value = rows[taken, np.uint64(column)]
            value += (value != 0) * (an_attack * attacks + a_beat * (tally >> BEAT_SHIFT))
            bins[np.uint64(first + min(value, top))] += 1
    return found
