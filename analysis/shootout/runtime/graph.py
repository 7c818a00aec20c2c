"""The states at which a trial rolls, and the exact chances that flow through them.

Chance is spread from the first state. A state is expanded when chance first reaches it. All the
chance that has the same counters is spread at once, so that the counters are no part of a state.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from shootout.compiler.ir import HEADER
from shootout.compiler.primitives import splitmix
from shootout.runtime.counting import Rows
from shootout.runtime.job import Job
from shootout.runtime.kernels import states as kernels
from shootout.runtime.playing import NO_STOP, Loaded, signed
from shootout.runtime.programs import Compiled, compiled
from shootout.runtime.trial import COUNTERS, ROW_WORD, STEPPING, Form

NEGLIGIBLE = 1e-18  # a chance that is not followed
START = -1  # the kind of the state before the program has begun
OVERFLOWS = sum(1 << kernels.COUNTER_BITS * (n + 1) - 1 for n in range(COUNTERS))

Floats = NDArray[np.float64]
T = TypeVar("T")


class TooManyStates(Exception):
    pass


class Budget(NamedTuple):
    states: int
    pushes: int  # of chance, along an edge


EXACT = Budget(2**22, 2**29)
QUICK = Budget(2**16, 2**22)
FEW_STATES, GROWTH = 2**12, 16  # the room that is tried first, and how it grows


def within(budget: Budget, attempt: Callable[[Budget], T], stop: Any = NO_STOP) -> T:
    """Small graphs are the commonest, and room takes time to clear. Raises TooManyStates."""
    room = FEW_STATES
    while room < budget.states and not stop[0]:
        with suppress(TooManyStates):
            return attempt(budget._replace(states=room))
        room *= GROWTH
    return attempt(budget)


class Ending(NamedTuple):
    counters: int
    rows: Rows
    chances: Floats


@lru_cache(maxsize=256)
def _pauses(program: Compiled) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each pause's state begins with its question and the counters."""
    lists = [
        [],
        *([*range(1, ROW_WORD), *(w for w in each if w >= ROW_WORD)] for each in program.states),
    ]
    pauses, live = np.zeros(len(lists), kernels.PAUSE), np.zeros(sum(map(len, lists)), kernels.LIVE)
    pauses["end"] = np.cumsum([*map(len, lists)])
    pauses["first"][1:] = pauses["end"][:-1]
    live["word"] = [word for each in lists for word in each]
    live["weight"] = [signed(splitmix(place + HEADER) | 1) for place in range(len(live))]
    return pauses, live


class Graph(Loaded):
    def __init__(
        self, job: Job, budget: Budget, form: Form = STEPPING, stop: Any = NO_STOP
    ) -> None:
        super().__init__(job, compiled(job.trial, type(job.plan), form))
        self._pauses, self._live = (each.copy() for each in _pauses(self.compiled))
        room = 1 << (budget.states - 1).bit_length()
        # Memory that is never touched costs nothing.
        self._states = np.empty(budget.states, kernels.STATE)
        self._edges = np.empty(8 * budget.states, kernels.EDGE)
        self._used = np.array([(1, 0, 0, budget.pushes, 0, 0)], kernels.USED)
        keys = np.empty(64 * budget.states + 2**20, np.uint8)
        self._graph = self._states, self._edges, keys, np.zeros(2 * room, np.int32), self._used
        self._queue, self._later, ends = np.empty((3, room), np.int32)
        self._rows, self._chances = np.empty((room, self.columns), np.int64), np.empty(room)
        self.met = np.zeros(room, np.float32)  # by state: how often a trial comes there
        self._flow = self._queue, self._later, ends, self._rows, self._chances, self.met, stop
        self._states[0] = 0, 0, (1, 0, 0), 0, 0, 0, START, 0, 0

    @property
    def states(self) -> NDArray[Any]:
        return self._states[: self._used["states"][0]]

    @property
    def edges(self) -> NDArray[Any]:
        return self._edges[: self._used["edges"][0]]

    @property
    def recalling(self) -> tuple[NDArray[Any], ...]:
        """What a kernel needs, to go on from a state."""
        return self._states, self._pauses, self._live, self._graph[2]

    def endings(self, least: float = NEGLIGIBLE) -> Iterator[Ending]:
        """Raises TooManyStates, as it also does when told to stop."""
        waiting: defaultdict[int, list[tuple[NDArray[Any], Floats]]] = defaultdict(list)
        waiting[0], order = [(np.zeros(1, np.int32), np.ones(1))], [0]
        later, added = self._states["later"], self._states["added"]
        self.met[: len(self.states)] = 0
        while order:
            if (counters := heapq.heappop(order)) & OVERFLOWS:
                raise TooManyStates
            yield self._spread(counters, waiting.pop(counters), least)
            states = self._later[: self._used["later"][0]]
            chances, steps, later[states] = later[states], added[states], 0
            for step in np.unique(steps).tolist():
                if counters + step not in waiting:
                    heapq.heappush(order, counters + step)
                waiting[counters + step].append((states[steps == step], chances[steps == step]))

    def _spread(
        self, counters: int, parts: list[tuple[NDArray[Any], Floats]], least: float
    ) -> Ending:
        """Each part is some distinct states, and the chance at each."""
        pending, queued = self._states["pending"], 0
        for states, chances in parts:
            fresh = states[pending[states] == 0]
            self._queue[queued : (queued := queued + len(fresh))] = fresh
            pending[states] += chances
        self._used["later"] = queued
        arrays = self.frame, self._pauses, self._live, self._graph, self._flow
        answer = kernels.spread(self.program, *arrays, counters, least)
        self.compiled.check(answer)
        if answer == kernels.FULL:
            raise TooManyStates
        ends = self._used["ends"][0]
        return Ending(counters, self._rows[:ends].copy(), self._chances[:ends].copy())
