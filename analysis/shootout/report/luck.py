"""How a re-run differs from what another release saved, by more than the luck of the dice.

Releases roll different dice for one seed. Each bar rises with the number of comparisons, so that
a file that is right fails with a chance of FALSE_ALARM at most.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri, rel_entr

from shootout.balance.figures import MAX_PAIRS
from shootout.options import OPTIONS
from shootout.report.checking import (
    Bins,
    Pairing,
    difference,
    differing,
    keys_of,
    tolerance,
    unsolved,
)
from shootout.results.finding import Finding
from shootout.results.intervals import LEVEL, Floats, interval
from shootout.results.provenance import situation_of
from shootout.results.result import Result
from shootout.results.tables import key_text

FALSE_ALARM = 0.001
# With the options, these columns say which row of a finding's table a row is.
KEYS = (
    *("tier", "name", "opponent", "other", "situation", "goal", "match_up", "measure", "curve"),
    *("stat", "role", "switch", "value", "order_of", "was_ahead", "now_ahead", "check", "type"),
    *("side", "choice", "option", "against", "fighter", "replaces"),
)
WORDS = ["house_rules", "caveats", "not_covered"]  # which any release may put otherwise


def results(saved: Result, rows: pd.DataFrame, fresh: Result) -> Iterator[str]:
    pairing = Pairing(saved, fresh)
    then, now = _comparable(saved, *pairing.counts(fresh))
    if saved.exact:
        wrong = ((then - now).abs() > tolerance(saved, fresh)).to_numpy()
        then, now = then[wrong], now[wrong]
    else:
        then, now = _unlikely(then, now, saved.worth)
    yield from pairing.differences(then, now)

    # The counts are checked, so the file's figures need only follow from its own counts.
    sound = pairing.sound(then)
    expected = saved.frame.iloc[sound].drop(columns=WORDS, errors="ignore")
    for name in saved.cells.columns.intersection(fresh.cells.columns):
        if name in expected and name != "effective_trials":
            expected[name] = fresh.cells[name].to_numpy()[pairing.place[sound]]
    stated = rows.iloc[sound][[name for name in expected if name in rows]]
    yield from differing(stated, expected, pairing.names, tolerance(saved, fresh))


def _comparable(saved: Result, then: Bins, now: Bins) -> tuple[Bins, Bins]:
    """Today's counts as the file's release would have kept them: its measures, up to their tops."""
    tops = {
        (system, measure): about.get("top", np.inf)
        for system, measures in saved.provenance["measures"].items()
        for measure, about in measures.items()
    }
    cell, measure, value = (now.index.get_level_values(level) for level in range(3))
    systems = saved.cells["system"].to_numpy()[cell]
    top = np.array([tops.get(each, np.nan) for each in zip(systems, measure, strict=True)])
    kept = ~np.isnan(top)
    bins = [cell[kept], measure[kept], np.minimum(value[kept], top[kept]).astype(int)]
    now = now[kept].groupby(bins).sum().rename_axis(now.index.names)
    return then.align(now, fill_value=0)


def _unlikely(then: Bins, now: Bins, worth: Floats) -> tuple[Bins, Bins]:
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


def findings(saved: Finding, fresh: Finding) -> Iterator[str]:
    """Luck may reorder rows, change a verdict, or leave out a row that was only just worth telling.
    So unless both are exact, it is the figures of the rows that both have which are compared."""
    exact = saved.provenance["exact"] and fresh.provenance["exact"]
    tables = {"": (saved.frame, fresh.frame)}
    tables |= {
        f"{name}: ": (frame, fresh.details.get(name, pd.DataFrame()))
        for name, frame in saved.details.items()
    }
    figures = sum(len(then) * sum(f"{n}_lo" in then for n in then) for then, _ in tables.values())
    widths = ndtri(FALSE_ALARM / 2 / max(figures, 1)) / ndtri((1 - LEVEL) / 2)
    for table, (then, now) in tables.items():
        then = then[~unsolved(then, saved.provenance)]
        keys = _keys(saved, then)
        places = {key: place for place, key in enumerate(_numbered(now, keys))}
        place = np.array([places.get(key, -1) for key in _numbered(then, keys)], int)
        names = {row: table + _name(then, keys, row) for row in then.index}
        if (exact and len(now) != MAX_PAIRS) or (not table and saved.has_fixed_rows):
            for row in then.index[place < 0]:
                yield f"cells: {names[row]} is in the file, but not in the re-run"
        then, now = then[place >= 0], now.iloc[place[place >= 0]].reindex(columns=then.columns)
        if exact:
            # A long list of names may be cut short.
            lists = [name for name in then if then[name].astype(str).str.contains("; ").any()]
            stated = then.drop(columns=[*WORDS, *lists], errors="ignore")
            yield from differing(stated, now, names, tolerance(saved, fresh))
            continue
        for name in saved.comparable(fresh, then):
            both = _interval(saved, then, name), _interval(fresh, now, name)
            for at in np.flatnonzero(_apart(*both, widths, tolerance(saved, fresh))).tolist():
                what = f"figures: {names[then.index[at]]}: {name}"
                yield difference(what, *(f"{figure[at]:.6g}" for figure, *_ in both))


def _keys(saved: Finding, frame: pd.DataFrame) -> list[str]:
    keys = {*OPTIONS, *KEYS, *situation_of(saved.provenance)}
    keys -= {"trials", "after"} if "before" in frame else {"trials"}
    return [name for name in frame.columns if name in keys or "." in name]


def _numbered(frame: pd.DataFrame, keys: list[str]) -> Iterator[tuple[Any, ...]]:
    """Rows that have the same keys are paired in order."""
    seen: dict[tuple[Any, ...], int] = {}
    for key in keys_of(frame, keys):
        seen[key] = seen.get(key, 0) + 1
        yield *key, seen[key]


def _name(frame: pd.DataFrame, keys: list[str], row: Any) -> str:
    shown = [key for key in keys if key == "system" or frame[key].nunique() > 1]
    return ", ".join(f"{key} {key_text(frame.at[row, key])}" for key in shown) or f"row {row + 1}"


def _interval(finding: Finding, frame: pd.DataFrame, name: str) -> list[Floats]:
    """A figure, and the ends of its interval."""
    figure = frame[name].to_numpy(float, na_value=np.nan)
    if f"{name}_lo" in frame:
        ends = (frame[f"{name}_{end}"].to_numpy(float, na_value=np.nan) for end in ("lo", "hi"))
        return [figure, *ends]
    trials = np.asarray(frame.get("trials", finding.provenance["trials"]), float)
    return [figure, *np.where(trials > 0, interval(figure * trials, trials), figure)]


def _apart(then: list[Floats], now: list[Floats], widths: float, within: float) -> Any:
    """Each is given the half of its interval that faces the other. One with no end allows all."""
    (a, a_low, a_high), (b, b_low, b_high) = then, now
    room = np.where(a < b, np.hypot(a_high - a, b - b_low), np.hypot(a - a_low, b_high - b))
    room = widths * room + within * np.maximum(abs(a), 1)
    return (abs(a - b) > room) | (np.isnan(a) != np.isnan(b))
