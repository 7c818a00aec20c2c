"""Figures and names, as a finding's tables and sentences give them."""

from collections.abc import Iterable
from math import isnan

import pandas as pd

from shootout.balance.figures import columns
from shootout.notes import listed
from shootout.results.summaries import means
from shootout.results.tables import percents, plus_minus
from shootout.results.words import Words
from shootout.results.words.layouts import shown_keys
from shootout.results.words.terms import series


def texts(frame: pd.DataFrame, name: str, is_chance: bool) -> list[str]:
    """A column of figures, each with its margin."""
    return (percents if is_chance else means)(frame.astype(columns(name, [float] * 3)), name)


def signed(change: float, low: float, high: float, is_chance: bool) -> str:
    """A difference, in percentage points if it is of chances."""
    times = 100 if is_chance else 1
    if isnan(change):
        return ""
    if low == high:
        return f"{times * change:+.3g}" if change else "0"
    margin = times * max(high - change, change - low)
    text = plus_minus(times * abs(change), margin)
    return ("-" if change < 0 else "+") + text if float(text.split()[0]) else text


def all_signed(frame: pd.DataFrame, name: str, is_chance: bool) -> list[str]:
    rows = frame[[name, f"{name}_lo", f"{name}_hi"]].to_numpy(float).tolist()
    return [signed(change, low, high, is_chance) for change, low, high in rows]


def some_of(names: Iterable[str], most: int, last: str = "and") -> str:
    """All of them, or so many and a count of the rest."""
    names = [*names]
    return listed(names, most) if names[most:] else series(names, last)


def cases_shown(words: Words, rows: pd.DataFrame) -> pd.DataFrame:
    """The columns that tell one row's case from another's."""
    return shown_keys(words, rows[[*(key for key in words.varied if key in rows), "system"]])
