"""What moves a figure most: stats or rulings, the largest first."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from shootout.charts.style import GREY, TEXT_PT, colour, new_chart, system_key, text, tidy, title_of
from shootout.errors import InputError
from shootout.results.finding import Finding

ROW_IN = 0.2
MOST_STATS, MOST_RULINGS = 150, 25
PALE = 0.3


def tornado(finding: Finding, figure: Figure | None = None) -> Figure:
    draw = _stats if finding.provenance["question"]["vary"] == "stats" else _rulings
    return draw(finding, figure)


def _stats(finding: Finding, figure: Figure | None) -> Figure:
    frame, span = finding.frame, finding.provenance["question"]["span"]
    if len(frame) > MOST_STATS:
        raise InputError(
            f"This chart has room for {MOST_STATS} stats, not {len(frame)}. Try fewer weapons."
        )
    groups = [rows for _, rows in frame.groupby(["system", "match_up"], sort=False)]
    key = [
        Patch(color=GREY, label="one point"),
        Patch(color=GREY, alpha=PALE, label=f"up to {span} points"),
        Patch(facecolor="white", edgecolor=GREY, hatch="/////", label="hatched: the stat lowered"),
    ]
    height_in = 0.5 + ROW_IN * len(frame) + 0.35 * len(groups)
    headline, measures = finding.told["headline"].partition(", in ")[0], finding.told["measures"]
    figure = new_chart(finding, headline, finding.provenance["setting"], key, height_in, figure)
    heights = [len(rows) for rows in groups]
    panels = figure.subplots(
        len(groups), len(measures), sharex=True, squeeze=False, height_ratios=heights
    )
    for rows, pair in zip(groups, panels, strict=True):
        system, y = rows["system"].iloc[0], np.arange(len(rows))
        for axes, measure in zip(pair, measures, strict=True):
            for rung, lane in {"least": -1, "most": 1, "down": -1, "up": 1}.items():
                style = {"alpha": PALE if rung in ("least", "most") else 1, "edgecolor": "white"}
                style |= {"color": colour(finding, system), "hatch": "/////" * (lane < 0)}
                _bars(axes, y + 0.2 * lane, finding, rows, f"{measure}_{rung}", 0.4, **style)
            _finish(axes, [])
            axes.set_ylim(len(rows) - 0.5, -0.5)
        for unread in y[~rows["read"]]:
            pair[0].text(0, unread, "  never read", size=TEXT_PT - 2, color=GREY, va="center")
        labels = rows["stat"] + (" (" + rows["role"] + ")").replace(" (primary)", "")
        pair[0].set_yticks(y, [text(label) for label in labels])
        match_up = f": {text(rows['match_up'].iloc[0])}" * (frame["match_up"].nunique() > 1)
        title = title_of(finding, system) + match_up
        pair[0].set_title(title, size=TEXT_PT, loc="left").set_in_layout(len(title) < 40)
    for axes, what in zip(panels[-1], measures.values(), strict=True):
        axes.set_xlabel(text(f"change in {what}{_points(finding)}"), size=TEXT_PT - 1)
    return figure


def _rulings(finding: Finding, figure: Figure | None) -> Figure:
    moving = finding.frame[finding.frame["change"] != 0]
    rows = moving.head(MOST_RULINGS)
    caption = (
        f"{len(rows)} of {len(finding.frame)} single changes, each in the match-up it moves most; "
        f"{len(finding.frame) - len(moving)} move nothing. ⇄ reverses a pair of weapons or "
        f"systems. {finding.provenance['setting']}"
    )
    headline = finding.told["headline"].partition(", in percentage")[0]
    height_in = 0.7 + ROW_IN * max(len(rows), 1)
    figure = new_chart(finding, headline, caption, system_key(finding), height_in, figure)
    axes, colours = figure.subplots(), [colour(finding, system) for system in rows["system"]]
    _bars(axes, np.arange(len(rows)), finding, rows, "change", 0.7, color=colours)
    flips = np.where(rows["weapon_flips"] + rows["system_flips"] > 0, "⇄ ", "")
    names = zip(flips, rows["switch"], rows["value"], strict=True)
    _finish(axes, [text(f"{flip}{switch} = {value}") for flip, switch, value in names])
    axes.set_ylim(max(len(rows), 1) - 0.5, -0.5)
    axes.set_xlabel(f"change{_points(finding)}", size=TEXT_PT - 1)
    return figure


def _points(finding: Finding) -> str:
    return ", percentage points" if finding.told["times"] == 100 else ""


def _bars(
    axes: Axes, y: Any, finding: Finding, rows: pd.DataFrame, name: str, height: float, **style: Any
) -> None:
    change, low, high = (
        finding.told["times"] * rows[[name, f"{name}_lo", f"{name}_hi"]].to_numpy(float).T
    )
    axes.barh(y, np.nan_to_num(change), height, lw=0, **style)
    axes.hlines(y, low, high, color="black", lw=0.7)


def _finish(axes: Axes, labels: list[str]) -> None:
    tidy(axes)
    axes.use_sticky_edges = False
    axes.axvline(0, color=GREY, lw=0.6)
    axes.set_yticks(range(len(labels)), labels)
