"""Cells' chances, and differences between them that allow for their shared dice."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from shootout.errors import InputError, unknown
from shootout.results.comparison import EVENTS
from shootout.results.intervals import LEVEL, ROUNDING, Floats, interval
from shootout.results.result import Result
from shootout.studies.cells import Cell, cells_frame, counts_frame, distinct_jobs
from shootout.studies.kinds import Kind
from shootout.studies.options import stated
from shootout.studies.provenance import provenance
from shootout.studies.question import Question
from shootout.studies.solving import Solver

TRIALS = 100_000
DIGITS = 12  # exact chances that agree this far are equal: their paths were summed in other orders
OF_THE_ROLL = (
    *("given_hit", "hit_chance", "shooter", "stance", "aim_at", "movement", "light"),
    *("burst", "double_fire", "tracers", "arc_m", "suppress"),
    *("cover", "dodge", "target_speed_mps", "target_load_kg"),
)
Estimate = tuple[Floats, Floats, Floats]  # with its interval


def event_named(measure: object) -> str:
    name = str(measure).strip().lower().removeprefix("p_")
    if name not in EVENTS:
        raise unknown("measure", measure, EVENTS)
    return name


def per_hit(options: Mapping[str, Any], measure: str) -> dict[str, Any]:
    """Two systems' attack rolls are house rules, so leave the roll out unless it is asked about."""
    given = stated(options)
    asked = measure == "hit" or any(name in given for name in OF_THE_ROLL)
    return {"trials": TRIALS, **({} if asked else {"given_hit": True}), **given}


def columns(name: str, estimate: Sequence[Any]) -> dict[str, Any]:
    return dict(zip((name, f"{name}_lo", f"{name}_hi"), estimate, strict=True))


class Chances:
    """Some cells, run. With `exact` None, each is solved if that is cheap, else simulated."""

    def __init__(
        self,
        kind: Kind,
        question: Question,
        axes: Mapping[str, Any],
        cells: Sequence[Cell],
        exact: bool | None,
    ) -> None:
        jobs, self.job = distinct_jobs(cells)
        if not jobs:
            reason = cells[0].columns["not_covered"]
            raise InputError(f"No system covers this: {reason}. Choose other entries or systems.")
        solver = Solver(question, exact)
        solver.add(cell.job for cell in cells)
        self.trials = np.array([*map(solver.trials, jobs), 0])[self.job]
        self.result = Result.of(
            cells_frame(cells, self.trials),
            counts_frame(jobs, [solver.counts[job] for job in jobs], self.job),
            provenance(kind.name, question, jobs, axes) | solver.provenance(),
        )
        self.cells, self.covered = self.result.cells, self.job >= 0
        self.asked = {"trials": question.trials, "exact": exact}

    def of(self, measure: str) -> "Figures":
        if measure in EVENTS:
            chance = self.result.frame[f"p_{measure}"].to_numpy(float)
        else:
            counted = {"win": "result", "survive": "shooter_deaths"}[measure]
            chance = self.result.histogram(counted)[:, 0] / np.maximum(self.trials, 1)
        lost = self.result.provenance.get("cut_off", 0.0)
        return Figures(chance.round(DIGITS), self.trials, self.job, lost)


class Figures:
    """One chance for each cell. Methods take cells' positions, in arrays that broadcast."""

    def __init__(self, p: Floats, trials: Any, job: Any, cut_off: float = 0.0) -> None:
        self.p, self.trials, self.job, self._cut_off = p, trials, job, cut_off
        self._bounds: dict[int, tuple[Floats, Floats]] = {}

    def bounds(self, together: int) -> tuple[Floats, Floats]:
        """So wide that any `together` of them hold at once, however they are correlated."""
        if together not in self._bounds:
            count, exact = np.rint(self.p * self.trials), self.trials == 0
            low, high = interval(count, self.trials, 1 - (1 - LEVEL) / together)
            self._bounds[together] = np.where(exact, self.p, low), np.where(exact, self.p, high)
        return self._bounds[together]

    def at(self, cells: Any, together: int = 1) -> Estimate:
        low, high = self.bounds(together)
        return self.p[cells], low[cells], high[cells]

    def mean(self, cells: Any) -> Estimate:
        """Over the last axis."""
        p, low, high = (
            each.mean(axis=-1).round(DIGITS) for each in self.at(cells, cells.shape[-1])
        )
        return p, low, high

    def minus(self, these: Any, those: Any, together: int = 2) -> Estimate:
        """Cells that the rules cannot tell apart differ by exactly 0, as do exact ones that are
        closer than the chance that was cut off."""
        (a, a_lo, a_hi), (b, b_lo, b_hi) = self.at(these, together), self.at(those, together)
        differ = self.job[these] != self.job[those]
        if self._cut_off:
            exact = (self.trials[these] == 0) & (self.trials[those] == 0)
            differ &= ~(exact & (abs(a - b) <= self._cut_off + ROUNDING))
        return differ * (a - b) + 0.0, differ * (a_lo - b_hi) + 0.0, differ * (a_hi - b_lo) + 0.0

    def order(self, these: Any, those: Any) -> Any:
        """1 where these are surely the higher, -1 where surely the lower, and otherwise 0."""
        _, low, high = self.minus(these, those)
        return (low > 0).astype(int) - (high < 0)


def positions(cells: pd.DataFrame, keys: Sequence[str], along: str) -> pd.DataFrame:
    """Cells' positions: a row for each value of `along`, a column for each mix of other keys."""
    others = [key for key in keys if key != along]
    column = cells.groupby(others, sort=False, dropna=False).ngroup()
    row, names = pd.factorize(cells[along])
    table = np.zeros((len(names), column.max() + 1), int)
    table[row, column] = cells.index
    return pd.DataFrame(table, index=names)
