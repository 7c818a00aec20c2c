"""A goal such as 'down<0.2', 'body>0 < 5%' or 'harm=leadchrome', and where a curve meets it."""

import re
from collections.abc import Iterable, Iterator
from math import inf
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.endings import FEW
from shootout.balance.figures import DIGITS
from shootout.catalogue import Spec, checked
from shootout.errors import InputError
from shootout.results.intervals import Floats
from shootout.results.metric import SIGN, TESTS, Metric

FIGURE = ["figure", "figure_lo", "figure_hi"]


def split_goal(goal: object) -> tuple[str, str, str]:
    """Its measure, sign and aim."""
    parts = re.fullmatch(rf"\s*(.*[^<>=\s])\s*({SIGN})=?\s*([^<>=\s][^<>=]*?)\s*", str(goal))
    if not parts:
        raise InputError(
            f"Cannot read the goal {goal!r}. Write it like 'down<0.2', 'body>0 < 5%' or "
            "'harm=leadchrome', in quotes."
        )
    return parts[1], parts[2], parts[3]


class Goal(NamedTuple):
    metric: Metric
    sign: str
    aim: float | None
    rival: str | None  # the system whose own figure is the aim
    within: float

    @classmethod
    def read(cls, goal: object, metric: Metric, within: float, systems: Iterable[str]) -> "Goal":
        _, sign, aim = split_goal(goal)
        per_cent = metric.is_chance and aim.endswith("%")
        most = 100 if per_cent else 1 if metric.is_chance else 1e6
        spec = Spec("The aim", float, 0, most, words=tuple(systems))
        read = checked(spec, aim[:-1] if per_cent else aim, f"goal {goal!r}")
        if isinstance(read, str):
            return cls(metric, sign, None, read, within)
        return cls(metric, sign, read / 100 if per_cent else read, None, within)

    def judged(self, rows: pd.DataFrame, systems: list[str], unfinished: Floats) -> pd.DataFrame:
        """With each row's aim and verdict. The systems of one match-up lie together.

        A value fits only if it would, whichever way its share of `unfinished` fights ended.
        """
        going = np.where(unfinished > FEW, unfinished, 0)
        # A mean can only grow as fights go on.
        down, up = (going, going) if self.metric.is_chance else (0 * going, np.where(going, inf, 0))
        why = rows.pop("not_covered").astype("string")
        aims = np.full((3, len(rows)), self.aim, float)
        if self.rival:
            rivals = rows.index - rows.index % len(systems) + systems.index(self.rival)
            aims = rows.loc[rivals, FIGURE].to_numpy().T
            down, up = down + up[rivals], up + down[rivals]
            why = why.fillna(f"{self.rival}: " + why[rivals].reset_index(drop=True))
        # The least and the most by which the figure may be over the aim
        low, high = (rows[FIGURE[1:]].to_numpy().T - aims[:0:-1]).round(DIGITS)
        low, high = low - down, high + up
        if self.sign == "=":
            surely = (-self.within <= low) & (high <= self.within)
            perhaps = (-self.within <= high) & (low <= self.within)
        else:
            met = TESTS[self.sign](np.array([low, high]), 0)
            surely, perhaps = met.all(axis=0), met.any(axis=0)
        cases = [why.notna().to_numpy(), surely, perhaps]
        verdict = np.select(cases, ["not covered", "fits", "undecided"], "fails")
        return rows.assign(aim=aims[0], verdict=verdict, not_covered=why)


def stretches(curve: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Each run of values that fits or may fit. Failing any, how near the curve comes."""
    verdict, gap = curve["verdict"], (curve["figure"] - curve["aim"]).round(DIGITS)
    hopeful = verdict.isin(["fits", "undecided"])
    if (verdict == "not covered").all():
        yield {"verdict": "not covered", "not_covered": curve["not_covered"].iloc[0]}
    elif hopeful.any():
        for _, run in curve[hopeful].groupby((verdict != verdict.shift()).cumsum()):
            yield _stretch(run["verdict"].iloc[0], run)
    else:
        value, figure, aim = curve.iloc[int(gap.abs().argmin())][["value", "figure", "aim"]]
        yield {"verdict": "nothing fits", "nearest": value, "figure_at_nearest": figure, "aim": aim}
        for step in np.flatnonzero(gap * gap.shift(-1) < 0):
            yield _stretch("steps over the goal", curve.iloc[step : step + 2])


def _stretch(verdict: str, run: pd.DataFrame) -> dict[str, Any]:
    first, last = run.iloc[0], run.iloc[-1]
    return {
        "verdict": verdict,
        "least": first["value"],
        "most": last["value"],
        "figure_at_least": first["figure"],
        "figure_at_most": last["figure"],
        "aim": first["aim"],
    }
