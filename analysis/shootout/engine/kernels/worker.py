"""One thread's kernels and scratch space: from a job to its counts."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from shootout.engine import tracer, uncompiled
from shootout.engine.array_types import Records
from shootout.engine.attack import ATTACK, is_single
from shootout.engine.counting import Counts, Rows
from shootout.engine.job import Job, placements_of
from shootout.engine.kernels import block, table
from shootout.engine.kernels.block import Block, Played
from shootout.engine.kernels.block_dice import Batch, Throw, aligned, batch_for
from shootout.engine.kernels.chain import exact, moves
from shootout.engine.kernels.chain.growing import Budget, Chain
from shootout.engine.kernels.chain.playing import Walk
from shootout.engine.kernels.compiling import Ruled
from shootout.engine.kernels.linker import Linker
from shootout.engine.packing import Arrays, arrays, packed
from shootout.engine.tracer import TooManyPaths

MOST_PATHS = 1_000_000
MOST_TABLE_PATHS = 20_000
MOST_TALLIES = 2048

_packed_once = lru_cache(maxsize=256)(packed)

# The kernels that are compiled for each system's rules.
KERNELS: dict[str, Callable[[Job, Linker], Ruled]] = {
    "block": block.kernel_for,
    "chain": lambda job, linker: linker.kernel_for(job, moves.trace_moves, moves.SWAPS),
    "tree": lambda job, linker: linker.kernel_for(job, tracer.trace, tracer.SWAPS),
}


class Shared:
    """What the workers of one run share."""

    def __init__(self, chained: Mapping[Job, int] = {}, plain: bool = False, threads: int = 1):
        """`chained` gives the trials of each job that is to be walked as a chain. If `plain`,
        single attacks are traced uncompiled."""
        self.linker, self.chained = Linker(), chained
        self.plain = cache(uncompiled.traced) if plain else None
        self.tallies: dict[object, NDArray[np.uint32]] = {}
        self._walk = lru_cache(max(threads, 2))(self._new_walk)
        self._locks = {job: Lock() for job in chained}

    def walk(self, job: Job) -> Walk | None:
        """None if the job is better off with the block kernel. The latest few are kept."""
        if not self.chained or job not in self.chained:
            return None
        with self._locks[job]:
            return self._walk(job)

    def _new_walk(self, job: Job) -> Walk | None:
        with suppress(TooManyPaths):
            return Walk(job, self.linker, self.chained[job])
        return None


class Worker:
    def __init__(self, shared: Shared | None = None) -> None:
        self._shared = shared or Shared()
        self._linker, self._tallies = self._shared.linker, self._shared.tallies
        self._batches: dict[object, Batch] = {}
        self._scratch: dict[object, tuple[Arrays, Rows]] = {}
        # Memory that is never touched costs nothing, so this can be sized for the worst case.
        nodes = 2 * MOST_PATHS + tracer.MOST_DEPTH
        self._nodes, self._reached = np.empty(nodes, tracer.NODE), np.empty(nodes)
        self._by_node = np.empty((2, 2 * MOST_TABLE_PATHS), np.int32)
        self._numbers = aligned(np.uint16, 2 * table.LANES)
        self._trace = np.zeros(1, tracer.DICE)
        self._table = table.Lookup(
            np.zeros(table.MOST_THROWS, table.THROW),
            np.zeros(table.MOST_STEPS, table.STEP),
            np.empty(2**20, np.int32),
            np.empty(2**20, np.uint16),
        )

    def solve(self, job: Job, quick: bool = False) -> Counts:
        """The exact chance of each bin. Raises TooManyPaths."""
        if not is_single(job):
            budget = exact.QUICK if quick else exact.EXACT
            try:
                return self._linker.counted(job, *exact.solve(job, self._linker, budget))
            except tracer.ThrownEarlier:
                if job.study is not ATTACK:
                    raise
        nodes, rows = self._traced(job, MOST_PATHS)
        totals, reached = tracer.chances_of_totals(job.terms), self._reached[: len(nodes)]
        self._linker.kernel(tracer.weigh)(nodes, totals, 0, len(nodes), reached)
        return self._linker.counted(job, rows, reached[nodes["what"] == tracer.LEAF])

    def simulate(
        self, job: Job, seed: int, start: int, trials: int
    ) -> Iterator[tuple[int, Counts]]:
        """Pieces of the run, each short enough to stop after: its trials, and their counts."""
        counts = self.by_table(job, seed, start, trials)
        if counts is not None:
            yield trials, counts
            return
        for rows, times, _ in self.play(job, seed, start, trials):
            yield int(times.sum()), self._linker.counted(job, rows, times)

    def rows(self, job: Job, seed: int, start: int, trials: int) -> Iterator[Rows]:
        """Each trial's row of measures, in pieces."""
        return (rows[of_trial] for rows, _, of_trial in self.play(job, seed, start, trials))

    def play(self, job: Job, seed: int, start: int, trials: int) -> Iterator[Played]:
        walk, lanes = self._shared.walk(job), Block(job, self._linker, seed)
        return walk.play(lanes, start, trials) if walk else lanes.play(start, trials)

    def rehearse(self, job: Job, kernel: str) -> None:
        """Have one of `KERNELS` compiled for the job's rules."""
        if kernel == "block":
            Block(job, self._linker, 0).rows(np.arange(0))
        elif kernel == "chain":
            Chain(job, self._linker, Budget(16, 16), exact=True)
        else:
            self._traced(job, 1)

    def by_table(self, job: Job, seed: int, start: int, trials: int) -> Counts | None:
        """None if the job has state or too many paths."""
        laid_out = self.table_for(job, trials)
        if laid_out is None:
            return None
        plan, batch, rows = laid_out
        # Cells share dice, so those that sort them alike need roll them only once.
        key = job.system.rolls, job.terms[0][:2], plan.sorting(), seed, start, trials
        if (tallies := self._tallies.get(key)) is None:
            tallies = np.empty(len(plan.leaves), np.uint32)
            follow = self._linker.kernel(table.follow, batch.totals.dtype)
            follow(plan, batch, seed, start, trials, self._numbers, tallies)
            if len(self._tallies) >= MOST_TALLIES:
                self._tallies.clear()
            self._tallies[key] = tallies
        times = np.bincount(plan.leaves + 1, tallies, len(rows) + 1)[1:].astype(np.int64)
        return self._linker.counted(job, rows, times)

    def table_for(self, job: Job, trials: int) -> tuple[table.Lookup, Batch, Rows] | None:
        terms = job.terms[0]
        if not is_single(job):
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
        if (key := (job.system.rolls, wanted)) not in self._batches:
            self._batches[key] = batch_for(wanted, placements_of(job.system), table.LANES)
        return plan, self._batches[key], rows

    def _traced(self, job: Job, most: int) -> tuple[Records, Rows]:
        """The tree and its rows, which last until the next trace."""
        if self._shared.plain:
            with suppress(TooManyPaths):
                return self._shared.plain(job)
        key = job.system.condition, job.system.wound, len(job.measures)
        if key not in self._scratch:
            rows = np.empty((MOST_PATHS, len(job.measures)), np.int32)
            self._scratch[key] = arrays(job, 1), rows
        held, rows = self._scratch[key]
        held = held._replace(cells=packed(job.cells), terms=_packed_once(job.terms))
        kernel = KERNELS["tree"](job, self._linker)
        paths = kernel(held, self._trace, self._nodes, rows[:most])
        return self._nodes[: 2 * paths - 1], rows[:paths]
