"""Each game's own measure of damage, or one that they share on one scale."""

from collections.abc import Mapping
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from shootout.catalogue import Spec, checked
from shootout.charts.captions import intervals, lacking, subtitle
from shootout.charts.lettering import height_px, width_px, wrapped
from shootout.charts.page import Page, chart
from shootout.charts.panels import MOST_ACROSS, Box, Panel, Plot, by_match_up, lay_out, percents
from shootout.errors import InputError, unknown
from shootout.results.intervals import Floats
from shootout.results.words.terms import OUTCOMES, capital, plain, series, term, whole_percent

AT_LEAST = Spec("Sum each value with those above it", bool)
MOST_ROWS = 200
MOST_BARS = 400  # past so many, each bar is for a run of values
NOT_DAMAGE = "outcome", "fatal", "disable", "hits", "location", "later"
UNITS = {"body": "BODY", "stun": "STUN", "dp": "damage points", "later": "state later"}
# Blunt results follow the wounds in one list, but are no worse: "at least" starts again here.
NEW_LADDERS = ("stinging",)
BAR_PX = 12


class Measured(NamedTuple):
    """The games that count one thing in one way, and so share a panel."""

    measure: str
    names: list[str]  # of its values, if they are not numbers
    systems: list[str]
    values: range  # the least that each bar is for
    chances: Floats  # by end of the interval (low, figure, high), cell and bar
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
    row_of, labels = page.match_ups(frame, "p_down", MOST_ROWS)
    groups = _grouped(page, measures, at_least)
    counted = {system for group in groups for system in group.systems}
    others = [words.game(system) for system in words.systems if system not in counted]
    told = [
        f"The chance of {'at least' if at_least else 'exactly'} each value.",
        *(
            f"Each bar of {_unit(group)} is for a run of {group.values.step:,} values."
            for group in groups
            if group.values.step > 1
        ),
        "The games count in their own units, each on its own scale." if len(groups) > 1 else "",
        f"There is no such figure in {series(others)}." if others else "",
        intervals(page, "Whiskers"),
    ]
    shared = any(len(group.systems) > 1 for group in groups)
    page.open(_finding(page, groups), subtitle(page, *told), page.game_key() if shared else [])

    def draw(group: Measured, cells: pd.DataFrame, box: Box) -> float:
        own = cells.loc[cells["system"].isin(group.systems), "system"].to_dict()
        return (_named if group.names else _numbered)(page, group, own, box)

    if len(groups) == 1:
        page.paragraph(_heading(page, groups[0]), page.size, True, _colour(page, groups[0]))
        by_match_up(page, frame, "p_down", partial(draw, groups[0]), most=MOST_ROWS)
    elif groups:
        rows = []
        for row, label in enumerate(labels):
            own = frame[row_of == row]
            panels = [
                Panel(_heading(page, g), partial(draw, g, own), _colour(page, g)) for g in groups
            ]
            rows.append((label, panels))
        lay_out(page, rows, min(len(groups), MOST_ACROSS))


def _heading(page: Page, group: Measured) -> str:
    first, *others = group.systems
    return capital(_unit(group)) if others else f"{page.words.game(first)}: {_unit(group)}"


def _colour(page: Page, group: Measured) -> str:
    return "" if group.systems[1:] else page.colour(group.systems[0])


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
        chances = np.array([shares[end].T for end in ("p_lo", "p", "p_hi")])
        if at_least:  # every attack does at least the least
            chances[:, ~np.isnan(counts[:, 0]), 0] = 1
        said = [OUTCOMES[name] for name in names] if measure == "outcome" else list(names)
        medians = result.percentile("median", rows, 0.5)["median"]
        groups.append(Measured(measure, said[: len(values)], systems, values, chances, medians))
    return groups


