"""Weapons or armours that no rival outclasses, and those that one does."""

import numpy as np
import pandas as pd

from shootout.charts.figures import (
    DOTS_PX,
    Scale,
    dot,
    ends,
    game_dot,
    game_dot_key,
    game_dots,
    missing_dots,
)
from shootout.charts.lanes import Lane, Lanes
from shootout.charts.page import SMALL_PT, Key, Page, chart
from shootout.charts.plane import Axis, Plane
from shootout.errors import InputError
from shootout.results.words.terms import capital, plain, series

MOST_ROWS, MOST_TIERS = 200, 40
PANEL_PX = 270
ALL_NAMED = 12  # past this many dots in a panel, the outclassed go unnamed
MOST_LISTED = 12
LOG_FROM = 10  # the ratio of the highest cost to the lowest


@chart
def front(page: Page) -> None:
    """Against the first cost, a panel for each tier. With no cost, a line for each entry."""
    words, theme, scale, frame = page.words, page.theme, Scale(page), page.result.frame
    of, costs = words.question["of"], words.question["cost"]
    if not costs and frame[of].nunique() > MOST_ROWS:
        raise InputError(f"This chart has room for {MOST_ROWS} {of}s. Ask for fewer, or a cost.")
    if costs and frame["tier"].nunique() > MOST_TIERS:
        raise InputError(f"This chart has room for {MOST_TIERS} tiers. Group by another column.")
    key = [*game_dot_key(page), Key("Hollow: outclassed", dot(theme.muted, theme.paper))]
    names = [_cost_name(page, each.rpartition(":")[0]) for each in costs or ()]
    key += [Key(f"Best for the {names[0]}", {"color": theme.muted, "lw": 1.3})] if costs else []
    how = (
        "A dot is the average over the match-ups. To outclass, a rival must be no worse in "
        f"{series(['any of them', *(f'in {name}' for name in names)], 'or')}, and better in one."
    )
    page.open(words.headline(), scale.subtitle(how), key)

    frame = frame.assign(hollow=frame["status"] == "dominated")
    tiers = {str(tier): rows for tier, rows in frame.groupby("tier", sort=False)}
    grouped = len(tiers) > 1 or words.question.get("group_by")
    headed = [
        (words.labels.get(tier, capital(tier)) if grouped else "", rows)
        for tier, rows in tiers.items()
    ]
    unit = f"{scale.unit} ({'higher' if page.result.told['better'] > 0 else 'lower'} is better)"
    (_against_cost if costs else _listed)(page, scale, headed, unit)


def _cost_name(page: Page, column: str) -> str:
    return page.words.own(column) if column in page.words.labels else plain(column)


def _listed(page: Page, scale: Scale, tiers: list[tuple[str, pd.DataFrame]], unit: str) -> None:
    of, each_lane, placed = page.words.question["of"], list[Lane](), []
    for heading, rows in tiers:
        means = rows.groupby(of, sort=False)[scale.column].mean()
        means = means.sort_values(ascending=page.result.told["better"] < 0, kind="stable")
        labels = [page.words.label({of: name}) for name in means.index]
        order = page.order(labels, means)
        lane_of = {means.index[old]: new for new, old in enumerate(order, len(each_lane))}
        placed.append(rows.assign(lane=rows[of].map(lane_of)))
        each_lane += [Lane(page.words.own(heading), labels[place]) for place in order]
    frame = pd.concat(placed)
    limits = scale.limits(frame[ends(scale.column)])
    lanes = Lanes(page, each_lane, limits, unit, ticks=scale.ticks, lane_px=DOTS_PX)
    game_dots(lanes, scale, frame.assign(y=lanes.y[frame["lane"]]))
    page.top += 4
    dots = frame["system"].value_counts()
    missing_dots(page, [s for s in page.words.systems if dots[s] < len(each_lane)])


def _against_cost(
    page: Page, scale: Scale, tiers: list[tuple[str, pd.DataFrame]], unit: str
) -> None:
    frame = page.result.frame
    column, _, better = page.words.question["cost"][0].rpartition(":")
    costs = frame[f"cost.{column}"].astype(float)
    least, most = costs.min(), costs.max()
    if least >= 0 and most > LOG_FROM * (paid := costs[costs > 0].min()):
        x = Axis(paid / (1.5 if least else 3), 1.5 * most, log=True)
    else:
        margin = 0.08 * (most - least) or 1
        x = Axis(least - margin, most + margin)
    low, high = scale.limits(frame[ends(scale.column)], room=0.05)
    y = Axis(low, high + 0.09 * (high - low), scale.ticks)  # with room for the names at the top
    notes = [f"{better}er is better", *(["free at the left edge"] if x.log and not least else [])]
    units = f"{capital(_cost_name(page, column))} ({'; '.join(notes)})", unit
    figures = [rows[scale.column].mean() for _, rows in tiers]
    for place in page.order([heading for heading, _ in tiers], figures):
        heading, rows = tiers[place]
        page.paragraph(heading, page.size + 1, bold=True, gap=0)
        plane = Plane(page, (page.left, page.right), PANEL_PX, x, y, units)
        rows = rows.assign(x=rows[f"cost.{column}"], y=scale.times * rows[scale.column])
        _fronts(plane, scale, rows.sort_values("x", ascending=better == "low"))
        _names(plane, scale, rows)
        page.top += 10


def _fronts(plane: Plane, scale: Scale, rows: pd.DataFrame) -> None:
    """The rows run from the best cost to the worst."""
    page, axes = plane.page, plane.axes
    for system in page.words.systems:
        own, ink = rows[rows["system"] == system], page.colour(system)
        if own.empty:
            continue
        x, hollow = plane.x.at(own["x"]), own["hollow"].to_numpy()
        y, low, high = scale.times * own[ends(scale.column)].to_numpy(float).T
        best = (np.maximum if page.result.told["better"] > 0 else np.minimum).accumulate(y)
        axes.step(x, best, where="post", color=ink, lw=1.3)
        plane.keep_off(np.repeat(own["x"].to_numpy(), 2)[1:], np.repeat(best, 2)[:-1])
        axes.vlines(x, low, high, ink, lw=0.8)
        axes.plot(x[hollow], y[hollow], alpha=0.55, **game_dot(page, system, True, 4))
        axes.plot(
            x[~hollow], y[~hollow], label=system, zorder=3, **game_dot(page, system, size=5.5)
        )


def _names(plane: Plane, scale: Scale, rows: pd.DataFrame) -> None:
    """Those on a front that find no room by their dots are listed under the panel."""
    page, of = plane.page, plane.page.words.question["of"]
    plane.keep_clear(rows["x"], rows["y"])
    rows = rows if len(rows) <= ALL_NAMED else rows[~rows["hollow"]]
    unnamed: dict[str, list[str]] = {}
    for row in rows.sort_values(["hollow", "rank"], kind="stable").to_dict("records"):
        name, figure = page.words.label({of: row[of]}), scale.text(row[scale.column])
        named = plane.name(row["x"], row["y"], f"{name} {figure}", page.colour(row["system"]))
        if not named and not row["hollow"]:
            unnamed.setdefault(row["system"], []).append(f"{name} ({figure}, at {row['x']:,g})")
    for system, names in unnamed.items():
        more = [f"{len(names) - MOST_LISTED:,} more"] if names[MOST_LISTED:] else []
        listed = series([*names[:MOST_LISTED], *more])
        told = f"Also not outclassed in {page.words.game(system)}: {listed}."
        page.paragraph(told, SMALL_PT, colour=page.colour(system), gap=1)
