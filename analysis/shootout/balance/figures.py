"""One metric of many cases, and differences between them that allow for their shared dice."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from shootout.results.confidence_sequence import bounded_interval, student_interval
from shootout.results.intervals import LEVEL, ROUNDING, Floats, interval
from shootout.results.metric import Metric, Scale
from shootout.studies.evaluate import Evaluation
from shootout.studies.registry import PlannedCase

DIGITS = 12  # exact chances that agree this far are equal: their paths were summed in other orders
PAIRS_AT_ONCE = 250_000
MOST_PAIRS = 100_000  # in a table of them
MOST_NAMES = 200  # in one cell of a table

Estimate = tuple[Floats, Floats, Floats]  # with its interval
Positions = NDArray[np.int64]  # of cases


def scale_of(plan: PlannedCase, metric: Metric) -> Scale:
    assert plan.job
    return metric.scale(plan.job.measures, plan.columns.get("beat_s", 1.0))


class Figures:
    """Methods take cases' positions, in arrays that broadcast. What is not covered is NaN.

    A mean has Student's interval, or if `cautious` one that assumes nothing of its distribution.
    """

    def __init__(
        self,
        evaluations: Sequence[Evaluation],
        metric: Metric,
        lost: float = 0,
        cautious: bool = False,
    ) -> None:
        self._which, _ = pd.factorize(np.fromiter(map(id, evaluations), np.int64))
        distinct = list({id(each): each for each in evaluations}.values())
        self._is_chance, self._cautious, self._blur = metric.is_chance, cautious, ROUNDING
        self._figures, self._effective = np.full((2, len(distinct)), np.nan)
        self._tallies: dict[int, tuple[Scale, Positions, Floats]] = {}  # of simulated means
        alike: dict[tuple[int, float], int] = {}
        jobs = np.full(len(distinct), -1)
        for index, (plan, counts, trials, job) in enumerate(distinct):
            if counts is None:
                continue
            scale = scale_of(plan, metric)
            scores, times = scale.tally(counts)
            self._figures[index] = scale.unit * np.average(scores, weights=times.astype(float))
            self._effective[index] = effective = plan.columns.get("effective_trials", trials)
            jobs[index] = alike.setdefault((job, scale.unit), len(alike))
            if trials and not metric.is_chance:
                self._tallies[index] = scale, scores, times * (effective / trials)
            if not trials and lost > ROUNDING:  # what was not followed might have had any score
                least, most = scale.span(scores)
                self._blur = max(self._blur, lost * scale.unit * (most - least) + ROUNDING)
        self._trials = np.array([each.trials for each in distinct])
        self.value, self.trials = (
            self._figures.round(DIGITS)[self._which],
            self._trials[self._which],
        )
        self.job, self.covered = jobs[self._which], jobs[self._which] >= 0
        self._bounds: dict[int, tuple[Floats, Floats]] = {}

    def at(self, cases: Any, together: int = 1) -> Estimate:
        """With intervals so wide that any `together` hold at once, however they are correlated."""
        if together not in self._bounds:
            level, exact = 1 - (1 - LEVEL) / together, self.trials == 0
            low, high = np.full((2, len(self._figures)), np.nan)
            if self._is_chance:
                worth = self._effective / np.maximum(self._trials, 1)
                count = np.nan_to_num(np.rint(self._figures * self._trials) * worth)
                low, high = interval(count, np.nan_to_num(self._effective), level)
            for index, (scale, scores, times) in self._tallies.items():
                drawn = self._effective[index] < self._trials[index]
                bounds = bounded_interval if self._cautious and not drawn else student_interval
                ends = bounds(scores, times, *scale.span(scores), level)
                low[index], high[index] = scale.unit * np.array(ends)
            low, high = (np.where(exact, self.value, end[self._which]) for end in (low, high))
            self._bounds[together] = low, high
        low, high = self._bounds[together]
        return self.value[cases], low[cases], high[cases]

    def mean(self, cases: Positions) -> Estimate:
        """Over the last axis."""
        mean, low, high = (x.mean(axis=-1).round(DIGITS) for x in self.at(cases, cases.shape[-1]))
        return mean, low, high

    def minus(self, these: Any, those: Any, together: int = 2) -> Estimate:
        """Cases that the rules cannot tell apart differ by exactly 0, as do exact ones that are
        closer than what was cut off."""
        (a, a_lo, a_hi), (b, b_lo, b_hi) = self.at(these, together), self.at(those, together)
        differ = self.job[these] != self.job[those]
        differ &= (self.trials[these] > 0) | (self.trials[those] > 0) | ~(abs(a - b) <= self._blur)
        return differ * (a - b) + 0.0, differ * (a_lo - b_hi) + 0.0, differ * (a_hi - b_lo) + 0.0

    def order(self, these: Any, those: Any) -> NDArray[np.int8]:
        """1 where these are surely the higher, -1 where surely the lower, and otherwise 0."""
        _, low, high = self.minus(these, those)
        return (low > 0).astype(np.int8) - (high < 0)


def columns(name: str, estimate: Iterable[Any]) -> dict[str, Any]:
    return dict(zip((name, f"{name}_lo", f"{name}_hi"), estimate, strict=True))


def positions(keys: pd.DataFrame, along: str) -> pd.DataFrame:
    """Cases' positions: a row for each value of `along`, a column for each mix of other keys."""
    column = keys.groupby(list(keys.columns.drop(along)), sort=False, dropna=False).ngroup()
    row, names = pd.factorize(keys[along])
    table = np.zeros((len(names), column.max() + 1), int)
    table[row, column] = keys.index
    return pd.DataFrame(table, index=names)


def blocks(table: Positions) -> Iterator[Positions]:
    """Its rows' numbers, so few at a time that they can be paired with every row in little room."""
    step = max(PAIRS_AT_ONCE // table.size, 1)
    return (np.arange(first, len(table))[:step] for first in range(0, len(table), step))


def widest(parts: Sequence[pd.DataFrame], margins: list[str]) -> pd.DataFrame:
    """Pairs by the lesser of their margins, the widest first, as far as a table has room."""
    pairs = pd.concat([part for part in parts if len(part)] or parts[:1])
    order = np.argsort(-pairs[margins].to_numpy(float).min(axis=1), kind="stable")
    return pairs.iloc[order[:MOST_PAIRS]].reset_index(drop=True)


def joined(names: Sequence[str]) -> str:
    more = [f"and {len(names) - MOST_NAMES:,} more"] if len(names) > MOST_NAMES else []
    return "; ".join([*names[:MOST_NAMES], *more])
