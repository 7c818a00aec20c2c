"""Exact chances and best play, where a trial has few enough states."""

import weakref
from collections import deque
from collections.abc import Callable, Iterator
from threading import Lock
from typing import Any, ClassVar

import numpy as np

from shootout.errors import InputError
from shootout.runtime.counting import Counts, counted
from shootout.runtime.graph import EXACT, Budget, Graph, TooManyStates, within
from shootout.runtime.job import Job
from shootout.runtime.kernels import values as kernels
from shootout.runtime.kernels.states import FULL
from shootout.runtime.offers import MAX_OPTIONS, Pick
from shootout.runtime.playing import NO_STOP, Simulator, Trials
from shootout.runtime.trial import TOGETHER, Form

# Time first counts for much, which wears away any value that a stalemate would keep up. Then it
# only parts options that are otherwise as good. Each is a tick's fading, and a precision.
STAGES = (1e-4, 1e-7), (1e-9, 1e-12)
MAX_PASSES = 8
GUNFIGHT, WITH_CHOICES = Budget(2**20, 2**26), Budget(2**23, 2**31)
FOLLOWED = Budget(2**18, 0)  # for a simulation, where more would be slower than learning


class Solution(Graph):
    """A graph whose choices have the chances of best play. Raises TooManyStates."""

    def __init__(self, job: Job, budget: Budget, stop: Any = NO_STOP, tells: bool = False) -> None:
        """To be followed with dice, it must be one that `tells` them."""
        self.form = Form(rolls=True, tells_dice=tells, solves=True)
        super().__init__(job, budget, self.form, stop)
        endless = 0.0 if job.trial.is_passive else 0.5  # type: ignore[attr-defined]
        values, floats = np.empty(budget.states), self.frame.view(np.float64)
        arrays = self.frame, self._pauses, self._live, self._graph, values, floats
        answer = kernels.expand_all(self.program, *arrays, stop)
        self.compiled.check(answer)
        if answer == FULL:
            raise TooManyStates
        self.values = values[: len(self.states)]
        self.values[self.states["edges"] > 0] = endless
        scratch = np.zeros((MAX_OPTIONS + 1, 2 * MAX_OPTIONS + 2)), np.zeros(MAX_OPTIONS + 1, int)
        graph = self.states, self.edges, *self._cycles(), self.values
        for fading, precision in STAGES:
            for _ in range(MAX_PASSES):
                if (
                    kernels.sweep(*graph, (endless, fading, precision), scratch, stop)
                    < 2 * precision
                ):
                    break
        if stop[0]:
            raise TooManyStates

    def _cycles(self) -> tuple[Any, Any]:
        """The states, with those that lead round to each other together; and where each such run
        ends. SciPy numbers a run after all that it leads to, which saves passes."""
        from scipy.sparse import csgraph, csr_array

        targets, starts = self.edges["target"].copy(), np.zeros(len(self.states) + 1, np.int32)
        np.cumsum(self.states["edges"], out=starts[1:])
        links = csr_array((np.ones(len(targets)), targets, starts), (len(self.states),) * 2)
        links.sum_duplicates()
        runs = csgraph.connected_components(links, connection="strong")[1]
        return len(runs) - 1 - runs[::-1].argsort(kind="stable"), np.bincount(runs).cumsum()


class BestPlay:
    """The policy of a job that is solved. Raises TooManyStates.

    A solution takes room, so only the latest few are kept, and any other is found again."""

    played, rival_gain = "solved", 0.0
    _latest: ClassVar[deque[Solution]] = deque(maxlen=8)

    def __init__(self, job: Job, stop: Any = NO_STOP) -> None:
        self._job, self._lock = job, Lock()
        self._kept: Callable[[], Solution | None] = lambda: None
        self.solution(stop)

    def solution(self, stop: Any = NO_STOP) -> Solution:
        with self._lock:
            if not (found := self._kept()):
                self._latest.append(found := Solution(self._job, FOLLOWED, stop, tells=True))
                self._kept = weakref.ref(found)
        return found

    def simulator(self, job: Job, seed: int, stop: Any = NO_STOP) -> "Follower":
        return Follower(self.solution(stop), job, seed, stop)


class Follower(Simulator):
    def __init__(self, solution: Solution, job: Job, seed: int, stop: Any) -> None:
        self.form, self._solution = solution.form, solution
        super().__init__(job, seed, stop)
        self._graph = *solution._graph[:3], solution._pauses, solution._live.copy()
        self._path = np.zeros((2**16, 2), np.int64)

    def picks(self, trial: int) -> Iterator[Pick]:
        self.rows(np.array([trial]))
        solution = self._solution
        for number, edge in self._path[: self._path[:, 0].argmin()].tolist():
            state = solution.states[number]
            edges, place = solution.edges[state["first"] :][: state["edges"]], edge - state["first"]
            _, side, columns = state["question"].tolist()
            values = abs(side - solution.values[edges["target"]])
            if state["kind"] != TOGETHER:
                yield Pick(int(place), edges["chance"].tolist(), values.tolist())
                continue
            chances, values = edges["chance"].reshape(-1, columns), values.reshape(-1, columns)
            mine, theirs = chances.sum(axis=1), chances.sum(axis=0)
            if len(mine) > 1:
                yield Pick(int(place // columns), mine.tolist(), (values @ theirs).tolist())
            if len(theirs) > 1:
                yield Pick(int(place % columns), theirs.tolist(), (1 - mine @ values).tolist())

    def _kernel(self, trials: Trials, counts: Any, room: Any) -> tuple[int, int]:
        playing = self._solution.program, self.frame, self._key, trials, counts, room, self._stop
        listed, answer = kernels.follow(*playing, self._graph, self._path)
        if answer == FULL and not self._stop[0]:
            raise InputError("One trial goes on without end. Look for a loop that need never end.")
        return listed, answer


def budget_for(job: Job) -> Budget:
    """Running out is slow. A gunfight all but always does, and a game of choices is worth more."""
    if job.system.guns and not job.trial.is_passive:  # type: ignore[attr-defined]
        return GUNFIGHT
    return WITH_CHOICES if job.wants_policy else EXACT


def solve(job: Job, budget: Budget = EXACT, stop: Any = NO_STOP) -> Counts:
    """The exact chance of each bin. Raises TooManyStates."""

    def attempt(own: Budget) -> Counts:
        graph = (Solution if job.wants_policy else Graph)(job, own, stop=stop)
        _, rows, chances = zip(*graph.endings(), strict=True)
        return counted(np.concatenate(rows), np.concatenate(chances))

    return within(budget, attempt, stop)
