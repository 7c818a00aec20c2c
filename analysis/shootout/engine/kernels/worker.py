"""One thread's kernels and scratch space: from a job to its counts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shootout.dice.seating import seats
from shootout.engine import tracer
from shootout.engine.attack import ATTACK
from shootout.engine.job import Job, rolls_of
from shootout.engine.kernels import block, chained, table
from shootout.engine.kernels.dealing import Deal, Throw, aligned, deal_for
from shootout.engine.kernels.linker import Linker
from shootout.engine.packing import Arrays, arrays, packed
from shootout.engine.tracer import TooManyPaths

MOST_PATHS = 1_000_000
MOST_TABLE_PATHS = 20_000
PIECE_S = 0.02
MOST_PIECE_CELLS = 2**18
MOST_TALLIES = 2048

Rows = NDArray[np.int32]
_seats = lru_cache(maxsize=64)(seats)
_packed_once = lru_cache(maxsize=256)(packed)


@dataclass
class Shared:
    """What the workers of one run share."""

    kernels: Linker = field(default_factory=Linker)
    tallies: dict[object, NDArray[np.uint32]] = field(default_factory=dict)


class Worker:
    def __init__(self, shared: Shared | None = None) -> None:
        shared = shared or Shared()
        self._linker, self._tallies = shared.kernels, shared.tallies
        self._deals: dict[object, Deal] = {}
        self._scratch: dict[object, tuple[Arrays, Rows]] = {}
        # Memory that is never touched costs nothing, so this can be sized for the worst case.
        nodes = 2 * MOST_PATHS + tracer.MOST_DEPTH
        self._nodes, self._reached = np.empty(nodes, tracer.NODE), np.empty(nodes)
        self._by_node = np.empty((2, 2 * MOST_TABLE_PATHS), np.int32)
        self._numbers = aligned(np.uint16, 2 * table.LANES)
        self._trace = np.zeros(1, tracer.DICE)
        self._table = table.Table(
            np.zeros(table.MOST_THROWS, table.THROW),
            np.zeros(table.MOST_STEPS, table.STEP),
            np.empty(2**20, np.int32),
            np.empty(2**20, np.uint16),
        )

    def solve(self, job: Job, quick: bool = False) -> NDArray[np.float64]:
        """The exact chance of each bin. Raises TooManyPaths."""
        if not single(job):
            try:
                budget = chained.QUICK if quick else chained.EXACT
                return self._counted(job, *chained.solve(job, self._linker, budget))
            except TooManyPaths:
                if job.study != ATTACK or quick:
                    raise
        nodes, rows = self._traced(job, MOST_PATHS)
        totals = tracer.chances_of_totals(job.terms)
        self._linker.kernel(tracer.weigh)(nodes, totals, 0, len(nodes), self._reached)
        return self._counted(job, rows, self._reached[: len(nodes)][nodes["what"] == tracer.LEAF])

    def simulate(self, job: Job, seed: int, start: int, trials: int) -> Iterator[tuple[int, Any]]:
        """Pieces of the run, each short enough to stop after: its trials, and their counts."""
        counts = self.by_table(job, seed, start, trials)
        if counts is not None:
            yield trials, counts
            return
        try:
            walk = chained.Walk(job, self._linker, trials)
        except TooManyPaths:
            for rows in self.by_block(job, seed, start, trials):
                yield len(rows), self._counted(job, rows, np.ones(len(rows), np.int64))
        else:
            yield from self.by_chain(walk, seed, start, trials)

    def by_chain(self, walk, seed, start, trials):
        job = walk.job
        for walked in walk.pieces(seed, start, trials):
            bins = self._counted(job, walked.rows, walked.times)
            self.lost += len(walked.left)
            for first in range(0, len(walked.left), 1024):
                some = walked.left[first : first + 1024]
                boards = walk.boards(walked.ends[walked.of_trial[some]])
                rows = self._played(job, seed, start + some, boards)
                bins += self._counted(job, rows, np.ones(len(rows), np.int64))
            start += len(walked.of_trial)
            yield len(walked.of_trial), bins

    lost = 0

    def _played(self, job, seed, trials, boards=None):
        if self._block is None or self._block[0] != (job, seed):
            held = arrays(job, block.LANES)
            self._block = (job, seed), held, *block.prepare(job, _seats(rolls_of(job.system)), seed)
        _, held, deal, dice = self._block
        rows = np.zeros((len(trials), len(job.measures)), np.int32)
        kernel = self._linker.kernel_for(job, block.run_block, block.SWAPS)
        kernel(held, deal, dice, block.queue_for(held, trials, boards), rows)
        return rows

    _block = None

    def by_table(self, job: Job, seed: int, start: int, trials: int) -> NDArray[np.int64] | None:
        """None if the job has state or too many paths."""
        laid_out = self.table_for(job, trials)
        if laid_out is None:
            return None
        plan, deal, rows = laid_out
        # Cells share dice, so those that sort them alike need roll them only once.
        key = job.system.rolls, job.terms[0][:2], plan.sorting(), seed, start, trials
        if (tallies := self._tallies.get(key)) is None:
            tallies = np.empty(len(plan.leaves), np.uint32)
            self._linker.kernel(table.follow)(
                plan, deal, seed, start, trials, self._numbers, tallies
            )
            if len(self._tallies) >= MOST_TALLIES:
                self._tallies.clear()
            self._tallies[key] = tallies
        times = np.bincount(plan.leaves + 1, tallies, len(rows) + 1)[1:].astype(np.int64)
        return self._counted(job, rows, times)

    def table_for(self, job: Job, trials: int) -> tuple[table.Table, Deal, Rows] | None:
        terms = job.terms[0]
        if not single(job):
            return None
        try:
            nodes, rows = self._traced(job, MOST_TABLE_PATHS)
        except TooManyPaths:
            return None
        room = min(max(trials // 8, 1024), 8192)  # a large table pays only for a long run
        whole = self._table
        steps, size = self._linker.kernel(table.lay_out)(nodes, whole, *self._by_node, room)
        if steps == table.UNFIT:
            return None
        plan = whole._replace(steps=whole.steps[:steps], leaves=whole.leaves[:size])
        keys = (divmod(key, 65_536) for key in whole.throws["key"][plan.steps["throw"]].tolist())
        wanted = tuple(
            Throw(what, nth, terms.numbers[what], terms.sides[what]) for what, nth in keys
        )
        if (key := (job.system.rolls, wanted)) not in self._deals:
            self._deals[key] = deal_for(wanted, _seats(rolls_of(job.system)), table.LANES)
        return plan, self._deals[key], rows

    def by_block(self, job: Job, seed: int, start: int, trials: int) -> Iterator[Rows]:
        """Each trial's row of measures, in pieces."""
        piece, end, columns = 16, start + trials, len(job.measures)
        while start < end:
            began = perf_counter()
            rows = self._played(job, seed, np.arange(start, min(start + piece, end)))
            if perf_counter() - began < PIECE_S:
                piece = min(4 * piece, MOST_PIECE_CELLS // columns)
            start += len(rows)
            yield rows

    def _traced(self, job: Job, most: int) -> tuple[Any, Rows]:
        """The tree and its rows, which last until the next trace."""
        key = job.system.condition, job.system.wound, len(job.measures)
        if key not in self._scratch:
            rows = np.empty((MOST_PATHS, len(job.measures)), np.int32)
            self._scratch[key] = arrays(job, 1), rows
        held, rows = self._scratch[key]
        held = held._replace(cells=packed(job.cells), terms=_packed_once(job.terms))
        kernel = self._linker.kernel_for(job, tracer.trace, tracer.SWAPS)
        paths = kernel(held, self._trace, self._nodes, rows[:most])
        return self._nodes[: 2 * paths - 1], rows[:paths]

    def _counted(self, job: Job, rows: Rows, times: NDArray[Any]) -> NDArray[Any]:
        tops = [measure.top for measure in job.measures]
        counts = np.zeros(sum(tops) + len(tops), times.dtype)
        self._linker.kernel(table.count_rows, times.dtype)(rows, times, np.array(tops), counts)
        return counts


def single(job: Job) -> bool:
    """Is it one projectile at a fresh target?"""
    terms = job.terms[0]
    return job.study == ATTACK and terms.pattern * terms.rounds * terms.volleys == 1