def _bars(seen: NDArray[np.int64]) -> range:
    least, most = int(seen.min(initial=0)), int(seen.max(initial=0))
    steps = (step * 10**power for power in count() for step in (1, 2, 5))
    step = next(step for step in steps if most - least < step * MOST_BARS)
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
    if groups and groups[0].measure == "location":
        return f"Where each game's {page.words.trial}s land"
    events = [each.measure for each in groups if f"p_{each.measure}" in result.frame]
    return page.words.headline(*events[:1])


def _numbered(page: Page, group: Measured, cells: Mapping[Any, str], box: Box) -> float:
    """Upright bars, with the games side by side at each value."""
    x, step = np.array(group.values), group.values.step
    rounds = MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]).tick_values(x[0], max(x[-1], 1))
    ticks = {tick: f"{tick:,.0f}" for tick in rounds if x[0] <= tick <= x[-1]}
    limits = x[0] - 0.6 * step, x[-1] + 0.6 * step
    plot = Plot(page, box, limits, ticks, percents(group.chances[2]), height=72)
    wide = 0.84 * step / len(group.systems)
    for cell, system in cells.items():
        low, middle, high = 100 * group.chances[:, cell]
        left, seen = x - 0.42 * step + wide * group.systems.index(system), middle > 0
        bars = [
            [(at, 0), (at, p), (at + wide, p), (at + wide, 0)]
            for at, p in zip(left[seen], middle[seen], strict=True)
        ]
        colour = page.colour(system)
        plot.axes.add_collection(PolyCollection(bars, color=colour, lw=0.3, label=system))
        if not page.result.exact:
            plot.axes.vlines(left[seen] + wide / 2, low[seen], high[seen], page.theme.ink, lw=0.5)
    for cell, system in cells.items():
        if not np.isnan(group.medians[cell]):
            plot.figure(f"median {group.medians[cell]:g}", page.colour(system))
    plot.note(lacking(page, (s for at, s in cells.items() if np.isnan(group.chances[1, at, 0]))))
    return plot.foot


def _named(page: Page, group: Measured, cells: Mapping[Any, str], box: Box) -> float:
    """Level bars, so that their names can be read."""
    size, games, top = 7, len(group.systems), max(percents(group.chances[2]))
    drawn = {at: system for at, system in cells.items() if not np.isnan(group.chances[1, at, 0])}
    shown = np.flatnonzero(np.nansum(group.chances[1], axis=0)) if drawn else np.zeros(0, int)
    names = [wrapped(group.names[at], 0.62 * box.width, size) for at in shown]
    left = box.left + 5 + max((width_px(name, size) for name in names), default=0)
    least = BAR_PX * games + (4 if games > 1 else 0)
    tall = [max(least, height_px(name, size) - 3) for name in names]
    edges, room = box.top + 2 + np.cumsum([0, *tall]), box.left + box.width - left - 36
    for name, y in zip(names, edges, strict=False):
        page.text(left - 5, y + BAR_PX * games / 2 - 5, name, size, ha="right", va="top")
    axes = page.axes(left, box.top, room, edges[-1] - box.top)
    axes.set(xlim=(0, top), ylim=(edges[-1], box.top), autoscale_on=False)
    axes.set_axis_off()
    for cell, system in drawn.items():
        low, middle, high = group.chances[:, cell, shown]
        ys = edges[:-1] + BAR_PX * (group.systems.index(system) + 0.5)
        axes.barh(ys, 100 * middle, BAR_PX - 2, color=page.colour(system), label=system)
        if not page.result.exact:
            axes.hlines(ys, 100 * low, 100 * high, page.theme.ink, lw=0.6)
        for y, p, end in zip(ys, middle, high, strict=True):
            page.text(left + 3 + room * 100 * end / top, y, whole_percent(round(p, 9)), size)
    note = wrapped(
        lacking(page, (s for at, s in cells.items() if at not in drawn)), box.width, size
    )
    page.text(box.left, edges[-1], note, size, colour=page.theme.muted, style="italic", va="top")
    return float(edges[-1] + height_px(note, size))
