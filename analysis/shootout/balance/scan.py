"""Tries a number at many values. Curves step and turn, so nothing is assumed of their shape."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from shootout.balance.analysis import (
    Analysis,
)
from shootout.balance.figures import Figures, columns
from shootout.balance.goal import Goal
from shootout.catalogue import checked
from shootout.errors import InputError
from shootout.spelling import option_text
from shootout.studies.arguments import several
from shootout.studies.case import Case
from shootout.studies.parameter import DIE_SIZES, Parameter

MAX_WHOLE, POINTS = 201, 61  # in the first scan, of whole numbers and of others
USUAL_TOP, USUAL_DICE = 40, (4, 20)
USUAL_SPANS = {
    "gang": (1, 20),
    "range_m": (1, 1000),
    "target_load_kg": (0, 100),
    "delay_s": (1, 3600),
}


def span_of(parameter: Parameter, cases: Sequence[Case], between: object) -> tuple[float, float]:
    if parameter.is_die and not any(map(parameter.value, cases)):
        raise InputError(f"{parameter.name} has no die to vary. Give two of its values to diff.")
    if between is not None:
        ends = [float(checked(parameter.spec, e, "between")) for e in several(between, "between")]
        if len(ends) != 2 or ends[0] >= ends[1]:
            raise InputError(f"between is {between!r}. Give two numbers, the lesser first.")
        return ends[0], ends[1]
    if parameter.is_die:
        return USUAL_DICE
    now = [value for value in map(parameter.value, cases) if isinstance(value, int | float)]
    is_fact = parameter.of_entry and not parameter.system
    if parameter.is_ballistic and not now:
        raise InputError(f"No weapon here has a {parameter.key}. Name one with ballistics.")
    if is_fact and not min(now, default=0):
        raise InputError(
            f"{parameter.name} has no value to scan around. Give {option_text('between')}."
        )
    if is_fact or (not parameter.option and parameter.spec.type is float and min(now) > 0):
        low, high = min(now) / 4, max(now) * 4
    else:
        usual = -USUAL_TOP, max(USUAL_TOP, 2 * max(now, default=0))
        low, high = USUAL_SPANS.get(parameter.name, usual)
    low, high = (_rounded(parameter, parameter.clipped(end)) for end in (low, high))
    return low, high


def _rounded(parameter: Parameter, value: float) -> float:
    return round(value) if parameter.spec.type is int else float(f"{value:.3g}")


def scanned(
    analysis: Analysis, parameter: Parameter, goal: Goal, low: float, high: float
) -> dict[float, pd.DataFrame]:
    """For each value tried, a row for each case. It closes in wherever a verdict changes."""
    whole = parameter.spec.type is int
    spaced = np.geomspace if not whole and 0 < 10 * low <= high else np.linspace
    inner = spaced(low, high, min(int(high - low) + 1, MAX_WHOLE) if whole else POINTS)
    first = sorted({low, high, *(_rounded(parameter, each) for each in inner)})
    values = [int(each) if whole else each for each in first if low <= each <= high]
    if parameter.is_die:
        values = sorted({int(each) for each in (low, high, *DIE_SIZES) if low <= each <= high})
    points: dict[float, pd.DataFrame] = {}
    while values:
        found = analysis.evaluate(parameter.apply(c, v) for v in values for c in analysis.cases)
        figures = Figures(found, goal.metric, cautious=True)
        rows = pd.DataFrame(columns("figure", figures.at(slice(None)))).assign(
            trials=figures.trials, not_covered=pd.Series([each.plan.not_covered for each in found])
        )
        systems = [system.name for system in analysis.question.systems]
        rows = goal.judged(rows, systems, np.array(analysis.rest_on(found)))
        for value, own in zip(values, np.split(rows.index, len(values)), strict=True):
            points[value] = rows.loc[own].reset_index(drop=True)
        points = dict(sorted(points.items()))
        edges = [
            (a, b)
            for a, b in pairwise(points)
            if b - a > 1e-4 and not parameter.is_die and _apart(points[a], points[b])
        ]
        values = [mid for a, b in edges if a < (mid := _rounded(parameter, (a + b) / 2)) < b]
    return points


def _apart(left: pd.DataFrame, right: pd.DataFrame) -> bool:
    """A narrow match can lie between two points that miss it on opposite sides."""
    crosses = (left["figure"] - left["aim"]) * (right["figure"] - right["aim"]) < 0
    return bool(
        ((left["verdict"] != right["verdict"]) | (crosses & (left["verdict"] == "fails"))).any()
    )
