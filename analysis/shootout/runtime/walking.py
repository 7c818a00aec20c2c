"""Follows the likelier states of a trial with really rolled dice, and so skips its rules.

It takes the same dice as the rules would, and gives the same counts. Any trial that leaves these
states, or whose counters may have passed a test, is played again by the rules.
"""

from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shootout.compiler.primitives import stream
from shootout.runtime.counting import Counts, counted
from shootout.runtime.courses import Layout
from shootout.runtime.graph import OVERFLOWS, Budget, Graph, TooManyStates
from shootout.runtime.job import Job
from shootout.runtime.kernels import lanes as kernels
from shootout.runtime.playing import Simulator
from shootout.runtime.trial import TELLING

TRIALS_A_STATE = 20  # that must pass through it, to repay finding where it leads
MAX_STATES = 2**19
MIN_COVERED = 0.9  # of trials, for a walk to be half as fast again as the rules
MAX_TABLE = 2**14
PIECE = 2**17
MAX_SHARED, MAX_SHARED_LEFT = 1024, PIECE // 8  # pieces, and the trials that go on in each
# A first try, as for a run this long, shows whether a far longer one is worth trying.
SAMPLE, MIN_SAMPLE_COVERED = 200_000, 0.7

# By table and piece: how many trials ended at each number, and those that go on.
Tabulated = tuple[NDArray[np.uint32], NDArray[np.uint64]]
Shared = dict[object, Tabulated]


def walk_for(job: Job, trials: int) -> "Walk | None":
    """None if too few of so many trials would stay among the states that are worth finding."""
    states = min(max(trials // TRIALS_A_STATE, 1024), MAX_STATES)
    graph = Graph(job, Budget(states, 64 * states), TELLING)
    try:
        if trials > 2 * SAMPLE and _covered(graph, SAMPLE) < MIN_SAMPLE_COVERED:
            return None
        return Walk(graph, trials) if _covered(graph, trials) >= MIN_COVERED else None
    except TooManyStates:
        return None


def _covered(graph: Graph, trials: int) -> float:
    endings = [*graph.endings(TRIALS_A_STATE / trials)]
    headroom = graph.headroom()
    return sum(each.chances.sum() for each in endings if not each.counters + headroom & OVERFLOWS)


class Walk:
    def __init__(self, graph: Graph, trials: int) -> None:
        self._graph, self._lock, layout = graph, Lock(), Layout(graph)
        self._questions, self._cuts, self._reached = layout.table(min(trials // 64, MAX_TABLE))
        self._goes_on = ~layout.has_ended(self._reached)
        self._course = layout.course(self._reached) if self._goes_on.any() else None
        self._likeness = self._questions.tobytes(), self._cuts.tobytes(), self._goes_on.tobytes()
        self._limits = tuple(map(np.uint64, (len(graph.edges), graph.headroom(), OVERFLOWS)))

    def counts(
        self, simulator: Simulator, seed: int, start: int, trials: int, shared: Shared | None = None
    ) -> Counts:
        """Jobs whose tables sort the dice alike roll them only once, if they are given `shared`."""
        numbered, strays = np.zeros(len(self._reached), np.uint32), [np.zeros(0, np.int64)]
        tallies = np.zeros(2**16 if self._course else 0, kernels.TALLY)
        lanes, going = np.empty(kernels.LANES, kernels.LANE), np.empty(kernels.LANES, np.uint32)
        for first in range(start, start + trials, PIECE):
            key, size = np.uint64(stream(seed, first)), min(PIECE, start + trials - first)
            ended, left = self._tabulated(key, size, shared)
            numbered += ended
            if len(left):
                lost = kernels.walk(key, left, self._course, self._limits, tallies, lanes, going)
                strays.append(first + left[:lost].astype(int))
        found = self._ended(numbered, tallies[tallies["count"] > 0])
        return (
            found.plus(simulator.counts(np.concatenate(strays))) if any(map(len, strays)) else found
        )

    def _tabulated(self, key: np.uint64, trials: int, shared: Shared | None) -> Tabulated:
        if shared and (found := shared.get((self._likeness, key, trials))):
            return found[0], found[1].copy()
        numbered = self._goes_on * np.uint32(kernels.GOES_ON)
        room, left = np.zeros((3, kernels.LANES + 16), np.uint32), np.empty(trials, np.uint64)
        table = self._questions, self._cuts, int(bool(self._course))
        left = left[: kernels.tabulate(key, trials, *table, numbered, room, left)]
        numbered *= ~self._goes_on
        if shared is not None and len(shared) < MAX_SHARED and len(left) <= MAX_SHARED_LEFT:
            shared[self._likeness, key, trials] = numbered, left.copy()
        return numbered, left

    def _ended(self, numbered: NDArray[np.uint32], tallies: NDArray[Any]) -> Counts:
        times = np.bincount(self._reached, numbered)
        parts: dict[int, list[Any]] = {0: [(np.flatnonzero(times), times[times > 0])]}
        for counters in np.unique(tallies["counters"]).tolist():
            alike = tallies[tallies["counters"] == counters]
            parts.setdefault(counters, []).append((alike["state"], alike["count"]))
        with self._lock:
            endings = [self._graph.spread(*each, 0.0) for each in parts.items()]
        _, rows, counts = zip(*endings, strict=True)
        return counted(np.concatenate(rows), np.concatenate(counts).astype(np.int64))
