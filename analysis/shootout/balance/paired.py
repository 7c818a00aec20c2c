"""Plays two jobs on the same dice, trial by trial, until their difference is known."""

from collections.abc import Callable, Iterator, Sequence
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from shootout.balance.betting import anytime_interval
from shootout.balance.gauge import Gauge
from shootout.engine import run
from shootout.engine.job import Job
from shootout.studies.progress import progress
from shootout.studies.question import Question

if TYPE_CHECKING:
    from shootout.engine.kernels.worker import Worker

FIRST_LOOK = 20_000  # trials: enough that the size is worth reading, as well as the sign
CHUNK = 2**16

Pair = tuple[Job, Job]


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

    def __init__(self, pair: Pair, gauge: Gauge) -> None:
        self.pair, self.scales = pair, [gauge.scale(job) for job in pair]
        self.most = max(1, *(int(scale.scores.max()) for scale in self.scales))
        self.scores = np.zeros((2, self.most + 1), np.int64)
        self.changes = np.zeros(2 * self.most + 1, np.int64)  # from -most to most

    def play(self, worker: "Worker", seed: int, start: int, trials: int) -> Iterator[int]:
        """Count these trials, yielding after each piece of work."""
        sides = []
        for job, scale in zip(self.pair, self.scales, strict=True):
            pieces = []
            for rows in worker.rows(job, seed, start, trials):
                pieces.append(scale.of_rows(rows))
                yield len(rows)
            sides.append(np.concatenate(pieces))
        before, after = sides
        self.scores += [np.bincount(side, minlength=self.most + 1) for side in sides]
        self.changes += np.bincount(after - before + self.most, minlength=len(self.changes))

    def difference(self) -> Difference:
        trials = int(self.changes.sum())
        before, after = (self.scores @ np.arange(self.most + 1)).tolist()
        # Switches reach the rules only through the cell, so the system itself need not be equal.
        alike = self.pair[0][1:] == self.pair[1][1:]
        low, high = (0.0, 0.0) if alike else anytime_interval(self.changes, -self.most)
        change = (after - before) / trials
        differed = trials - int(self.changes[self.most])
        return Difference(before / trials, after / trials, change, low, high, trials, differed)


def play_off(
    pairs: Sequence[Pair], gauge: Gauge, question: Question, precision: float | None = None
) -> list[Tally]:
    """Double each pair's trials until it is settled, or has had the question's trials."""
    going = tallies = [Tally(pair, gauge) for pair in pairs]
    done, cap = 0, question.trials
    with progress(2 * len(pairs) * cap, "trials", question.progress) as advance:
        while going and done < cap:
            look = min(max(2 * done, FIRST_LOOK), cap)
            _top_up(going, range(done, look, CHUNK), gauge, question, advance)
            unsettled = [each for each in going if not each.difference().settled(precision)]
            advance(2 * (len(going) - len(unsettled)) * (cap - look))
            going, done = unsettled, look
    return tallies


def _top_up(
    tallies: list[Tally],
    starts: range,
    gauge: Gauge,
    question: Question,
    advance: Callable[[int], object],
) -> None:
    lock = Lock()

    def play(worker: "Worker", task: tuple[Tally, int]) -> Iterator[int]:
        whole, start = task
        part = Tally(whole.pair, gauge)
        yield from part.play(worker, question.seed, start, min(CHUNK, starts.stop - start))
        with lock:
            whole.scores += part.scores
            whole.changes += part.changes

    tasks = ((tally, start) for tally in tallies for start in starts)
    trials = starts.stop - starts.start
    played = [run.Span(job, starts.start, trials) for tally in tallies for job in tally.pair]
    run.share_out(tasks, play, question.threads or run.cores(), advance, played)
