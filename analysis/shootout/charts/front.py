"""Weapons or armours that nothing dominates, and those that something does."""

from math import floor, log10
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullFormatter, StrMethodFormatter
from matplotlib.transforms import Bbox

from shootout.charts.style import (
    GREY,
    TEXT_PT,
    UNCLIPPED,
    as_shown,
    colour,
    figure_range,
    new_chart,
    row_label,
    system_key,
    text,
    tidy,
    title_of,
)
from shootout.errors import InputError
from shootout.results.finding import Finding

MOST_ROWS = 200
ROW_IN, PANEL_IN = 0.17, 2.3
ALL_NAMED = 12  # past this many, the dominated go unnamed
LOG_FROM = 30  # the ratio of the highest cost to the lowest


def front(finding: Finding, figure: Figure | None = None) -> Figure:
    """Against the first cost, a panel for each system. With no cost, a row for each entry."""
    question, frame = finding.provenance["question"], finding.frame
    of, systems = question["of"], list(frame["system"].unique())
    if not question["cost"] and frame[of].nunique() > MOST_ROWS:
        raise InputError(f"This chart has room for {MOST_ROWS} {of}s. Ask for fewer, or a cost.")
    key = [
        *system_key(finding),
        Line2D([], [], ls="", marker="o", color=GREY, label="not dominated"),
        Line2D([], [], ls="", marker="o", color=GREY, mfc="white", label="dominated"),
    ]
    headline, unit = finding.told["headline"], text(finding.told["unit"])
    caption = (
        "Each dot is a mean over the match-ups. To dominate, a rival must be no worse in every "
        f"one{' and in cost' * bool(question['cost'])}. {finding.provenance['setting']}"
    )
    rows_in = 0.6 + ROW_IN * frame[of].nunique() + 0.35 * frame["tier"].nunique()
    height_in = 0.3 + PANEL_IN * len(systems) if question["cost"] else rows_in
    figure = new_chart(finding, headline, caption, key, height_in, figure)
    if question["cost"]:
        _against_cost(figure, finding, systems, unit)
    else:
        _listed(figure, finding, systems, unit)
    return figure


def _listed(figure: Figure, finding: Finding, systems: list[str], unit: str) -> None:
    of = finding.provenance["question"]["of"]
    tiers = [rows for _, rows in as_shown(finding, finding.frame).groupby("tier", sort=False)]
    heights = [rows[of].nunique() for rows in tiers]
    panels = figure.subplots(len(tiers), sharex=True, squeeze=False, height_ratios=heights)[:, 0]
    for rows, axes in zip(tiers, panels, strict=True):
        names = rows.groupby(of)["p"].mean().sort_values(ascending=finding.told["better"] < 0).index
        for place, system in enumerate(systems):
            own = rows[rows["system"] == system]
            y = names.get_indexer(pd.Index(own[of])) + 0.2 * (place - (len(systems) - 1) / 2)
            _dots(axes, own["p"], y, own, colour(finding, system))
            axes.hlines(y, own["p_lo"], own["p_hi"], color="black", lw=0.8, zorder=4)
        tidy(axes)
        axes.grid(axis="y", color="#eeeeee")
        axes.set_yticks(range(len(names)), [row_label({of: name}) for name in names])
        axes.set(ylim=(len(names) - 0.5, -0.5))
        if len(tiers) > 1:
            axes.set_title(text(rows["tier"].iloc[0]), size=TEXT_PT, loc="left")
    panels[-1].set_xlim(*figure_range(finding))
    panels[-1].set_xlabel(unit, size=TEXT_PT - 1)


def _against_cost(figure: Figure, finding: Finding, systems: list[str], unit: str) -> None:
    question, frame = finding.provenance["question"], as_shown(finding, finding.frame)
    column, _, better = question["cost"][0].rpartition(":")
    cost, of = f"cost.{column}", question["of"]
    panels = figure.subplots(len(systems), sharex=True, squeeze=False)[:, 0]
    least = frame.loc[frame[cost] > 0, cost].min()
    if frame[cost].max() > LOG_FROM * least:
        # Linear below the least cost, so that what is free has a place.
        panels[0].set_xscale("symlog", linthresh=10 ** floor(log10(least)), linscale=0.4)
        panels[0].xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
        panels[0].xaxis.set_minor_formatter(NullFormatter())
    for system, axes in zip(systems, panels, strict=True):
        rows, shade = frame[frame["system"] == system], colour(finding, system)
        for _, tier in rows.groupby("tier"):
            # The best to be had for each cost.
            tier = tier.sort_values(cost, ascending=better == "low")
            best = tier["p"].cummax() if finding.told["better"] > 0 else tier["p"].cummin()
            axes.step(tier[cost], best, where="post", color=shade, lw=0.8, alpha=0.5)
        _dots(axes, rows[cost], rows["p"], rows, shade)
        axes.vlines(rows[cost], rows["p_lo"], rows["p_hi"], "black", lw=0.8, zorder=4)
        tidy(axes)
        axes.margins(0.04, 0.14)
        axes.set_title(title_of(finding, system), size=TEXT_PT, loc="left")
        axes.set_ylabel(unit, size=TEXT_PT - 1)
    panels[-1].set_xlabel(text(f"{column} ({better} is better)"), size=TEXT_PT - 1)
    figure.draw_without_rendering()
    for system, axes in zip(systems, panels, strict=True):
        _name(axes, frame[frame["system"] == system], of, cost)


def _dots(axes: Axes, x: Any, y: Any, rows: pd.DataFrame, shade: str) -> None:
    hollow = (rows["status"] == "dominated").to_numpy()
    for which, face in ((hollow, "white"), (~hollow, shade)):  # the front goes on top
        axes.plot(x[which], y[which], "o", ms=4.5, mfc=face, mec=shade, mew=0.8, **UNCLIPPED)


def _name(axes: Axes, rows: pd.DataFrame, of: str, cost: str) -> None:
    """Each name goes in the first free corner of its dot, or is left off."""
    dots = axes.transData.transform(rows[[cost, "p"]].to_numpy(float))
    taken = [Bbox([dot, dot]).padded(axes.figure.dpi / 72 * 2) for dot in dots]
    if len(rows) > ALL_NAMED:
        rows = rows[rows["status"] != "dominated"]
    rows = rows.sort_values("dominates", ascending=False, kind="stable")
    for name, x, p in rows[[of, cost, "p"]].to_numpy():
        for dx, dy in ((-3, 3), (3, 3), (-3, -3), (3, -3)):
            label = axes.annotate(
                row_label({of: name}, 26),
                (x, p),
                (dx, dy),
                textcoords="offset points",
                ha="left" if dx > 0 else "right",
                va="bottom" if dy > 0 else "top",
                size=TEXT_PT - 2,
                in_layout=False,
                zorder=5,
            )
            box = label.get_window_extent()
            if axes.bbox.x0 < box.x0 and box.x1 < axes.bbox.x1 and not box.count_overlaps(taken):
                taken.append(box)
                break
            label.remove()
