"""Each game's own measure of damage, or one that they share on one scale."""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.collections import PolyCollection
from numpy.typing import NDArray

from shootout.catalogue import Spec, checked
from shootout.charts.axis import Axis, of_chances
from shootout.charts.captions import say_gaps
from shootout.charts.lanes import Lanes
from shootout.charts.page import Page, chart
from shootout.charts.panels import MAX_ACROSS, Plot, by_match_up, panels
from shootout.charts.rows import match_ups
from shootout.errors import InputError, unknown
from shootout.results.intervals import Floats
from shootout.results.words.terms import OUTCOMES, capital, plain, series, term, whole_percent

AT_LEAST = Spec("Sum each value with those above it", bool)
MAX_ROWS = 200
MAX_BARS = 400  # past so many, each bar is for a run of values
NOT_DAMAGE = "outcome", "fatal", "disable", "hits", "location", "later"
UNITS = {"body": "BODY", "stun": "STUN", "dp": "damage points", "later": "state later"}
# Blunt results follow the wounds in one list, but are no worse: "at least" starts again here.
NEW_LADDERS = ("stinging",)


class Measured(NamedTuple):
    """The games that count one thing in one way, and so share a panel."""

    measure: str
    names: list[str]  # of its values, if they are not numbers
    systems: list[str]
    values: range  # the least that each bar is for
    chances: Floats  # by end of the interval (figure, low, high), cell and bar
    medians: Floats  # by cell


@chart
def distribution(
    page: Page, measure: str | Mapping[str, str] | None = None, at_least: bool = False
) -> None:
    """The chance of exactly, or `at_least`, each value: a row for each match-up.

    `measure` is one for all systems, or one by system. Unless stated it is each one's damage.
    """
    frame, words = page.result.frame, page.words
    measures, at_least = _measures(page, measure), bool(checked(AT_LEAST, at_least, "at_least"))
    if at_least and "location" in measures.values():
        raise InputError("Locations have no order. Drop at_least, or choose another measure.")
    row_of, labels = match_ups(page, frame, "p_down", MAX_ROWS)
    groups = _grouped(page, measures, at_least)
    counted = {system for group in groups for system in group.systems}
    others = [words.game(system) for system in words.systems if system not in counted]
    is_shared = any(len(group.systems) > 1 for group in groups)
    runs = (group for group in groups if group.values.step > 1)
    events = (group.measure for group in groups if f"p_{group.measure}" in frame)
    page.open(
        f"The chance of {'at least' if at_least else 'exactly'} each value.",
        *(f"Each bar of {_unit(g)} is for a run of {g.values.step:,} values." for g in runs),
        "The games count in their own units, each on its own scale." if groups[1:] else "",
        f"There is no such figure in {series(others)}." if others else "",
        key=page.game_key() * is_shared + page.interval_key(),
        title=_finding(page, groups),
        measure=next(events, None),
        terms=False,
    )
    titles = [_heading(page, group) for group in groups]
    inks = ["" if group.systems[1:] else page.colour(group.systems[0]) for group in groups]
    if len(groups) == 1:
        page.paragraph(titles[0], gap=4, bold=True, colour=inks[0])
        for cells in by_match_up(page, frame, "p_down", most=MAX_ROWS):
            _panel(page, groups[0], cells)
    elif groups:
        for row, label in enumerate(labels):
            for place in panels(page, titles, min(len(groups), MAX_ACROSS), inks, label):
                _panel(page, groups[place], frame[row_of == row])


def _heading(page: Page, group: Measured) -> str:
    first, *others = group.systems
    return capital(_unit(group)) if others else f"{page.words.game(first)}: {_unit(group)}"


def _measures(page: Page, given: str | Mapping[str, str] | None) -> dict[str, str]:
    result, systems = page.result, page.words.systems
    stated = dict(given) if isinstance(given, Mapping) else dict.fromkeys(systems, given or "")
    for system, name in stated.items():
        if system not in systems:
            raise unknown("system", system, systems)
        if name and name not in result.measures:
            raise unknown("distribution", name, result.measures)
    chosen = {}
    for system in systems:
        own = (m for m in result.provenance["measures"].get(system, {}) if m not in NOT_DAMAGE)
        chosen[system] = stated.get(system) or next(own, "outcome")
    return chosen


