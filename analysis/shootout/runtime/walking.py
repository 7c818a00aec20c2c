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
from shootout.runtime.graph import Budget, Graph, TooManyStates, within
from shootout.runtime.job import Job
from shootout.runtime.kernels import courses, lanes
from shootout.runtime.kernels.courses import COUNT_BITS, FIRST, MAX_COUNT, STATE_BITS, STATE_MASK
from shootout.runtime.kernels.states import COUNTER_BITS, COUNTER_MASK
from shootout.runtime.playing import Simulator
from shootout.runtime.trial import COUNTERS, TELLING, TEST

TRIALS_A_STATE = 20  # that must pass through it, to repay finding where it leads
MIN_COVERED = 0.9  # of trials, for a walk to be half as fast again as the rules
MAX_ENTRIES = 2**22
PIECE = 2**18
MAX_SHARED, MAX_SHARED_LEFT = 512, PIECE // 8  # pieces, and the trials that go on in each
# A first try, as for a run this long, shows whether a far longer one is worth trying.
SAMPLE, MIN_SAMPLE_COVERED = 200_000, 0.7

# By first stage and piece: how many trials ended at each number, and those that go on.
Tabulated = tuple[NDArray[np.uint32], NDArray[np.int64]]
Shared = dict[object, Tabulated]


def walk_for(job: Job, trials: int) -> "Walk | None":
    """None if too few of so many trials would stay among the states that are worth finding."""
    states = min(trials // TRIALS_A_STATE, 2**STATE_BITS)

    def attempt(budget: Budget) -> Walk | None:
        covered = _covered(graph := Graph(job, budget, TELLING), min(trials, SAMPLE))
        if MIN_SAMPLE_COVERED <= covered < 1 - TRIALS_A_STATE / SAMPLE and trials > SAMPLE:
            covered = _covered(graph, trials)
        return Walk(graph, trials) if covered >= MIN_COVERED else None

    try:
        return within(Budget(states, 64 * states), attempt)
    except TooManyStates:
        return None


def _covered(graph: Graph, trials: int) -> float:
    endings, limits = [*graph.endings(TRIALS_A_STATE / trials)], [*enumerate(_limits(graph))]
    return sum(
        each.chances.sum()
        for each in endings
        if all(each.counters >> COUNTER_BITS * n & COUNTER_MASK < limit for n, limit in limits)
    )


def _limits(graph: Graph) -> list[int]:
    """By counter, the least that may pass a test."""
    limits = [MAX_COUNT] * COUNTERS
    for counter, least, _ in graph.states["question"][graph.states["kind"] == TEST].tolist():
        limits[counter] = max(min(limits[counter], least), 0)
    return limits


class Walk:
    def __init__(self, graph: Graph, trials: int) -> None:
        """Raises TooManyStates."""
        self._graph, self._lock = graph, Lock()
        stages = np.zeros(courses.MAX_STAGES, courses.STAGE)
        questions = np.empty(courses.MAX_QUESTIONS, courses.QUESTION)
        table = np.empty(min(trials // 16 + 64 * len(graph.edges), MAX_ENTRIES), np.int64)
        marked = graph.states, graph.edges, np.empty(len(graph.states), courses.MARK)
        course = stages, questions, table
        if not courses.lay_out(marked, graph.met, trials, course, np.empty(len(table))):
            raise TooManyStates
        self._course = stages[: np.flatnonzero(stages["width"])[-1] + 1], questions, table
        self._headroom = sum(
            MAX_COUNT - limit << STATE_BITS + COUNT_BITS * counter
            for counter, limit in enumerate(_limits(graph))
        )
        self._first = questions[: stages["end"][FIRST]]
        self._spots, onward = np.divmod(table[: stages["width"][FIRST]], courses.MAX_STAGES)
        self._goes_on = (onward > 0) | (self._spots & STATE_MASK == courses.LOST)
        self._goes_on |= self._spots + self._headroom & courses.OVERFLOWS > 0
        asked = (
            (*each.item()[:4], each["cuts"][: each["classes"]].tobytes()) for each in self._first
        )
        self._likeness = *asked, self._goes_on.tobytes()

    def counts(
        self, simulator: Simulator, seed: int, start: int, trials: int, shared: Shared | None = None
    ) -> Counts:
        """Jobs whose first stages sort the dice alike roll it only once, if given `shared`."""
        numbered, strays = np.zeros(len(self._spots), np.int64), [np.zeros(0, np.int64)]
        tallies, slots = np.empty(2**15, lanes.TALLY), np.zeros(2**lanes.SLOT_BITS, np.uint16)
        tallies[0], stages, size = 0, len(self._course[0]), lanes.AT_ONCE
        room = np.empty(size, np.uint64), np.empty(size, np.uint32), np.empty((2, size), np.int32)
        lined = np.empty(stages * lanes.QUEUE, np.int64), np.empty(stages, np.uint64)
        for first in range(start, start + trials, PIECE):
            key, size = np.uint64(stream(seed, first)), min(PIECE, start + trials - first)
            ended, left = self._tabulated(key, size, room, shared)
            numbered += ended
            lost = lanes.walk(
                key, left, self._course, self._headroom, (tallies, slots), room, lined
            )
            strays.append(first + left[:lost])
        walked = tallies[1 : tallies["count"][0] + 1]
        found = self._ended(
            np.concatenate([self._spots[numbered > 0], walked["spot"]]),
            np.concatenate([numbered[numbered > 0], walked["count"]]),
        )
        return (
            found.plus(simulator.counts(np.concatenate(strays))) if any(map(len, strays)) else found
        )

    def _tabulated(
        self, key: np.uint64, trials: int, room: Any, shared: Shared | None
    ) -> Tabulated:
        if shared and (found := shared.get((self._likeness, key, trials))):
            return found[0], found[1].copy()
        numbered, left = self._goes_on * np.uint32(lanes.GOES_ON), np.empty(trials, np.int64)
        left = left[: lanes.tabulate(key, trials, self._first, numbered, room, left)]
        numbered *= ~self._goes_on
        if shared is not None and len(shared) < MAX_SHARED and len(left) <= MAX_SHARED_LEFT:
            shared[self._likeness, key, trials] = numbered, left.copy()
        return numbered, left

    def _ended(self, spots: NDArray[np.int64], counts: NDArray[np.int64]) -> Counts:
        graph, (spots, counts) = self._graph, Counts.of(spots, counts)
        rows = np.empty((len(spots), graph.columns), np.int64)
        with self._lock:
            lanes.rows_at(graph.program, graph.frame, graph.recalling, spots, rows)
        return counted(rows, counts)
