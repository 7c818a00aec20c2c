"""An interval for a bounded mean that holds however often it is looked at.

To test "the mean is m", stake a fixed part of a purse on each trial at odds that are fair if it
is. By Ville's inequality a fair purse ever grows k-fold with a chance of at most 1 / k, so an m
whose purse has done so is ruled out for good. No variance is estimated, so the interval is still
right when every trial gives the same value.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import stdtrit

from shootout.results.intervals import LEVEL

# The best stake depends on the spread and the trials, so the purse is split among these.
STAKES = 0.9 / 2.0 ** np.arange(14)[:, None]
FEWEST_UNUSUAL = 10


def bounded_interval(
    values: NDArray[Any], times: NDArray[Any], least: float, most: float, level: float = LEVEL
) -> tuple[float, float]:
    """For values that came up so many `times`, and could have been from `least` to `most`."""
    tail = (1 - level) / 2
    low, high = (_lower_bound(above, times, tail) for above in (values - least, most - values))
    return least + low, most - high


def student_interval(
    values: NDArray[Any], times: NDArray[Any], least: float, most: float, level: float = LEVEL
) -> tuple[float, float]:
    """For a run of fixed length. A bet allows for the whole range, and is wide if that is long or
    the values are few. So it is used only where nearly all are alike, and show no spread."""
    count, (_, which) = times.sum(), np.unique(values, return_inverse=True)
    if count - np.bincount(which, times).max() < FEWEST_UNUSUAL:
        return bounded_interval(values, times, least, most, level)
    mean = values @ times / count
    error = np.sqrt((values - mean) ** 2 @ times / (count - 1) / count)
    margin = stdtrit(count - 1, (1 + level) / 2) * error
    return float(max(mean - margin, least)), float(min(mean + margin, most))


def _lower_bound(values: NDArray[Any], times: NDArray[Any], tail: float) -> float:
    def surplus(mean: float) -> float:
        purses = (np.log1p(STAKES * (values / mean - 1)) * times).sum(axis=1)
        return float(np.logaddexp.reduce(purses) + np.log(tail / len(STAKES)))

    seen = float(np.average(values, weights=times))
    floor = seen * 1e-9
    return float(brentq(surplus, floor, seen, xtol=1e-14)) if seen and surplus(floor) > 0 else 0.0
