"""Plays two cases on the same dice, trial by trial, until their difference is known."""

from collections.abc import Callable, Iterator, Sequence
from math import gcd
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from shootout.balance.figures import scale_of
from shootout.results.confidence_sequence import bounded_interval, student_interval
from shootout.results.metric import Metric
from shootout.runtime import run
from shootout.runtime.counting import Counts
from shootout.runtime.playing import simulator_for
from shootout.studies.case import Stretch
from shootout.studies.question import Run
from shootout.studies.registry import PlannedCase

FIRST_LOOK = 20_000  # trials: enough that the size is worth reading, as well as the sign
CHUNK = 2**16
GRAIN = 1000  # two sides' beats are measured to so many parts of a second

Advance = Callable[[int], object]


class Difference(NamedTuple):
    before: float = np.nan
    after: float = np.nan
    difference: float = np.nan
    difference_lo: float = np.nan
    difference_hi: float = np.nan
    trials: int = 0
    differed: int = 0  # trials that the change altered

    @property
    def verdict(self) -> str:
        if np.isnan(self.difference):
            return "not covered"
        if self.difference_lo > 0 or self.difference_hi < 0:
            return "higher" if self.difference > 0 else "lower"
        return "same" if self.difference_lo == self.difference_hi else "undecided"

    def settled(self, precision: float | None) -> bool:
        if precision is None:
            return self.verdict != "undecided"
        return self.difference_hi - self.difference_lo <= 2 * precision


class Tally:
    """Counts of each score before and after, and of each change in score."""

    def __init__(self, before: PlannedCase, after: PlannedCase, metric: Metric) -> None:
        assert before.job and after.job
        self.jobs = before.job, after.job
        self._scales = [scale_of(plan, metric) for plan in (before, after)]
        units = [round(GRAIN * scale.unit) for scale in self._scales]
        self.unit = (step := gcd(*units)) / GRAIN
        self._steps = [unit // step for unit in units]
        self.counts = [Counts(np.zeros(0, np.int64), np.zeros(0, np.int64))] * 3
        self.alike = before.job.likeness == after.job.likeness and units[0] == units[1]
        self._lock = Lock()

    @property
    def widest(self) -> int:
        """The largest change that an interval allows for."""
        sides = zip(self._scales, self._steps, self.counts, strict=False)
        ends = [step * end for scale, step, each in sides for end in scale.span(each.bins // step)]
        return max(ends) - min(ends)

    def play(self, stop: Any, seed: int, start: int, trials: int) -> Iterator[int]:
        """Count these trials, yielding after each piece of work."""
        sides = []
        for job, scale, step in zip(self.jobs, self._scales, self._steps, strict=True):
            simulator, pieces = simulator_for(job, seed, stop), []
            for first, size in run.pieces(start, trials):
                pieces.append(step * scale.of_rows(simulator.rows(np.arange(first, first + size))))
                yield size
            sides.append(np.concatenate(pieces))
        before, after = sides
        found = [np.unique(each, return_counts=True) for each in (before, after, after - before)]
        with self._lock:
            both = zip(self.counts, found, strict=True)
            self.counts = [counts.plus(Counts(*more)) for counts, more in both]

    def means(self) -> Difference:
        """With no interval."""
        changes, times = self.counts[-1]
        trials, differed = int(times.sum()), int(times[changes != 0].sum())
        before, after, change = (self.unit * (a.astype(float) @ n) / trials for a, n in self.counts)
        return Difference(before, after, change, 0.0, 0.0, trials, differed)

    def difference(self) -> Difference:
        ends = -self.widest, self.widest
        low, high = (0.0, 0.0) if self.alike else bounded_interval(*self.counts[-1], *ends)
        return self.means()._replace(difference_lo=self.unit * low, difference_hi=self.unit * high)


def play_off(tallies: Sequence[Tally], how: Run, precision: float | None, advance: Advance) -> None:
    """Double each pair's trials until it is settled, or has had all that it may."""
    going, done = list(tallies), 0
    while going and done < how.trials:
        look = min(max(2 * done, FIRST_LOOK), how.trials)
        _play([(tally, (done, look - done)) for tally in going], how, advance)
        unsettled = [each for each in going if not each.difference().settled(precision)]
        advance(2 * (len(going) - len(unsettled)) * (how.trials - look))
        going, done = unsettled, look


def play_draws(draws: Sequence[tuple[Tally, Stretch]], how: Run, advance: Advance) -> Difference:
    """For a population. Trials that share characters are not independent, but draws are: so each
    draw's mean change counts as one observation, and the run does not stop early."""
    _play(draws, how, advance)
    found = np.array([tally.means() for tally, _ in draws])
    before, after, change = found[:, :3].mean(axis=0).tolist()
    most = max(tally.widest * tally.unit for tally, _ in draws)
    alike = all(tally.alike for tally, _ in draws)
    ends = (0.0, 0.0) if alike else student_interval(found[:, 2], np.ones(len(draws)), -most, most)
    trials, differed = found[:, -2:].sum(axis=0).astype(int).tolist()
    return Difference(before, after, change, *ends, trials, differed)


def _play(work: Sequence[tuple[Tally, Stretch]], how: Run, advance: Advance) -> None:
    tasks = (
        (tally, start, min(CHUNK, first + trials - start))
        for tally, (first, trials) in work
        for start in range(first, first + trials, CHUNK)
    )

    def play(task: tuple[Tally, int, int], stop: Any) -> Iterator[int]:
        return task[0].play(stop, how.seed, *task[1:])

    run.share_out(tasks, play, how.threads or run.cores(), advance)
