"""From a job's chain to its trials' rows."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from shootout.engine.array_types import Words
from shootout.engine.attack import ATTACK
from shootout.engine.job import Job
from shootout.engine.kernels.block import FRESH, Block, Played, new_dice
from shootout.engine.kernels.block_dice import Throw, aligned, batch_for
from shootout.engine.kernels.chain import walk
from shootout.engine.kernels.chain.course import lay_out
from shootout.engine.kernels.chain.growing import Budget, Chain
from shootout.engine.kernels.linker import Linker
from shootout.engine.states import (
    ENDING,
    accrued,
    add_counts,
    as_words,
    fits,
)
from shootout.engine.tracer import TooManyPaths

WALKED = Budget(states=160_000, paths=2_000_000)
VISITS_A_PATH = 2.0  # that a state needs, to pay for its tracing
HANDS_A_LEAVER = 8.0  # that must be walked for each trial that leaves, to pay for handing it over
# Growing stops at a path for so many trials. Bursts and shot seldom repay it, so they stop sooner.
TRIALS_A_PATH, TRIALS_A_BURSTS_PATH = 2, 50
PILOT = 100_000  # trials
MOST_THROWS = 24  # rolled ahead for every hand: the block kernel is faster than more
MOST_LAYER = 2**19
PIECE = 2**18 - 1
HANDED_AT_ONCE = 1024


def grown(job: Job, linker: Linker, trials: int) -> Chain:
    """As far as pays for so many trials. Raises TooManyPaths if too many would leave it."""
    several = any(terms.pattern * terms.rounds * terms.volleys > 1 for terms in job.terms)
    paths = trials // (TRIALS_A_BURSTS_PATH if several else TRIALS_A_PATH)
    budget = Budget(min(WALKED.states, trials // 8), min(WALKED.paths, paths))
    chain = Chain(job, linker, budget, exact=False)
    with suppress(TooManyPaths):
        chain.pour(VISITS_A_PATH / trials)
    if chain.hands < HANDS_A_LEAVER * chain.leaving:
        raise TooManyPaths
    return chain


class Walk:
    """A chain, laid out for so many trials. Threads may share it."""

    def __init__(self, job: Job, linker: Linker, trials: int) -> None:
        """Raises TooManyPaths if it does not fit a table, or the block kernel would be faster."""
        if not fits(job):
            raise TooManyPaths
        if len(job.study.limits(job).firing) > 1 and trials > PILOT:
            grown(job, linker, PILOT)  # a duel that fails to pay is slow to show it at full size
        self.job, self._linker = job, linker
        self.chain = chain = grown(job, linker, trials)
        self.course, self._exits = lay_out(chain, linker, min(trials // 4, MOST_LAYER))
        if len(self.course.layers) > MOST_THROWS:
            raise TooManyPaths
        chain.stop_growing()
        over = chain.states["kind"][self._exits] == ENDING
        self._row_of = np.cumsum(over) * over
        self._rows = chain.rows(np.insert(self._exits[over], 0, 0))

    def play(self, block: Block, start: int, trials: int) -> Iterator[Played]:
        """The block kernel finishes the trials that leave the chain, from their latest hand."""
        course, end, piece = self.course, start + trials, min(PIECE, trials)
        ahead = course.throws[: len(course.layers)][list(Throw._fields)].tolist()
        batch = batch_for([Throw(*each) for each in ahead], block.placements, walk.LANES)
        dice, flags = new_dice(block.placements, block.seed), aligned(np.uint8, walk.LANES // 8)
        classes, kept = aligned(np.uint16, batch.totals.size), aligned(np.uint32, 6, walk.LANES)
        recalled = np.empty(walk.LANES, np.uint64)
        lanes = walk.Lanes(*kept, recalled, classes, flags, flags.view(np.int64))  # type: ignore[call-arg]
        ends, left = np.empty(piece, np.uint64), np.empty(piece, np.intp)
        words, times = np.zeros(piece + 1, np.uint64), np.zeros(piece + 1, np.int64)
        slots = np.empty(1 << piece.bit_length(), np.uint32)
        walker = walk.walk_one_hand if self.job.study is ATTACK else walk.walk
        kernel = self._linker.kernel(walker, batch.totals.dtype)
        first, size = start, min(piece, 2**14)
        while first < end:
            of_trial, slots[:] = ends[: min(size, end - first)], 0
            kernel(course, batch, dice, lanes, first, of_trial)
            found, leaving = self._linker.kernel(walk.tally)(of_trial, slots, words, times, left)
            exits, counts = np.divmod(words[:found], 2**walk.EXIT_SHIFT)
            within = exits < walk.LEFT
            rows = [accrued(self.job, self._rows[self._row_of[exits * within]], counts)]
            for some in np.split(left[:leaving], range(HANDED_AT_ONCE, leaving, HANDED_AT_ONCE)):
                places = of_trial[some]
                rows.append(block.rows(first + some, self._boards(exits[places], counts[places])))
            of_trial[left[:leaving]] = np.arange(found, found + leaving)
            each = np.concatenate([times[:found] * within, np.ones(leaving, np.int64)])
            yield Played(np.concatenate(rows), each, of_trial)
            # Those that leave may be slow, and a piece must be short enough to stop after.
            first, size = first + len(of_trial), min(piece, 2**14 * len(of_trial) // (leaving + 1))

    def _boards(self, exits: Words, counts: NDArray[np.uint64]) -> NDArray[np.uint64]:
        if self.chain.recalls:
            return FRESH  # the recalled table is not kept, so they start again
        links = self._exits[exits - walk.LEFT]
        boards = self.chain.boards(self.chain.states["onward"][links, 0])
        add_counts(self.job, boards, counts)
        return as_words(boards)
