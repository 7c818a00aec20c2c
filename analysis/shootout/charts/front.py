"""Weapons or armours that no rival outclasses, and those that one does."""

import numpy as np
import pandas as pd

from shootout.charts.axis import Axis, ends, of_figures
from shootout.charts.dots import DOTS_PX, game_dots
from shootout.charts.lanes import Lanes
from shootout.charts.names import Names
from shootout.charts.page import Page, chart
from shootout.charts.panels import Plot, panels
from shootout.charts.rows import by_heading, order
from shootout.charts.theme import dot
from shootout.errors import InputError
from shootout.notes import listed
from shootout.results.words.terms import capital, plain, series

MAX_ROWS, MAX_TIERS = 200, 40
PANEL_PX = 270
ALL_NAMED = 12  # past this many dots in a panel, the outclassed go unnamed
MAX_LISTED = 12
LOG_FROM = 10  # the ratio of the highest cost to the lowest


@chart
def front(page: Page) -> None:
    """Against the first cost, a panel for each tier. With no cost, a line for each entry."""
    words, theme, frame = page.words, page.theme, page.result.frame
    of, costs = words.question["of"], words.question["cost"]
    if not costs and frame[of].nunique() > MAX_ROWS:
        raise InputError(f"This chart has room for {MAX_ROWS} {of}s. Ask for fewer, or a cost.")
    if costs and frame["tier"].nunique() > MAX_TIERS:
        raise InputError(f"This chart has room for {MAX_TIERS} tiers. Group by another column.")
    key = [*page.game_key(page.game_dot), ("Hollow: outclassed", dot(theme.muted, theme.paper))]
    names = [_cost_name(page, each.rpartition(":")[0]) for each in costs or ()]
    key += [(f"Best for the {names[0]}", {"color": theme.muted, "lw": 1.3})] if costs else []
    page.open(
        "A dot is the average over the match-ups. To outclass, a rival must be no worse in "
        f"{series(['any of them', *(f'in {name}' for name in names)], 'or')}, and better in one.",
        key=key,
    )

    is_grouped = frame["tier"].nunique() > 1 or words.question.get("group_by")
    tiers = [words.own(words.labels.get(t, capital(t))) for t in map(str, frame["tier"])]
    frame = frame.assign(hollow=frame["status"] == "dominated", heading=tiers if is_grouped else "")
    axis = of_figures(words.quantity(), frame[ends(words.quantity().column)])
    better = "higher" if page.result.told["better"] > 0 else "lower"
    axis = axis._replace(unit=f"{axis.unit} ({better} is better)")
    (_against_cost if costs else _listed)(page, frame, axis)


def _cost_name(page: Page, column: str) -> str:
    return page.words.own(column) if column in page.words.labels else plain(column)


def _listed(page: Page, frame: pd.DataFrame, axis: Axis) -> None:
    words, of, quantity = page.words, page.words.question["of"], page.words.quantity()
    rows = frame.groupby(["heading", of], sort=False)[quantity.column].mean().reset_index()
    worse = -page.result.told["better"] * rows[quantity.column]
    rows = rows.iloc[np.lexsort((worse, rows["heading"].factorize()[0]))]
    rows = rows.assign(label=[words.label({of: name}) for name in rows[of]])
    lanes = Lanes(page, by_heading(page, rows, quantity.column), axis, lane_px=DOTS_PX)
    game_dots(lanes, quantity, frame.merge(lanes.rows[[of, "y"]].assign(heading=rows["heading"])))


def _against_cost(page: Page, frame: pd.DataFrame, y: Axis) -> None:
    column, _, better = page.words.question["cost"][0].rpartition(":")
    frame = frame.assign(x=frame[f"cost.{column}"].astype(float))
    least, most = frame["x"].min(), frame["x"].max()
    if least >= 0 and most > LOG_FROM * (paid := frame["x"][frame["x"] > 0].min()):
        x = Axis(paid / (1.5 if least else 3), 1.5 * most, log=True)
    else:
        margin = 0.08 * (most - least) or 1
        x = Axis(least - margin, most + margin)
    free = "; free at the left edge" * bool(x.log and not least)
    x = x._replace(unit=f"{capital(_cost_name(page, column))} ({better}er is better{free})")
    y = y._replace(high=y.high + 0.05 * (y.high - y.low))  # with room for the names at the top
    means = frame.groupby("heading", sort=False)[page.words.quantity().column].mean()
    tiers = [means.index[place] for place in order(page, [*means.index], means)]
    for place in panels(page, tiers, 1):
        rows = frame[frame["heading"] == tiers[place]]
        names = Names(Plot(page, x, y, PANEL_PX))
        _fronts(names, rows.sort_values("x", ascending=better == "low"))
        _name(names, rows)


def _fronts(names: Names, rows: pd.DataFrame) -> None:
    """The rows run from the best cost to the worst."""
    page, axes = names.plot.page, names.plot.axes
    for system in page.words.systems:
        own, ink = rows[rows["system"] == system], page.colour(system)
        x, y, low, high = own[["x", *ends(page.words.quantity().column)]].to_numpy(float).T
        best = (np.maximum if page.result.told["better"] > 0 else np.minimum).accumulate(y)
        axes.step(x, best, where="post", color=ink, lw=1.3)
        names.keep_off(np.repeat(x, 2)[1:], np.repeat(best, 2)[:-1])
        names.keep_clear(x, y)
        axes.vlines(x, low, high, ink, lw=0.8)
        hollow = own["hollow"].to_numpy()
        axes.plot(x[hollow], y[hollow], alpha=0.55, **page.game_dot(system, 4, hollow=True))
        axes.plot(x[~hollow], y[~hollow], label=system, zorder=3, **page.game_dot(system, 5.5))


def _name(names: Names, rows: pd.DataFrame) -> None:
    """Those on a front that find no room by their dots are listed under the panel."""
    page, words = names.plot.page, names.plot.page.words
    of, quantity = words.question["of"], words.quantity()
    rows = rows if len(rows) <= ALL_NAMED else rows[~rows["hollow"]]
    unnamed: dict[str, list[str]] = {}
    for row in rows.sort_values(["hollow", "rank"], kind="stable").to_dict("records"):
        x, y, name = row["x"], row[quantity.column], words.label({of: row[of]})
        named = names.name(x, y, f"{name} {quantity.text(y)}", page.colour(row["system"]))
        if not named and not row["hollow"]:
            unnamed.setdefault(row["system"], []).append(f"{name} ({quantity.text(y)}, at {x:,g})")
    for system, rest in unnamed.items():
        said = f"Also not outclassed in {words.game(system)}: {listed(rest, MAX_LISTED)}."
        page.small(said, colour=page.colour(system))
