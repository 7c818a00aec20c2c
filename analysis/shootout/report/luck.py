"""Tells a real difference between two releases' figures from the luck of the dice.

Releases roll different dice for one seed. Each bar rises with the number of comparisons, so that
a file that is right fails with a chance of FALSE_ALARM at most.
"""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy.special import ndtri, rel_entr

from shootout.results.finding import Finding
from shootout.results.intervals import LEVEL, Floats, interval

FALSE_ALARM = 0.001
Bins: TypeAlias = "pd.Series[Any]"  # counts, by cell, measure and value


def unlikely(then: Bins, now: Bins, worth: Floats) -> tuple[Bins, Bins]:
    """The worst count of each measure that luck cannot explain, by a likelihood ratio. Counts up to
    each value are tried too, since a shift may be spread over many."""
    each, by = pd.DataFrame({"then": then, "now": now}, dtype=float), ["cell", "measure"]
    running = each.groupby(by).cumsum().rename("{} or less".format, level="value")
    wholes = np.tile(each.groupby(by).transform("sum").to_numpy(), (2, 1))
    both = pd.concat([each, running])
    counts = both.to_numpy()
    expected = wholes * (counts.sum(1) / wholes.sum(1))[:, None]
    ratio = (rel_entr(counts, expected) + rel_entr(wholes - counts, wholes - expected)).sum(1)
    ratio *= worth[both.index.get_level_values("cell")]
    both["ratio"] = np.where(wholes[:, 0] == wholes[:, 1], ratio, np.inf)
    wrong = both[both["ratio"] > np.log(2 * max(len(both), 1) / FALSE_ALARM)]
    worst = wrong.sort_values("ratio", kind="stable").groupby(by).tail(1)
    worst = worst.sort_values(by, kind="stable")
    return worst["then"], worst["now"]


def with_interval(finding: Finding, frame: pd.DataFrame, name: str) -> list[Floats]:
    """A figure, and the ends of its interval."""
    figure = frame[name].to_numpy(float, na_value=np.nan)
    if f"{name}_lo" in frame:
        ends = (frame[f"{name}_{end}"].to_numpy(float, na_value=np.nan) for end in ("lo", "hi"))
        return [figure, *ends]
    trials = np.asarray(frame.get("trials", finding.provenance["trials"]), float)
    return [figure, *np.where(trials > 0, interval(figure * trials, trials), figure)]


def apart(then: list[Floats], now: list[Floats], comparisons: int, within: float) -> Any:
    """Each is given the half of its interval that faces the other. One with no end allows all."""
    (a, a_low, a_high), (b, b_low, b_high) = then, now
    room = np.where(a < b, np.hypot(a_high - a, b - b_low), np.hypot(a - a_low, b_high - b))
    widths = ndtri(FALSE_ALARM / 2 / max(comparisons, 1)) / ndtri((1 - LEVEL) / 2)
    room = widths * room + within * np.maximum(abs(a), 1)
    return (abs(a - b) > room) | (np.isnan(a) != np.isnan(b))
