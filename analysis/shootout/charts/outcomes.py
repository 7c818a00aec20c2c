"""What one attack does, with the systems side by side."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from shootout.charts.style import (
    BACKED,
    GREY,
    LACKING,
    TEXT_PT,
    UNCLIPPED,
    colour,
    label_top_too,
    name_panel,
    new_chart,
    rows_of,
    shade,
    systems_in,
    tidy,
    wrapped,
)
from shootout.results.comparison import Comparison

MOST_ROWS = 300
ROW_IN, LINE_IN = 0.21, 0.16
LINE = 44  # characters
# From the left: the outcome, the event that it ends at, and how far it is from black to white.
BANDS = (
    ("dead", "kill", -0.6),
    ("down", "down", 0.0),
    ("stunned", "stun", 0.45),
    ("hurt", "harm", 0.75),
    ("unhurt", "hit", 0.93),
)
OUT = "black"
FIGURE: dict[str, Any] = {"size": TEXT_PT - 1.5, "va": "center", "in_layout": False}
FATAL: dict[str, Any] = {
    "marker": "D",
    "markersize": 3.5,
    "color": "white",
    "markeredgecolor": "black",
    "ls": "",
}


def outcomes(result: Comparison, figure: Figure | None = None) -> Figure:
    """A stacked bar for each cell. Draws on `figure` if one is given."""
    frame, (row_of, labels) = result.frame, rows_of(result, MOST_ROWS)
    each = "hit" if result.per_hit else "attack"
    caption = f"What one {each} does to a fresh target. {result.setting()}"
    key = [
        *(
            Patch(facecolor=shade(GREY, by), edgecolor=GREY, lw=0.3, label=name)
            for name, _, by in BANDS
        ),
        Line2D([], [], label="fatal if nobody helps", **FATAL),
    ]
    later = result.out_after_s is not None
    if later:
        label = f"out at {result.out_after_s:g} s (thin bar)"
        key.append(Line2D([], [], color=OUT, lw=2.5, solid_capstyle="butt", label=label))
        caption += " 'Out' is unconscious, helpless or dead."
    (labels, lines), systems = wrapped(labels, LINE), systems_in(result)
    height_in = 0.8 + max(ROW_IN * (1 + later), LINE_IN * lines) * len(labels)
    figure = new_chart(result, headline(result), caption, key, height_in, figure)

    panels = figure.subplots(1, len(systems), sharey=True, squeeze=False)[0]
    for axes, system in zip(panels, systems, strict=True):
        own = frame["system"] == system
        _bars(axes, frame[own], row_of[own], colour(result, system))
        name_panel(axes, result, system)
        label_top_too(axes)
        axes.set_xlabel(f"% of {each}s", size=TEXT_PT - 1)
    panels[0].set_yticks(range(len(labels)), labels)
    panels[0].set_ylim(len(labels) - 0.5, -0.5)

    return figure


def headline(result: Comparison) -> str:
    """Which system is deadliest, by each measure that could claim the word."""
    frame = result.frame
    if result.out_after_s is not None:
        return _still_out(result)
    by_cell = frame.groupby(result.varied or ["weapon"], dropna=False, observed=True)
    shared = frame[by_cell["p_down"].transform("count") == frame["system"].nunique()]
    if frame["system"].nunique() < 2 or shared.empty or not result.per_hit:
        return f"Outcomes of one {'hit' if result.per_hit else 'attack'}"
    leads: dict[str, list[str]] = {}
    for event in ("down", "kill", "fatal"):
        columns = [f"p_{event}", f"p_{event}_lo", f"p_{event}_hi"]
        means = shared.groupby("system", observed=True)[columns].mean().sort_values(columns[0])
        if means[columns[1]].iloc[-1] > means[columns[2]].iloc[:-1].max():
            title = result.provenance["systems"][means.index[-1]]["title"]
            leads.setdefault(title, []).append(f"'{event}'")
    claims = "; ".join(f"{title} leads on {', '.join(events)}" for title, events in leads.items())
    rows = "these rows" if len(shared) == len(frame) else "the rows that all cover"
    averaged = f", on average over {rows}" if result.varied else ""
    return f"Per hit{averaged}: {claims or 'no system clearly leads'}"


def _still_out(result: Comparison) -> str:
    words = f"Out after {result.out_after_s:g} s"
    frame, systems = result.frame.dropna(subset="p_out"), result.provenance["systems"]
    if result.varied or frame.empty:
        return f"{words}, beside what one {'hit' if result.per_hit else 'attack'} does at once"
    each = zip(frame["system"], frame["p_out"], strict=True)
    return f"{words}: " + ", ".join(f"{systems[name]['title']} {_whole(p)}" for name, p in each)


def _whole(chance: float) -> str:
    """Rounding must not make it look impossible, or certain."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _out_bars(axes: Axes, cells: pd.DataFrame, rows: "pd.Series[float]") -> None:
    axes.barh(rows, 100 * cells["p_out"], 0.16, color=OUT)
    axes.hlines(rows, 100 * cells["p_out_lo"], 100 * cells["p_out_hi"], color=GREY, lw=0.8)
    for row, chance in zip(rows, cells["p_out"], strict=True):
        if chance > 0.85:  # no room past its end
            axes.text(100 * chance - 2, row, _whole(chance), ha="right", **FIGURE, **BACKED)
        elif not np.isnan(chance):
            axes.text(100 * chance + 2, row, _whole(chance), **FIGURE)


def _bars(axes: Axes, cells: pd.DataFrame, rows: "pd.Series[int]", base: str) -> None:
    left, thickness, middles = np.zeros(len(cells)), 0.78, rows.astype(float)
    if "p_out" in cells:  # it takes the foot of each row
        _out_bars(axes, cells, middles + 0.27)
        thickness, middles = 0.5, middles - 0.15
    for _, event, by in BANDS:
        right = 100 * cells[f"p_{event}"].to_numpy()
        axes.barh(middles, right - left, thickness, left, color=shade(base, by))
        left = right
    for event in ("down", "fatal"):
        low, high = 100 * cells[f"p_{event}_lo"], 100 * cells[f"p_{event}_hi"]
        axes.hlines(middles, low, high, color="black", lw=0.8)
    axes.plot(100 * cells["p_fatal"], middles, markeredgewidth=0.6, **UNCLIPPED, **FATAL)
    for row in rows[cells["not_covered"].notna()]:
        axes.text(3, row, "not covered", **LACKING)
    tidy(axes)
    axes.set_xlim(0, 100)
    axes.set_xticks([0, 25, 50, 75, 100])
    axes.tick_params(axis="y", length=0)
