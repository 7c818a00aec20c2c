"""How a re-run differs from what was saved, in words.

A file of this release must match to the last count. One of another need only agree within luck.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import isclose
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from shootout.balance.figures import MAX_PAIRS
from shootout.errors import UNSOLVED
from shootout.options import OPTIONS
from shootout.report import luck
from shootout.results.finding import Finding
from shootout.results.provenance import Provenance, situation_of
from shootout.results.result import Result
from shootout.results.tables import key_text

TOLERANCE = 1e-12  # exact chances are sums of floats, whose order may differ between machines
LONGEST_FIGHT = 2000  # attacks
BIN = ["cell", "measure", "value"]
# With the options, these columns say which row of a finding's table a row is.
KEYS = (
    *("tier", "name", "opponent", "other", "situation", "goal", "match_up", "measure", "curve"),
    *("stat", "role", "switch", "value", "order_of", "was_ahead", "now_ahead", "check", "type"),
    *("side", "choice", "option", "against", "fighter", "replaces"),
)
WORDS = ["house_rules", "caveats", "not_covered"]  # which any release may put otherwise


def differences(saved: Result | Finding, rows: pd.DataFrame, fresh: Any) -> Iterator[str]:
    """`rows` are the figures as the file states them."""
    then, now = saved.provenance, fresh.provenance
    is_ours = then["shootout"] == now["shootout"]
    # Another release may cut off other chances, and a mean weighs them by large values.
    within = TOLERANCE + LONGEST_FIGHT * max(each.get("cut_off", 0.0) for each in (then, now))
    stats, parts = dict(_stats(now)), 2 if is_ours else 1  # it may put a source otherwise too
    for name, stat in _stats(then):
        if name not in stats:
            yield f"stats: {name} is {stat[0]} in the file, but is not in the re-run"
        elif not _same(stat[:parts], stats[name][:parts], TOLERANCE):
            yield _differs(f"stats: {name}", *("{} ({})".format(*s) for s in (stat, stats[name])))
    if isinstance(saved, Finding):
        yield from _of_finding(saved, fresh, is_ours, within)
    else:
        yield from _of_result(saved, rows, fresh, is_ours, within)


def unsolved(rows: pd.DataFrame, provenance: Provenance) -> NDArray[np.bool_]:
    """Rows that were too much to solve. They claim nothing, and a later release may solve them."""
    reasons = [why for why, code in provenance.get("reasons", {}).items() if code == UNSOLVED.code]
    return rows.reindex(columns=["not_covered"])["not_covered"].isin(reasons).to_numpy(bool)


def _stats(provenance: Provenance) -> Iterator[tuple[str, Any]]:
    for system, about in provenance["systems"].items():
        for entry_type, entries in about["stats"].items():
            for entry, sheet in entries.items():
                for name, stat in sheet.items():
                    yield f"{system} {name} of the {entry_type} {entry!r}", stat


def _of_result(
    saved: Result, rows: pd.DataFrame, fresh: Result, is_ours: bool, within: float
) -> Iterator[str]:
    """The saved cells may be only some of the fresh ones, as after `where`."""
    place = _places(saved.cells, fresh.cells, saved.keys)
    names = _names(saved.cells, ["system", *(saved.varied or ["weapon"])])
    for cell in np.flatnonzero(place < 0):
        yield f"cells: {names[cell]} is in the file, but its question gives no such cell"
    found = np.flatnonzero((place >= 0) & ~unsolved(saved.cells, saved.provenance))
    pairs = pd.DataFrame({"place": place[found], "cell": found})
    then, now = (
        counts.astype({"measure": str}).groupby(BIN)["count"].sum()
        for counts in (
            saved.counts[~saved.counts["cell"].isin(np.flatnonzero(place < 0))],
            _as_kept(saved, fresh.counts.rename(columns={"cell": "place"}).merge(pairs)),
        )
    )
    then, now = then.align(now, fill_value=0)
    if is_ours or saved.exact:
        wrong = ((then - now).abs() > within).to_numpy()
        then, now = then[wrong], now[wrong]
    else:
        then, now = luck.unlikely(then, now, saved.worth)
    for (cell, measure, value), *both in zip(then.index, then, now, strict=True):
        what = f"counts: {names.get(cell, f'cell {cell}')}: {measure} {value}"
        yield _differs(what, *(f"{count:.15g}" for count in both))

    sound = found[~np.isin(found, then.index.get_level_values("cell"))]
    expected = fresh.frame.iloc[place[sound]]
    if not is_ours:  # the counts are checked, so the figures need only follow from the file's own
        expected = saved.frame.iloc[sound].drop(columns=WORDS, errors="ignore")
        for name in saved.cells.columns.intersection(fresh.cells.columns):
            if name in expected and name != "effective_trials":
                expected[name] = fresh.cells[name].to_numpy()[place[sound]]
    stated = rows.iloc[sound][[name for name in expected if name in rows]]
    yield from _figures(stated, expected, names, within)


def _as_kept(saved: Result, counts: pd.DataFrame) -> pd.DataFrame:
    """Today's counts as the file would have them: only its measures, and up to their tops."""
    tops = {
        (system, measure): about.get("top", np.inf)
        for system, measures in saved.provenance["measures"].items()
        for measure, about in measures.items()
    }
    systems = saved.cells["system"].to_numpy()[counts["cell"]]
    top = np.array([tops.get(key, np.nan) for key in zip(systems, counts["measure"], strict=True)])
    clipped = counts.assign(value=np.minimum(counts["value"], top))
    return clipped.dropna(subset="value").astype({"value": int})


