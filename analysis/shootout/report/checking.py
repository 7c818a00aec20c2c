"""How a re-run differs from what was saved, in words."""

from collections.abc import Iterator, Mapping
from math import isclose
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from shootout.errors import UNSOLVED
from shootout.results.finding import Finding
from shootout.results.provenance import Provenance
from shootout.results.result import Result
from shootout.results.tables import key_text

TOLERANCE = 1e-12  # exact chances are sums of floats, whose order may differ between machines
LONGEST_FIGHT = 2000  # attacks
BIN = ["cell", "measure", "value"]
Bins: TypeAlias = "pd.Series[Any]"  # counts, by BIN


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
    return bool(then == now)


def unsolved(rows: pd.DataFrame, provenance: Provenance) -> NDArray[np.bool_]:
    """Rows that were too much to solve. They claim nothing, and a later release may solve them."""
    reasons = [why for why, code in provenance.get("reasons", {}).items() if code == UNSOLVED.code]
    return rows.reindex(columns=["not_covered"])["not_covered"].isin(reasons).to_numpy(bool)


def stats(then: Provenance, now: Provenance) -> Iterator[str]:
    """Each is a value and its source. Another release may put the source otherwise."""
    fresh, parts = dict(_stats(now)), 2 if then["shootout"] == now["shootout"] else 1
    for name, stat in _stats(then):
        if name not in fresh:
            yield f"stats: {name} is {stat[0]} in the file, but is not in the re-run"
        elif not same(stat[:parts], fresh[name][:parts]):
            yield difference(f"stats: {name}", *("{} ({})".format(*s) for s in (stat, fresh[name])))


def _stats(provenance: Provenance) -> Iterator[tuple[str, Any]]:
    for system, about in provenance["systems"].items():
        for entry_type, entries in about["stats"].items():
            for entry, sheet in entries.items():
                for name, stat in sheet.items():
                    yield f"{system} {name} of the {entry_type} {entry!r}", stat


class Pairing:
    """The saved cells may be only some of the fresh ones, as after `where`."""

    def __init__(self, saved: Result, fresh: Result) -> None:
        places = {key: place for place, key in enumerate(keys_of(fresh.cells, saved.keys))}
        self.place = np.array([places.get(key, -1) for key in keys_of(saved.cells, saved.keys)])
        is_solved = ~unsolved(saved.cells, saved.provenance)
        self._saved, self._found = saved, np.flatnonzero((self.place >= 0) & is_solved)
        shown = saved.cells[["system", *(saved.varied or ["weapon"])]].to_dict("records")
        self.names = {
            cell: ", ".join(f"{key} {key_text(value)}" for key, value in keys.items())
            for cell, keys in enumerate(shown)
        }

    def counts(self, fresh: Result) -> tuple[Bins, Bins]:
        """The file's and the re-run's, both by the file's cells."""
        saved, pairs = self._saved, {"place": self.place[self._found], "cell": self._found}
        counts = fresh.counts.rename(columns={"cell": "place"}).merge(pd.DataFrame(pairs))
        # A sweep may be loaded without its distributions.
        if "sweep" in saved.provenance:
            kept = {name for measures in saved.provenance["measures"].values() for name in measures}
            counts = counts[counts["measure"].isin(kept)]
        sides = saved.counts[~saved.counts["cell"].isin(np.flatnonzero(self.place < 0))], counts
        then, now = (side.astype({"measure": str}).groupby(BIN)["count"].sum() for side in sides)
        return then, now

    def differences(self, then: Bins, now: Bins) -> Iterator[str]:
        """The cells that only the file has, and then these counts."""
        for cell in np.flatnonzero(self.place < 0).tolist():
            yield f"cells: {self.names[cell]} is in the file, but its question gives no such cell"
        for (cell, measure, value), *both in zip(then.index, then, now, strict=True):
            what = f"counts: {self.names.get(cell, f'cell {cell}')}: {measure} {value}"
            yield difference(what, *(f"{count:.15g}" for count in both))

    def sound(self, wrong: Bins) -> NDArray[np.intp]:
        """The cells that both have, and none of whose counts is wrong."""
        return self._found[~np.isin(self._found, wrong.index.get_level_values("cell"))]


def results(saved: Result, rows: pd.DataFrame, fresh: Result) -> Iterator[str]:
    pairing, within = Pairing(saved, fresh), tolerance(saved, fresh)
    then, now = pd.Series.align(*pairing.counts(fresh), fill_value=0)
    wrong = ((then - now).abs() > within).to_numpy()
    yield from pairing.differences(then[wrong], now[wrong])
    sound = pairing.sound(then[wrong])
    stated = rows.iloc[sound][[name for name in fresh.frame if name in rows]]
    yield from differing(stated, fresh.frame.iloc[pairing.place[sound]], pairing.names, within)


def findings(saved: Finding, fresh: Finding) -> Iterator[str]:
    tables = {"": (saved.frame, fresh.frame)}
    for name, frame in saved.details.items():
        tables[f"{name} "] = frame, fresh.details.get(name, pd.DataFrame())
    for name, (then, now) in tables.items():
        if len(then) != len(now):
            yield difference(f"cells: the number of {name}rows", len(then), len(now))
        else:
            names = {label: f"{name}row {row}" for row, label in enumerate(then.index, 1)}
            now = now.reindex(columns=then.columns)
            yield from differing(then, now, names, tolerance(saved, fresh))


def differing(
    then: pd.DataFrame, now: pd.DataFrame, names: Mapping[Any, str], within: float
) -> Iterator[str]:
    for column in then:
        for row, *both in zip(then.index, then[column], now[column], strict=True):
            if not same(both[0], both[1], within):
                yield difference(f"figures: {names[row]}: {column}", *both)


def keys_of(cells: pd.DataFrame, keys: list[str]) -> Iterator[tuple[Any, ...]]:
    columns = cells.reindex(columns=keys).astype(object)
    return map(tuple, columns.where(columns.notna(), None).to_numpy())


def difference(what: str, then: Any, now: Any) -> str:
    return f"{what} is {then} in the file, but {now} in the re-run"
