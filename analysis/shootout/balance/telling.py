"""From chances to a finding: its words, small print and provenance."""

from collections.abc import Iterable, Mapping, Sequence
from math import isnan
from typing import Any

import pandas as pd

from shootout.balance.chances import Chances
from shootout.catalogue.names import listed
from shootout.results.finding import Finding
from shootout.results.grid import leaning_on
from shootout.results.tables import key_text, plus_minus


def finding(
    study: str,
    chances: Chances,
    arguments: Mapping[str, Any],
    title: str,
    frame: pd.DataFrame,
    shown: pd.DataFrame,
    notes: Iterable[str],
    ours: Iterable[str] = (),
    **details: pd.DataFrame,
) -> Finding:
    result, trials = chances.result, int(chances.trials.max())
    house_rules, how = [*result.house_rules(), *ours], method(chances)
    provenance = {
        **result.provenance,
        "study": study,
        "exact": trials == 0,
        "trials": trials,
        "question": {**result.provenance["question"], **chances.asked, **arguments},
        "setting": result.setting(),
        "method": how,
        "house_rules": house_rules,
        "caveats": (caveats := result.caveats()),
    }
    further = [f"Further tables to show: {', '.join(details)}."] * bool(details)
    told = [*notes, *caveats, *further, *left_out(chances.cells), how]
    told += [*leaning_on(house_rules), *result.provenance["notes"]]
    shown = shown.reset_index(drop=True)
    return Finding(f"{title}. {result.setting()}", frame, shown, told, provenance, details)


def method(chances: Chances) -> str:
    provenance, trials = chances.result.provenance, chances.trials[chances.covered]
    made = f"{chances.result.cut_off()}Shootout {provenance['shootout']}."
    if not trials.any():
        return f"Exact, with no dice noise. {made}"
    rolled = f"{trials.max():,} trials a cell, seed {provenance['seed']}."
    if not trials.all():
        rolled = f"Exact, but for cells with many states: {rolled}"
    return f"{rolled} {made} Intervals: at least 95%, allowing for shared dice; dice noise only."


def left_out(cells: pd.DataFrame) -> list[str]:
    def cause(weapon: str, armour: str, why: str) -> str:
        return why if why.endswith((weapon, armour)) else f"{weapon} ({why})"

    lacking = cells.dropna(subset="not_covered").groupby("system", sort=False)
    return [
        f"Left out of {system} as not covered: "
        f"{listed(map(cause, rows['weapon'], rows['armour'], rows['not_covered']))}."
        for system, rows in lacking
    ]


def match_ups(cells: pd.DataFrame, keys: Sequence[str]) -> list[str]:
    """Each cell in words, by these of its keys."""

    def words(key: str, value: Any) -> str:
        return key_text(value) if key in ("weapon", "armour") else f"{key} {key_text(value)}"

    rows = cells[list(keys)].to_numpy(object)
    return [", ".join(map(words, keys, row)) for row in rows]


def points(change: float, low: float, high: float) -> str:
    """A difference between chances, in percentage points."""
    if isnan(change):
        return ""
    if low == high:
        return f"{100 * change:+.3g}" if change else "0"
    margin = 100 * max(high - change, change - low)
    return "+" * bool(change > 0) + plus_minus(100 * change, margin)


def all_points(frame: pd.DataFrame, name: str) -> list[str]:
    return [points(*row) for row in frame[[name, f"{name}_lo", f"{name}_hi"]].to_numpy(float)]


def per(cells: pd.DataFrame) -> str:
    return "hit" if "given_hit" in cells and cells["given_hit"].all() else "attack"
