"""Several games in one lane, each as a dot under its figure."""

from collections.abc import Sequence

import pandas as pd

from shootout.charts.axis import ends
from shootout.charts.lanes import Lanes
from shootout.charts.lettering import apart, width_px
from shootout.charts.page import Page
from shootout.results.words import Quantity
from shootout.results.words.terms import series

DOTS_PX = 34


def game_dots(lanes: Lanes, quantity: Quantity, rows: pd.DataFrame) -> None:
    """The rows have `y`, `system`, `hollow`, and the figure with its interval."""
    page, name, systems = lanes.page, quantity.column, lanes.page.words.systems
    rows = rows.dropna(subset=name)
    spans = rows.groupby("y")[name].agg(["min", "max"])
    lanes.axes.hlines(spans.index + 6, spans["min"], spans["max"], color=page.theme.faint, lw=4)
    for place, system in enumerate(systems):
        own = rows[rows["system"] == system]
        y = own["y"].to_numpy() + 6 + 7 / len(systems) * (place - (len(systems) - 1) / 2)
        x, low, high = own[ends(name)].to_numpy(float).T
        lanes.axes.hlines(y, low, high, color=page.colour(system), lw=0.9)
        for hollow in (True, False):
            which = (own["hollow"] == hollow).to_numpy()
            style = page.game_dot(system, hollow=hollow)
            lanes.axes.plot(x[which], y[which], label=system, **style)
    size = page.size - 1
    rows = rows.assign(text=rows[name].map(quantity.text))
    rows["width"] = [width_px(text, size) + 4 for text in rows["text"]]
    for _, lane in rows.sort_values(name, kind="stable").groupby("y"):
        lane = lane if lane["width"].sum() <= lanes.right - lanes.left else lane.iloc[[0, -1]]
        wanted = [*lanes.px(lane[name])]
        places = apart(wanted, [*lane["width"]], lanes.left - 5, lanes.right + 5)
        for x, (y, text, system) in zip(places, lane[["y", "text", "system"]].values, strict=True):
            page.text(x, y - 7, text, size, colour=page.colour(system), ha="center")


def missing_dots(page: Page, systems: Sequence[str]) -> None:
    page.top += 6
    if games := series(map(page.words.game, systems), "or"):
        page.small(f"A dot is missing where {games} had no rule or stats for it.")