def _of_finding(saved: Finding, fresh: Finding, is_ours: bool, within: float) -> Iterator[str]:
    """Luck may reorder rows, change a verdict, or leave out a row that was only just worth telling.
    So of another release's, it is the figures of the rows that both have which are compared."""
    exact = saved.provenance["exact"] and fresh.provenance["exact"]
    tables = {"": saved.frame, **saved.details}
    figures = sum(len(then) * sum(f"{n}_lo" in then for n in then) for then in tables.values())
    for table, then in tables.items():
        now = fresh.details.get(table, pd.DataFrame()) if table else fresh.frame
        title, keys = table and f"{table}: ", [] if is_ours else _keys(saved, then)
        if is_ours and len(then) != len(now):
            yield _differs(f"cells: {title}the number of rows", len(then), len(now))
            continue
        then = then[~unsolved(then, saved.provenance) | is_ours]
        place = _places(then, now, keys)
        shown = [key for key in keys if key == "system" or then[key].nunique() > 1]
        names = {row: title + name for row, name in _names(then, shown).items()}
        if (exact and len(now) != MAX_PAIRS) or (not table and saved.has_fixed_rows):
            for row in then.index[place < 0]:
                yield f"cells: {names[row]} is in the file, but not in the re-run"
        then, now = then[place >= 0], now.iloc[place[place >= 0]].reindex(columns=then.columns)
        if is_ours:
            yield from _figures(then, now, names, within)
        elif exact:  # a long list of names may be cut short
            lists = [name for name in then if then[name].astype(str).str.contains("; ").any()]
            stated = then.drop(columns=[*WORDS, *lists], errors="ignore")
            yield from _figures(stated, now, names, within)
        else:
            for name in saved.comparable(fresh, then):
                both = luck.with_interval(saved, then, name), luck.with_interval(fresh, now, name)
                for at in np.flatnonzero(luck.apart(*both, figures, within)).tolist():
                    what = f"figures: {names[then.index[at]]}: {name}"
                    yield _differs(what, *(f"{figure[at]:.6g}" for figure, *_ in both))


def _keys(saved: Finding, frame: pd.DataFrame) -> list[str]:
    keys = {*OPTIONS, *KEYS, *situation_of(saved.provenance)}
    keys -= {"trials", "after"} if "before" in frame else {"trials"}
    return [name for name in frame.columns if name in keys or "." in name]


def _places(then: pd.DataFrame, now: pd.DataFrame, keys: list[str]) -> NDArray[np.intp]:
    """Where each saved row is in the re-run, or -1. Rows with the same keys are paired in order."""

    def numbered(frame: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
        columns, seen = frame.reindex(columns=keys).astype(object), Counter[tuple[Any, ...]]()
        for key in map(tuple, columns.where(columns.notna(), None).to_numpy()):
            seen[key] += 1
            yield *key, seen[key]

    places = {key: place for place, key in enumerate(numbered(now))}
    return np.array([places.get(key, -1) for key in numbered(then)], np.intp)


def _names(frame: pd.DataFrame, keys: list[str]) -> dict[Any, str]:
    each = (zip(keys, row, strict=True) for row in frame[keys].to_numpy(object))
    names = [", ".join(f"{key} {key_text(value)}" for key, value in row) for row in each]
    return {row: names[at] or f"row {at + 1}" for at, row in enumerate(frame.index)}


def _figures(
    then: pd.DataFrame, now: pd.DataFrame, names: Mapping[Any, str], within: float
) -> Iterator[str]:
    for column in then:
        for row, *both in zip(then.index, then[column], now[column], strict=True):
            if not _same(both[0], both[1], within):
                yield _differs(f"figures: {names[row]}: {column}", *both)


def _same(then: Any, now: Any, within: float) -> bool:
    lists = list, tuple, np.ndarray
    if isinstance(then, lists) or isinstance(now, lists):
        alike = isinstance(then, lists) and isinstance(now, lists) and len(then) == len(now)
        return alike and all(_same(a, b, within) for a, b in zip(then, now, strict=True))
    if pd.isna(then) or pd.isna(now):
        return bool(pd.isna(then) and pd.isna(now))
    if isinstance(then, float) and isinstance(now, Real):
        return isclose(then, now, rel_tol=within, abs_tol=within)
    return bool(then == now)


def _differs(what: str, then: Any, now: Any) -> str:
    return f"{what} is {then} in the file, but {now} in the re-run"
