"""Labelled bars with their intervals, in panels side by side. A whole chart can be this:

    @chart
    def tolls(page: Page) -> None:
        page.open("Counted over the whole night.", key=page.interval_key())
        rows = by_game(page, page.result.frame, "p_win")
        bars(page, rows, {"p_win": "Wins", "mean_deaths": "Deaths"}, amounts=["mean_deaths"])

For lanes that are not games, give each row a `heading` and a `label`, and use `by_heading`.
"""

from collections.abc import Callable, Collection, Mapping

import pandas as pd

from shootout.charts.axis import Axis, ends, extent
from shootout.charts.lanes import BAR_PX, TALL, Lanes
from shootout.charts.page import Page
from shootout.results.words.terms import amount, whole_percent

LANE_PX = BAR_PX + 6
MAX_ACROSS, MAX_ON_A_PHONE = 4, 3


def bars(
    page: Page,
    rows: pd.DataFrame,
    titles: Mapping[str, str],
    amounts: Collection[str] = (),
    text: Callable[[float], str] = amount,
) -> None:
    """A panel for each column in `titles`. It is a chance, on a track that stands for 100%, unless
    it is one of the `amounts`, which may be below nought. Its interval is in `_lo` and `_hi`."""
    rows = rows.drop(columns="not_covered", errors="ignore")  # one panel may have what others lack
    blocks = -(-len(titles) // (MAX_ON_A_PHONE if page.narrow else MAX_ACROSS))
    across, is_tall = -(-len(titles) // blocks), len(rows) * LANE_PX > TALL
    for start in range(0, len(titles), across):
        columns, axes = list(titles)[start : start + across], []
        for column in columns:
            low, high = extent(rows.filter(ends(column))) if column in amounts else (0, 1)
            axes.append(Axis(low, high if high > low else 1, titles[column] * is_tall, marks={}))
        page.top += 10 * bool(start)
        lanes = Lanes(page, rows, axes[0], titles=[titles[c] for c in columns], lane_px=LANE_PX)
        every = lanes.rows
        for place, (column, axis) in enumerate(zip(columns, axes, strict=True)):
            if place:
                lanes.panel(place, axis)
            for y in every.loc[every[column].isna(), "y"]:
                lanes.remark(y, "not covered", "none")
            lanes.rows = every.dropna(subset=column)
            _panel(lanes, column, text if column in amounts else whole_percent)


def _panel(lanes: Lanes, column: str, text: Callable[[float], str]) -> None:
    theme = lanes.page.theme
    if text is whole_percent:
        lanes.axes.barh(lanes.rows["y"], 1, BAR_PX, color=theme.faint, alpha=0.5)
    else:
        lanes.axes.axvline(0, color=theme.muted, lw=0.8, clip_on=False)
    lanes.bars(column)
    lanes.bar_values(column, lambda row: [text(row[column])])
