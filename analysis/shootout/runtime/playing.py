"""Plays trials one by one, on their compiled rules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from shootout.compiler.packing import packed
from shootout.compiler.primitives import WRAP, stream
from shootout.runtime.counting import COLUMN, Counts, Rows
from shootout.runtime.job import Job
from shootout.runtime.programs import Compiled, compiled, tailored
from shootout.runtime.trial import STRAIGHT

Trials = NDArray[np.int64]

USUAL_BINS = 2**14  # that are counted in place, shared among the columns
MAX_LISTED = 2**19
NO_STOP = np.zeros(1, np.int64)


def signed(word: int) -> int:
    return (word + WRAP // 2) % WRAP - WRAP // 2


class Loaded:
    """A job's program and data, ready to be called. It serves one thread."""

    def __init__(self, job: Job, found: Compiled) -> None:
        self.compiled = found
        self._data, self.columns, self.frame = packed(job.plan), job.columns, found.frame()
        self._machine = found.machine
        self.program = self._machine.address, self._data.address, found.constants.address


class Simulator(Loaded):
    form = STRAIGHT

    def __init__(
        self, job: Job, seed: int, stop: Any = NO_STOP, checks_all: bool = False, long: bool = False
    ) -> None:
        """A `long` run repays compiling the rules again, for its job alone."""
        usual = compiled(job.trial, type(job.plan), self.form, checks_all)
        super().__init__(job, tailored(job.trial, job.plan) if long else usual)
        self._key, self._stop = signed(stream(seed, 0)), stop

    def counts(self, trials: Trials) -> Counts:
        width = max(USUAL_BINS // self.columns, 128) | 8  # no power of two, for the caches' sake
        counts = np.zeros((self.columns, width), np.int64)
        others = self._play(trials, counts)
        places = np.flatnonzero(counts)
        usual = Counts(places // width * COLUMN + places % width, counts.ravel()[places])
        return usual.plus(Counts(*np.unique(others, return_counts=True))) if len(others) else usual

    def rows(self, trials: Trials) -> Rows:
        bins = self._play(trials, np.zeros((self.columns, 0), np.int64))
        return bins.astype(np.int32).astype(np.int64).reshape(-1, self.columns)

    def _play(self, trials: Trials, counts: NDArray[np.int64]) -> NDArray[np.int64]:
        found, step = [], MAX_LISTED // self.columns
        room = np.empty(min(len(trials), step) * self.columns, np.int64)
        for first in range(0, max(len(trials), 1), step):
            some = trials[first : first + step]
            listed, answer = self._kernel(some, counts, room)
            self.compiled.check(answer)
            found.append(room[:listed].copy())
        return np.concatenate(found)

    def _kernel(self, trials: Trials, counts: Any, room: Any) -> tuple[int, int]:
        from shootout.runtime.kernels.trials import play_trials

        return play_trials(self.program, self.frame, self._key, trials, counts, room, self._stop)


def simulator_for(job: Job, seed: int, stop: Any = NO_STOP, long: bool = False) -> Simulator:
    return (
        job.policy.simulator(job, seed, stop)
        if job.policy
        else Simulator(job, seed, stop, long=long)
    )
