"""Medians, percentiles and means of a counted measure, each with its interval."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import bdtrik, ndtri

from shootout.results.intervals import LEVEL, MAX_CUT_OFF, Floats
from shootout.results.tables import plus_minus

TAIL = (1 - LEVEL) / 2


def percentile(
    name: str, rows: pd.DataFrame, trials: Floats, share: float, worth: Floats | float = 1.0
) -> dict[str, Floats]:
    """Over all `trials`, those missing from `rows` ranking last. It is NaN if it falls among them.

    The interval lies between two order statistics, so it assumes nothing of the distribution.
    """
    at = _ranking(rows)
    sizes, size_of = np.unique(np.maximum(np.rint(trials * worth), 1), return_inverse=True)
    lower, upper = (np.ceil(bdtrik(tail, sizes, share))[size_of] for tail in (TAIL, 1 - TAIL))
    low = at(lower / worth)
    low = np.where(lower < 1, np.minimum(low, 0), low)  # too few trials to rule out anything less
    high = at((upper + 1) / worth)
    return {name: at(np.ceil(share * trials)), f"{name}_lo": low, f"{name}_hi": high}


def exact_percentile(name: str, rows: pd.DataFrame, cells: int, share: float) -> dict[str, Floats]:
    """The same, where `rows` hold chances. A true half can sum to a hair less, and still counts."""
    return _certain(name, _ranking(rows)(np.full(cells, share - MAX_CUT_OFF)))


def mean(
    name: str, rows: pd.DataFrame, cells: int, worth: Floats | float = 1.0
) -> dict[str, Floats]:
    """Over `rows` alone. The interval is the normal approximation."""
    value, count = rows["value"].to_numpy(float), rows["count"].to_numpy(float)
    n, total, squares = (np.bincount(rows["cell"], count * value**k, cells) for k in range(3))
    with np.errstate(invalid="ignore", divide="ignore"):
        middle = total / n
        margin = -ndtri(TAIL) * np.sqrt(np.maximum(squares / n - middle**2, 0) / (n - 1) / worth)
    floor = np.where(np.bincount(rows["cell"], value < 0, cells), -np.inf, 0)
    return {
        name: middle,
        f"{name}_lo": np.maximum(middle - margin, floor),
        f"{name}_hi": middle + margin,
    }


def exact_mean(name: str, rows: pd.DataFrame, cells: int) -> dict[str, Floats]:
    return _certain(name, mean(name, rows, cells)[name])


def _ranking(rows: pd.DataFrame) -> Callable[[Floats], Floats]:
    """From a rank in each cell to the first value by which its counts reach that."""
    reached = rows.groupby("cell")["count"].cumsum().to_numpy()

    def at(rank: Floats) -> Floats:
        first = rows[reached >= rank[rows["cell"]]].groupby("cell")["value"].first()
        return first.reindex(range(len(rank))).to_numpy(float)

    return at


def _certain(name: str, figure: Floats) -> dict[str, Floats]:
    return {name + end: figure for end in ("", "_lo", "_hi")}


def percentiles(frame: pd.DataFrame, name: str, beyond: str = "never") -> list[str]:
    """As text, with the interval where it is wider than the figure."""

    def text(value: float) -> str:
        return beyond if np.isnan(value) else f"{value:g}"

    columns = (map(text, frame[name + end]) for end in ("", "_lo", "_hi"))
    return [
        "" if lacking else middle if low == high else f"{middle} ({low}-{high})"
        for middle, low, high, lacking in zip(*columns, frame["not_covered"].notna(), strict=True)
    ]


def means(frame: pd.DataFrame, name: str) -> list[str]:
    def text(middle: float, margin: float) -> str:
        if margin > 0:
            return plus_minus(middle, margin)
        return "" if np.isnan(middle) else f"{middle:{'.4g' if abs(middle) < 1000 else '.0f'}}"

    return list(map(text, frame[name], frame[f"{name}_hi"] - frame[name]))
