"""Where along a stat the goal is met."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator

from shootout.charts.differences import lanes, lanes_height, match_ups, remark
from shootout.charts.style import BACKED, GREY, TEXT_PT, colour, new_chart, system_key, text, tidy
from shootout.results.finding import Finding

MOST_PANELS = 6
PANEL_IN = 1.9
BOLD: dict[str, Any] = {"lw": 4, "solid_capstyle": "butt"}
ASIDE: dict[str, Any] = {"size": TEXT_PT - 2, "color": GREY, "ha": "right", "va": "top"}
ALPHAS = {"fits": 1.0, "undecided": 0.35}


def solution(finding: Finding, figure: Figure | None = None) -> Figure:
    """A few match-ups get their whole curves. More get only the stretches that fit."""
    frame, told = finding.frame, finding.told
    row_of, labels = match_ups(finding, frame)
    curves = len(labels) <= MOST_PANELS
    key = system_key(finding)
    for verdict in (each for each in ALPHAS if (frame["verdict"] == each).any()):
        key.append(Line2D([], [], color=GREY, alpha=ALPHAS[verdict], label=verdict, **BOLD))
    if curves:
        key.append(Line2D([], [], color="black", lw=0.8, ls="--", label="goal"))
    columns = min(len(labels), 2)
    rows = -(-len(labels) // columns)
    height_in = 0.9 + PANEL_IN * rows if curves else lanes_height(frame, labels)
    figure = new_chart(finding, told["headline"], told["setting"], key, height_in, figure)
    if not curves:
        axes = figure.subplots()
        y = lanes(axes, frame, row_of, labels)
        _stretches(axes, finding, frame, y)
        remark(axes, frame[frame["least"].isna()], y)
        _dial_axis(axes, finding)
        return figure

    scan = finding.details["scan"]
    panel_of, _ = match_ups(finding, scan)
    for panel, label in enumerate(labels):
        first = figure.axes[0] if panel else None
        axes = figure.add_subplot(rows, columns, panel + 1, sharey=first)
        _curves(axes, finding, scan[panel_of == panel])
        lacking = frame[(row_of == panel) & frame["least"].isna()]
        asides = "\n".join(map(text, lacking["system"] + ": " + lacking["verdict"]))
        axes.text(0.98, 0.97, asides, transform=axes.transAxes, **ASIDE, **BACKED)
        axes.set_title(label if told["varied"] else "", size=TEXT_PT, loc="left")
        if panel % columns == 0:
            axes.set_ylabel(text(told["unit"]), size=TEXT_PT - 1)
        tidy(axes)
        _dial_axis(axes, finding)
    return figure


def _curves(axes: Axes, finding: Finding, scan: pd.DataFrame) -> None:
    times = finding.told["times"]
    for system, points in scan.groupby("system", sort=False):
        ink, x = colour(finding, str(system)), points["value"]
        y, low, high = (times * points[f"figure{end}"].astype(float) for end in ("", "_lo", "_hi"))
        axes.fill_between(x, low, high, color=ink, alpha=0.2, lw=0, step="mid")
        axes.plot(x, y, color=ink, lw=1, drawstyle="steps-mid")
        axes.plot(x, times * points["aim"], color="black", lw=0.8, ls="--", drawstyle="steps-mid")
        for verdict, alpha in ALPHAS.items():
            met = y.where(points["verdict"] == verdict)
            axes.plot(x, met, color=ink, alpha=alpha, drawstyle="steps-mid", **BOLD)
            alone = met.where(met.shift(1).isna() & met.shift(-1).isna())
            axes.plot(x, alone, "s", color=ink, alpha=alpha, ms=4)


def _stretches(axes: Axes, finding: Finding, frame: pd.DataFrame, y: Any) -> None:
    for at, row in zip(y, frame.to_dict("records"), strict=True):
        if row["verdict"] in ALPHAS:
            ink, alpha = colour(finding, row["system"]), ALPHAS[row["verdict"]]
            ends = [row["least"], row["most"]]
            axes.plot(ends, [at, at], color=ink, alpha=alpha, marker="|", ms=4, **BOLD)


def _dial_axis(axes: Axes, finding: Finding) -> None:
    question = finding.provenance["question"]
    low, high = question["between"]
    if finding.told["whole"]:
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        low, high = low - 0.5, high + 0.5
    elif 0 < 10 * low <= high:
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 3) if high <= 1000 * low else (1,)))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axes.tick_params(axis="x", which="minor", labelbottom=False)
    axes.set_xlim(low, high)
    axes.set_xlabel(text(question["vary"]), size=TEXT_PT - 1)
