"""How a re-run differs from what was saved, in words."""

from collections.abc import Iterator, Mapping
from math import isclose
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from shootout.balance.figures import MOST_NAMES, MOST_PAIRS, joined
from shootout.results.finding import Finding
from shootout.results.provenance import CORRECTIONS, Provenance
from shootout.results.result import Result
from shootout.results.tables import key_text
from shootout.results.words.terms import UNSOLVED

TOLERANCE = 1e-12  # exact chances are sums of floats, whose order may differ between machines
LONGEST_FIGHT = 2000  # attacks
BIN = ["cell", "measure", "value"]


def tolerance(*results: Result | Finding) -> float:
    """Another release may cut off other chances, and a mean weighs them by large values."""
    lost: float = max(each.provenance.get("cut_off", 0.0) for each in results)
    return TOLERANCE + LONGEST_FIGHT * lost


def same(then: Any, now: Any, within: float = TOLERANCE) -> bool:
    lists = list, tuple, np.ndarray
    if isinstance(then, lists) or isinstance(now, lists):
        alike = isinstance(then, lists) and isinstance(now, lists) and len(then) == len(now)
        return alike and all(same(a, b, within) for a, b in zip(then, now, strict=True))
    if pd.isna(then) or pd.isna(now):
        return bool(pd.isna(then) and pd.isna(now))
    if isinstance(then, float) and isinstance(now, Real):
        return isclose(then, now, rel_tol=within, abs_tol=within)
    if isinstance(then, str) and then.count("; ") > MOST_NAMES:  # 0.1.0 listed them all
        then = joined(then.split("; "))
    return bool(then == now)


def unsolved(rows: pd.DataFrame) -> NDArray[np.bool_]:
    """Rows that were too much to solve. They claim nothing, and a later release may solve them."""
    why = rows.reindex(columns=["not_covered"])["not_covered"].astype("string")
    return why.str.contains(UNSOLVED, na=False).to_numpy(bool)


def stats(then: Provenance, now: Provenance) -> Iterator[str]:
    fresh = dict(_stats(now))
    for name, stat in _stats(then):
        if name not in fresh:
            yield f"stats: {name} is {stat[0]} in the file, but is not in the re-run"
        elif not same(stat, fresh[name]):
            yield _told(f"stats: {name}", *("{} ({})".format(*s) for s in (stat, fresh[name])))


def _stats(provenance: Provenance) -> Iterator[tuple[str, Any]]:
    for system, about in provenance["systems"].items():
        for entry_type, entries in about["stats"].items():
            for entry, sheet in entries.items():
                for name, stat in sheet.items():
                    yield f"{system} {name} of the {entry_type} {entry!r}", stat


def results(saved: Result, rows: pd.DataFrame, fresh: Result) -> Iterator[str]:
    """The saved cells may be only some of the fresh ones, as after `where`."""
    places = {key: place for place, key in enumerate(_keys(fresh.cells, saved.keys))}
    place = np.array([places.get(key, -1) for key in _keys(saved.cells, saved.keys)])
    shown = saved.cells[["system", *(saved.varied or ["weapon"])]].to_dict("records")
    names = {
        cell: ", ".join(f"{key} {key_text(value)}" for key, value in keys.items())
        for cell, keys in enumerate(shown)
    }
    for cell in np.flatnonzero(place < 0).tolist():
        yield f"cells: {names[cell]} is in the file, but its question gives no such cell"

    found = np.flatnonzero((place >= 0) & ~unsolved(saved.cells))
    pairs = pd.DataFrame({"place": place[found], "cell": found})
    counts = fresh.counts.rename(columns={"cell": "place"}).merge(pairs)
    # A sweep may be loaded without its distributions.
    if "sweep" in saved.provenance:
        kept = {name for measures in saved.provenance["measures"].values() for name in measures}
        counts = counts[counts["measure"].isin(kept)]
    sides = saved.counts[~saved.counts["cell"].isin(np.flatnonzero(place < 0))], counts
    then, now = (side.astype({"measure": str}).groupby(BIN)["count"].sum() for side in sides)
    then, now = then.align(now, fill_value=0)
    within = tolerance(saved, fresh)
    wrong = ((then - now).abs() > within).to_numpy()
    for (cell, measure, value), *both in zip(
        then.index[wrong], then[wrong], now[wrong], strict=True
    ):
        what = f"counts: {names.get(cell, f'cell {cell}')}: {measure} {value}"
        yield _told(what, *(f"{count:.15g}" for count in both))

    sound = found[~np.isin(found, then.index[wrong].get_level_values("cell"))]
    shared = _figured(saved, [name for name in fresh.frame if name in rows])
    yield from _figures(rows.iloc[sound][shared], fresh.frame.iloc[place[sound]], names, within)


def findings(saved: Finding, fresh: Finding) -> Iterator[str]:
    tables = {"": (saved.frame, fresh.frame)}
    for name, frame in saved.details.items():
        tables[f"{name} "] = frame, fresh.details.get(name, pd.DataFrame())
    for name, (then, now) in tables.items():
        then = then.head(MOST_PAIRS) if len(now) == MOST_PAIRS else then  # as 0.1.0 did not cut it
        if len(then) != len(now):
            yield _told(f"cells: the number of {name}rows", len(then), len(now))
        else:
            names = {label: f"{name}row {row}" for row, label in enumerate(then.index, 1)}
            claimed, then = ~unsolved(then), then[_figured(saved, list(then))]
            now = now.reindex(columns=then.columns)
            yield from _figures(then[claimed], now[claimed], names, tolerance(saved, fresh))


def _figured(saved: Result | Finding, columns: list[Any]) -> list[Any]:
    """An earlier release named fewer of the house rules that a cell leans on. Caveats are words
    about the figures, which any release may add to."""
    columns = [name for name in columns if name != "caveats"]
    earlier = saved.provenance.get("corrections", 0) < CORRECTIONS
    return [name for name in columns if not (earlier and name == "house_rules")]


def _figures(
    then: pd.DataFrame, now: pd.DataFrame, names: Mapping[Any, str], within: float
) -> Iterator[str]:
    for column in then:
        for row, *both in zip(then.index, then[column], now[column], strict=True):
            if not same(both[0], both[1], within):
                yield _told(f"figures: {names[row]}: {column}", *both)


def _keys(cells: pd.DataFrame, keys: list[str]) -> Iterator[tuple[Any, ...]]:
    columns = cells.reindex(columns=keys).astype(object)
    return map(tuple, columns.where(columns.notna(), None).to_numpy())


def _told(what: str, then: Any, now: Any) -> str:
    return f"{what} is {then} in the file, but {now} in the re-run"
