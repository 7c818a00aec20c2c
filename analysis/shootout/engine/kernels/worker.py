"""One thread's kernels and scratch space: from a job to its counts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shootout.dice.exact import plain_die, sum_of
from shootout.dice.seating import seats
from shootout.engine.attack import ATTACK
from shootout.engine.job import Job, rolls_of
from shootout.engine.kernels import block, table, tracer
from shootout.engine.kernels.compiling import compiled, compiled_for
from shootout.engine.kernels.dealing import Deal, Throw, aligned, deal_for
from shootout.engine.kernels.tracer import TooManyPaths
from shootout.engine.packing import Arrays, arrays, packed

MOST_PATHS = 1_000_000
MOST_TABLE_PATHS = 20_000
PIECE_S = 0.02
MOST_PIECE_CELLS = 2**18
MOST_TALLIES = 2048

Rows = NDArray[np.int32]
_linking = Lock()
_seats = lru_cache(maxsize=64)(seats)
_packed_once = lru_cache(maxsize=256)(packed)


@dataclass
class Shared:
    """What the workers of one run share. A later run links afresh, and so sees edits."""

    kernels: dict[object, Any] = field(default_factory=dict)
    tallies: dict[object, NDArray[np.uint32]] = field(default_factory=dict)


class Worker:
    def __init__(self, shared: Shared | None = None) -> None:
        shared = shared or Shared()
        self._kernels, self._tallies = shared.kernels, shared.tallies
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

    def solve(self, job: Job) -> NDArray[np.float64]:
        """The exact chance of each bin. Raises TooManyPaths."""
        nodes, rows = self._traced(job, MOST_PATHS)
        chances, terms = np.empty(len(rows)), job.terms[0]
        self._kernel(tracer.weigh)(
            nodes, _totals(terms.numbers, terms.sides), self._reached, chances
        )
        return self._counted(job, rows, chances)

    def simulate(self, job: Job, seed: int, start: int, trials: int) -> Iterator[tuple[int, Any]]:
        """Pieces of the run, each short enough to stop after: its trials, and their counts."""
        counts = self.by_table(job, seed, start, trials)
        if counts is not None:
            yield trials, counts
            return
        for rows in self.by_block(job, seed, start, trials):
            yield len(rows), self._counted(job, rows, np.ones(len(rows), np.int64))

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
            self._kernel(table.follow)(plan, deal, seed, start, trials, self._numbers, tallies)
            if len(self._tallies) >= MOST_TALLIES:
                self._tallies.clear()
            self._tallies[key] = tallies
        times = np.bincount(plan.leaves + 1, tallies, len(rows) + 1)[1:].astype(np.int64)
        return self._counted(job, rows, times)

    def table_for(self, job: Job, trials: int) -> tuple[table.Table, Deal, Rows] | None:
        terms = job.terms[0]
        if job.study != ATTACK or terms.pattern * terms.rounds * terms.volleys > 1:
            return None
        try:
            nodes, rows = self._traced(job, MOST_TABLE_PATHS)
        except TooManyPaths:
            return None
        room = min(max(trials // 8, 1024), 8192)  # a large table pays only for a long run
        whole = self._table
        steps, size = self._kernel(table.lay_out)(nodes, whole, *self._by_node, room)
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
        kernel = self._kernel_for(job, block.run_block, block.SWAPS)
        held = arrays(job, block.LANES)
        deal, dice = block.prepare(job, _seats(rolls_of(job.system)), seed)
        piece, end, columns = 16, start + trials, len(job.measures)
        while start < end:
            rows, began = np.zeros((min(piece, end - start), columns), np.int32), perf_counter()
            kernel(held, deal, dice, start, rows)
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
        kernel = self._kernel_for(job, tracer.trace, tracer.SWAPS)
        paths = kernel(held, self._trace, self._nodes, rows[:most])
        return self._nodes[: 2 * paths - 1], rows[:paths]

    def _counted(self, job: Job, rows: Rows, times: NDArray[Any]) -> NDArray[Any]:
        tops = [measure.top for measure in job.measures]
        counts = np.zeros(sum(tops) + len(tops), times.dtype)
        self._kernel(table.count_rows, times.dtype)(rows, times, np.array(tops), counts)
        return counts

    def _kernel(self, function: Callable[..., Any], layout: object = None) -> Any:
        # A name for each signature: two processes that cache one name can swap their code.
        return self._linked((function, layout), lambda: compiled(function, layout=layout))

    def _kernel_for(self, job: Job, function: Callable[..., Any], dice: dict[Any, Any]) -> Any:
        key = function, job.study, job.system.hooks, job.system.rolls
        return self._linked(key, lambda: compiled_for(job, function, dice))

    def _linked(self, key: object, link: Callable[[], Any]) -> Any:
        with _linking:
            if key not in self._kernels:
                self._kernels[key] = link()
            return self._kernels[key]


@lru_cache(maxsize=256)
def _totals(numbers: tuple[int, ...], sides: tuple[int, ...]) -> NDArray[np.float64]:
    """For each roll, the chance of each total."""
    each = [sum_of(number, plain_die(side)) for number, side in zip(numbers, sides, strict=True)]
    totals = np.zeros((len(each), max(map(len, each))))
    for row, chances in zip(totals, each, strict=True):
        row[: len(chances)] = chances
    return totals