def _grouped(page: Page, measures: Mapping[str, str], at_least: bool) -> list[Measured]:
    result, alike = page.result, dict[tuple[str, tuple[str, ...]], list[str]]()
    for system, measure in measures.items():
        if about := result.provenance["measures"].get(system, {}).get(measure):
            alike.setdefault((measure, tuple(about["labels"])), []).append(system)
    groups = []
    for (measure, names), systems in alike.items():
        rows = result.rows(measure)
        rows = rows[result.cells["system"].isin(systems).to_numpy()[rows["cell"]]]
        values = _bars(seen := rows["value"].to_numpy(np.int64))
        counts = np.zeros((len(result.cells), len(values)))
        np.add.at(counts, (rows["cell"], (seen - values.start) // values.step), rows["count"])
        counts[counts.sum(axis=1) == 0] = np.nan
        if at_least:
            starts = [at for at, name in enumerate(names) if name in NEW_LADDERS]
            ladders = np.split(counts, starts, axis=1)
            counts = np.hstack([ladder[:, ::-1].cumsum(axis=1)[:, ::-1] for ladder in ladders])
        shares = result.share("p", counts.T)
        chances = np.array([shares[end].T for end in ("p", "p_lo", "p_hi")])
        if at_least:  # every attack does at least the least
            chances[:, ~np.isnan(counts[:, 0]), 0] = 1
        said = [OUTCOMES[name] for name in names] if measure == "outcome" else list(names)
        medians = result.percentile("median", rows, 0.5)["median"]
        groups.append(Measured(measure, said[: len(values)], systems, values, chances, medians))
    return groups


def _bars(seen: NDArray[np.int64]) -> range:
    least, most = int(seen.min(initial=0)), int(seen.max(initial=0))
    steps = (step * 10**power for power in count() for step in (1, 2, 5))
    step = next(step for step in steps if most - least < step * MAX_BARS)
    return range(least - least % step, most + 1, step)


def _unit(group: Measured) -> str:
    yes_or_no = group.measure in ("fatal", "disable")
    return (
        term(group.measure).heading if yes_or_no else UNITS.get(group.measure, plain(group.measure))
    )


def _finding(page: Page, groups: list[Measured]) -> str:
    """The medians, for a measure of damage."""
    result, said = page.result, []
    for group in (each for each in groups if each.measure not in NOT_DAMAGE):
        middles = group.medians
        for system in group.systems:
            own = middles[(result.cells["system"] == system).to_numpy() & ~np.isnan(middles)]
            ends = [int(end) for end in sorted({own.min(), own.max()})] if len(own) else []
            span = " to ".join(
                group.names[end].lower() if group.names else str(end) for end in ends
            )
            if span:
                unit = "" if group.names else f" {_unit(group)}"
                span = f"“{span}”".replace(" to ", "” to “") if group.names else span
                said.append(f"{span}{unit} in {page.words.game(system)}")
    if said:
        return f"The median {page.words.trial} comes to {series(said)}"
    is_location = groups and groups[0].measure == "location"
    return f"Where each game's {page.words.trial}s land" if is_location else ""


def _panel(page: Page, group: Measured, cells: pd.DataFrame) -> None:
    cells = cells[cells["system"].isin(group.systems)]
    cells = cells.assign(first=group.chances[0, cells.index, 0])
    if len(systems := cells.dropna(subset="first")["system"]):
        (_named if group.names else _numbered)(page, group, systems)
    say_gaps(page, cells, "first")


def _numbered(page: Page, group: Measured, systems: "pd.Series[str]") -> None:
    """Upright bars, with the games side by side at each value."""
    x, step = np.array(group.values), group.values.step
    axis = Axis(x[0] - 0.6 * step, x[-1] + 0.6 * step, form="{:,.0f}", whole=True)
    plot, wide = Plot(page, axis, of_chances(group.chances), 72), 0.84 * step / len(group.systems)
    for cell, system in zip(systems.index, systems, strict=True):
        seen, ink = group.chances[0, cell] > 0, page.colour(system)
        chances, low, high = group.chances[:, cell, seen]
        lefts = x[seen] - 0.42 * step + wide * group.systems.index(system)
        each = zip(lefts, chances, strict=True)
        bars = [[(at, 0), (at, p), (at + wide, p), (at + wide, 0)] for at, p in each]
        plot.axes.add_collection(PolyCollection(bars, color=ink, lw=0.3, label=system))
        plot.axes.vlines(lefts + wide / 2, low, high, page.theme.ink, lw=0.5)
        if not np.isnan(group.medians[cell]):
            page.small(f"median {group.medians[cell]:g}", colour=ink)


def _named(page: Page, group: Measured, systems: "pd.Series[str]") -> None:
    """Level bars, so that their names can be read. The games are together under each name."""
    rows = pd.DataFrame(
        [
            (group.names[at] * (cell == systems.index[0]), system, *group.chances[:, cell, at])
            for at in np.flatnonzero(np.nansum(group.chances[0], axis=0))
            for cell, system in zip(systems.index, systems, strict=True)
        ],
        columns=["label", "system", "p", "p_lo", "p_hi"],
    )
    axis = Axis(0, 1.5 * of_chances(group.chances).high, marks={})
    lanes = Lanes(page, rows, axis, lane_px=14, size=7.5)
    lanes.rows["y"] -= 2 * (rows.index % len(systems))  # which parts each name from the next
    lanes.bars("p", 10)
    lanes.bar_values("p", lambda row: [whole_percent(round(row["p"], 9))])
