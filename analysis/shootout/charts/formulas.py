"""Each book's published weapon stats, against its own formulas."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from shootout.charts.style import GREY, TEXT_PT, colour, name_panel, new_chart, text, tidy
from shootout.results.finding import Finding

MOST_NAMED = 3
APART = 0.12  # of a panel's height, between two names


def formulas(finding: Finding, figure: Figure | None = None) -> Figure:
    stats = finding.details["weapons"]
    stats = stats.assign(agrees=stats["published"] == stats["formula"])
    key = [
        Line2D([], [], ls="", marker="o", color=GREY, mfc="none", label="agrees, once rounded"),
        Line2D([], [], ls="", marker="o", color=GREY, label="differs"),
    ]
    caption = (
        "A point is one weapon's stat. Above the line, the book prints more than its formula gives."
    )
    headline = "Published weapon stats against each book's own formulas"
    panels = stats.groupby("system", sort=False)
    figure = new_chart(finding, headline, caption, key, 2.8 if len(panels) > 2 else 3.7, figure)
    row = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, (system, points) in zip(row, panels, strict=True):
        name_panel(axes, finding, str(system))
        _panel(axes, points, colour(finding, str(system)))
    row[0].set_ylabel("published", size=TEXT_PT - 1)
    return figure


def _panel(axes: Axes, points: pd.DataFrame, ink: str) -> None:
    x, y = points["unrounded"], points["published"]
    least, most = min(x.min(), y.min(), 0), max(x.max(), y.max())
    margin = 0.07 * (most - least)
    ends = least - margin, most + margin
    axes.plot(ends, ends, color="#bbbbbb", lw=1, zorder=0)
    faces = [("white" if agrees else ink) for agrees in points["agrees"]]
    axes.scatter(x, y, 16, facecolors=faces, edgecolors=ink, linewidths=0.8)
    axes.set(xlim=ends, ylim=ends, aspect="equal")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    tally = f"{points['agrees'].sum()} of {len(points)} agree"
    axes.set_xlabel(f"by formula: {tally}", size=TEXT_PT - 1)
    tidy(axes)
    _name_outliers(axes, points.assign(x=x, gap=(y - x).abs()), ends)


def _name_outliers(axes: Axes, points: pd.DataFrame, ends: tuple[float, float]) -> None:
    """Names go on the side away from the line, where there is room for them."""
    named: list[float] = []
    span = ends[1] - ends[0]
    for point in points[points["gap"] > 1].sort_values("gap", ascending=False).to_dict("records"):
        x, y = point["x"], point["published"]
        if len(named) == MOST_NAMED or any(abs(y - other) < APART * span for other in named):
            continue
        name = text(point["weapon"]) + f"\n{point['stat']}" * (points["stat"].nunique() > 1)
        width = 0.026 * max(map(len, name.splitlines())) * span
        if (x - ends[0] if y > x else ends[1] - x) > width:
            side: dict[str, Any] = {"ha": "right" if y > x else "left", "va": "center"}
            offset = -4 if y > x else 4, 0
            axes.annotate(name, (x, y), offset, textcoords="offset points", size=6.5, **side)
            named.append(y)
