"""One metric of many cases, and the difference between any two of them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import stdtrit

from shootout.balance.endings import scale_of
from shootout.balance.training import BATCHES, TRAININGS
from shootout.combat.duel import SCORES
from shootout.game.preparing import Measure
from shootout.results.confidence_sequence import bounded_interval, student_interval
from shootout.results.intervals import LEVEL, ROUNDING, Floats, interval
from shootout.results.metric import Metric, Scale
from shootout.studies.evaluate import Evaluation

DIGITS = 12  # exact chances that agree this far are equal: their paths were summed in other orders
PAIRS_AT_ONCE = 250_000
MAX_PAIRS = 100_000  # in a table of them
MAX_NAMES = 200  # in one cell of a table

Estimate = tuple[Floats, Floats, Floats]  # with its interval
Positions = NDArray[np.int64]  # of cases


class Score(Metric):
    """The first side's chance to win, with a draw as half."""

    def scale(self, measures: Sequence[Measure], beat_s: float = 1.0) -> Scale:
        column = [measure.name for measure in measures].index(self.measure)
        return Scale(column, np.array(SCORES).take, max(SCORES), 1 / max(SCORES))


SCORE = Score("win", "result")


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
        self._strays = np.zeros((len(distinct), BATCHES))  # what each batch adds to a figure
        self._one_trial = np.zeros(len(distinct))  # the most that one is seen to move it
        self._is_learned = np.zeros(len(distinct), bool)
        alike: dict[tuple[int, float], int] = {}
        jobs = np.full(len(distinct), -1)
        for index, (plan, counts, trials, job, batches) in enumerate(distinct):
            if counts is None or plan.job is None:
                continue
            scale = scale_of(plan, metric)
            scores, times = scale.tally(counts)
            mean = np.average(scores, weights=times.astype(float))
            self._figures[index] = scale.unit * mean
            self._effective[index] = effective = plan.columns.get("effective_trials", trials)
            jobs[index] = alike.setdefault((job, scale.unit), len(alike))
            if trials:
                strays = [(each - mean) @ n for each, n in map(scale.tally, batches)]
                self._strays[index, : len(strays)] = scale.unit * np.array(strays) / trials
                self._one_trial[index] = scale.unit * max(int(np.ptp(scores)), 1) / effective
                self._is_learned[index] = getattr(plan.job.policy, "played", "") == "learned"
                if not metric.is_chance:
                    self._tallies[index] = scale, scores, times * (effective / trials)
            elif lost > ROUNDING:  # what was not followed might have had any score
                least, most = scale.span(scores)
                self._blur = max(self._blur, lost * scale.unit * (most - least) + ROUNDING)
        self._trials = np.array([each.trials for each in distinct])
        self.value = self._figures.round(DIGITS)[self._which]
        self.trials, self.job = self._trials[self._which], jobs[self._which]
        self.covered = self.job >= 0
        self._bounds: dict[int, tuple[Floats, Floats]] = {}

    def at(self, cases: Any, together: int = 1) -> Estimate:
        """With intervals so wide that any `together` hold at once, however they are correlated."""
        if together not in self._bounds:
            self._bounds[together] = self._intervals(1 - (1 - LEVEL) / together)
        low, high = self._bounds[together]
        return self.value[cases], low[cases], high[cases]

    def _intervals(self, level: float) -> tuple[Floats, Floats]:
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
        luck = self._is_learned * _student(self._strays, TRAININGS, level)
        low, high = np.minimum(low, self._figures - luck), np.maximum(high, self._figures + luck)
        both = np.clip([low, high], 0, 1) if self._is_chance else np.array([low, high])
        low, high = np.where(self.trials == 0, self.value, both[:, self._which])
        return low, high

    def mean(self, cases: Positions) -> Estimate:
        """Over the last axis."""
        mean, low, high = (x.mean(axis=-1).round(DIGITS) for x in self.at(cases, cases.shape[-1]))
        return mean, low, high

    def minus(self, these: Any, those: Any, together: int = 1) -> Estimate:
        """Its margin comes from how the difference varies between batches, so luck that both had
        drops out. It also allows for a change so rare that no batch met it.

        Cases that the rules cannot tell apart differ by exactly 0, as do exact ones that are
        closer than what was cut off."""
        these, those = np.broadcast_arrays(these, those)
        change, margin = self.value[these] - self.value[those], np.zeros(these.shape)
        is_rolled = (self.trials[these] > 0) | (self.trials[those] > 0)
        a, b = self._which[these[is_rolled]], self._which[those[is_rolled]]
        strays, level = self._strays[a] - self._strays[b], 1 - (1 - LEVEL) / together
        unmet = np.log(2 / (1 - level)) * np.maximum(self._one_trial[a], self._one_trial[b])
        training = (self._is_learned[a] | self._is_learned[b]) * _student(strays, TRAININGS, level)
        margin[is_rolled] = np.maximum(_student(strays, BATCHES, level), training) + unmet
        differ = (self.job[these] != self.job[those]) & (is_rolled | ~(abs(change) <= self._blur))
        change, margin = differ * change + 0.0, differ * margin
        return change, change - margin, change + margin

    def order(self, these: Any, those: Any) -> NDArray[np.int8]:
        """1 where these are surely the higher, -1 where surely the lower, and otherwise 0."""
        _, low, high = self.minus(these, those)
        return (low > 0).astype(np.int8) - (high < 0)


def _student(strays: Floats, groups: int, level: float) -> Floats:
    """The margin of a figure whose batches make so many independent groups."""
    sums = strays.reshape(len(strays), groups, BATCHES // groups).sum(axis=2)
    error = np.sqrt((sums**2).sum(axis=1) * groups / (groups - 1))
    return np.asarray(stdtrit(groups - 1, (1 + level) / 2) * error)


def columns(name: str, estimate: Iterable[Any]) -> dict[str, Any]:
    return dict(zip((name, f"{name}_lo", f"{name}_hi"), estimate, strict=True))


def surely_not_0(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    return frame[(frame[f"{name}_lo"].astype(float) > 0) | (frame[f"{name}_hi"].astype(float) < 0)]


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
    return pairs.iloc[order[:MAX_PAIRS]].reset_index(drop=True)


def joined(names: Sequence[str]) -> str:
    more = [f"and {len(names) - MAX_NAMES:,} more"] if len(names) > MAX_NAMES else []
    return "; ".join([*names[:MAX_NAMES], *more])
