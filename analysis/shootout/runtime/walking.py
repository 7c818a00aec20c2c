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
from shootout.runtime.playing import Player

TRIALS_A_STATE = 20  # that must pass through it, to repay finding where it leads
MAX_STATES = 2**19
MIN_COVERED = 0.9  # of trials, for a walk to be half as fast again as the rules
MAX_TABLE = 2**14
PIECE = 2**15
# A first try, as for a run this long, shows whether a far longer one is worth trying.
SAMPLE, MIN_SAMPLE_COVERED = 200_000, 0.7


def walk_for(job: Job, trials: int) -> "Walk | None":
    """None if too few of so many trials would stay among the states that are worth finding."""
    states = min(max(trials // TRIALS_A_STATE, 1024), MAX_STATES)
    graph = Graph(job, Budget(states, 64 * states), "telling")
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
        self._limits = tuple(map(np.uint64, (len(graph.edges), graph.headroom(), OVERFLOWS)))

    def counts(self, player: Player, seed: int, start: int, trials: int) -> Counts:
        numbered = (self._goes_on * kernels.GOES_ON).astype(np.uint32)
        tallies = np.zeros(2**16 if self._course else 0, kernels.TALLY)
        room, left = np.zeros((4, kernels.LANES + 16), np.uint32), np.empty(PIECE, np.uint64)
        table = self._questions, self._cuts, int(bool(self._course)), numbered, room, left
        lanes = np.empty(kernels.LANES, kernels.LANE)
        walking = self._course, self._limits, tallies, lanes, room[3]
        strays = [np.zeros(0, np.int64)]
        for first in range(start, start + trials, PIECE):
            key = np.uint64(stream(seed, first))
            if going := kernels.tabulate(key, min(PIECE, start + trials - first), *table):
                strays.append(first + left[: kernels.walk(key, left[:going], *walking)].astype(int))
        found = self._ended(numbered * ~self._goes_on, tallies[tallies["count"] > 0])
        return found.plus(player.counts(np.concatenate(strays))) if any(map(len, strays)) else found

    def _ended(self, numbered: NDArray[np.uint32], tallies: NDArray[Any]) -> Counts:
        times = np.bincount(self._reached, numbered)
        parts = {0: [(np.flatnonzero(times), times[times > 0])]}
        for counters in np.unique(tallies["counters"]).tolist():
            alike = tallies[tallies["counters"] == counters]
            parts.setdefault(counters, []).append((alike["state"], alike["count"]))
        with self._lock:
            endings = [self._graph.spread(*each, 0.0) for each in parts.items()]
        _, rows, counts = zip(*endings, strict=True)
        return counted(np.concatenate(rows), np.concatenate(counts).astype(np.int64))
