"""Curves through time, with a panel for each match-up and a line for each system."""

from collections.abc import Iterable, Iterator
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from shootout.charts.style import (
    GREY,
    LACKING,
    TEXT_PT,
    UNCLIPPED,
    colour,
    new_chart,
    rows_of,
    system_key,
    text,
    tidy,
)
from shootout.results import Aftermaths, Fights
from shootout.results.result import Result

MOST_PANELS = 120
PANEL_IN = 1.75
TIME_TICKS: dict[float, str] = {0: "0", 10: "10 s", 60: "1 min", 600: "10 min", 3 * 3600: "3 h"}


def survival(result: Fights, figure: Figure | None = None, by: str = "attacks") -> Figure:
    """The share of fights still going, `by` "attacks", "rounds" or "seconds"."""
    curves = result.survival(by)
    caption = f"Per cent of fights still going{bands(result)}. {result.setting()}"
    if by == "seconds":
        caption += f" {result.clocks()}"
    figure, panels = match_ups(result, "How long the target lasts", caption, [], figure)
    # Wide enough to see 99 in 100 of the slowest fights end.
    latest = curves[by][curves["p"].shift(fill_value=0) > 0.01]
    right = max(latest.to_numpy().max(initial=0) or _cap(result, by), 2)
    for axes, base, curve in _lines(result, curves, panels):
        x = np.append(curve[by], max(right, curve[by].max()))
        low, middle, high = (
            100 * np.append(curve[p], curve[p].iloc[-1]) for p in ("p_lo", "p", "p_hi")
        )
        axes.fill_between(x, low, high, step="post", color=base, alpha=0.25, lw=0)
        axes.step(x, middle, where="post", color=base, lw=1.4)
    for axes in panels:
        axes.set_xlim(0, right)
        axes.set_xlabel("rounds of ammunition" if by == "rounds" else by, size=TEXT_PT - 1)
        axes.locator_params("x", integer=True, nbins=6)
    return figure


def _cap(result: Fights, by: str) -> float:
    """About where fights that never end were given up."""
    each = result.cells.get("action_s", default=pd.Series()).fillna(1) if by == "seconds" else 1
    return float(np.max((result.cells["max_attacks"] * each).fillna(0)))


def by_time(result: Aftermaths, figure: Figure | None = None) -> Figure:
    """The chance of being out, and dead, as time passes."""
    few = len(result.times_s) <= len(TIME_TICKS)  # then each has a mark and a tick
    ticks = {s: TIME_TICKS.get(s, f"{s:g} s") for s in result.times_s} if few else TIME_TICKS
    line: dict[str, Any] = {"lw": 1.4, "marker": "o" if few else "", "ms": 4, **UNCLIPPED}
    styles: dict[str, dict[str, Any]] = {
        "out": line | {"label": "out or dead"},
        "dead": line | {"label": "dead", "ls": ":", "mfc": "white"},
    }
    key = [Line2D([], [], color=GREY, **style) for style in styles.values()]
    caption = f"Per cent of targets{bands(result)}. {result.setting()} {result.clocks()}"
    figure, panels = match_ups(result, "Out, and dead, as time passes", caption, [*key], figure)
    for axes, base, curve in _lines(result, result.by_time, panels):
        for state, style in styles.items():
            low, middle, high = (100 * curve[f"p_{state}{end}"] for end in ("_lo", "", "_hi"))
            axes.fill_between(curve["seconds"], low, high, color=base, alpha=0.25, lw=0)
            axes.plot(curve["seconds"], middle, color=base, **style)
    for axes in panels:
        axes.set_xscale("symlog", linthresh=10, linscale=0.8)
        axes.set_xticks(list(ticks), list(ticks.values()), size=TEXT_PT - 2)
        axes.minorticks_off()
        axes.set_xlim(0, max(result.times_s[-1], 1))
        axes.set_xlabel("time since the last attack", size=TEXT_PT - 1)
    return figure


def bands(result: Result) -> str:
    """The end of a caption's sentence. An exact result has none."""
    return "" if result.exact else f"; bands are {result.noise}"


def match_ups(
    result: Result,
    headline: str,
    caption: str,
    key: list[Artist],
    figure: Figure | None,
    apart: str = "",
) -> tuple[Figure, list[Axes]]:
    """A panel from 0 to 100% for each match-up."""
    _, labels = rows_of(result, MOST_PANELS, apart, 90)
    across = len(labels) if len(labels) < 4 else 2 if len(labels) in (4, 8) else 3
    down = -(-len(labels) // across)
    height_in = max(PANEL_IN * down, 2.6)
    figure = new_chart(result, headline, caption, system_key(result) + key, height_in, figure)
    panels = list(figure.subplots(down, across, sharey=True, squeeze=False).flat)
    for spare in panels[len(labels) :]:
        spare.remove()
    for index, (axes, label) in enumerate(zip(panels, labels, strict=False)):
        tidy(axes)
        axes.set_title(fill(label, 96 // across), size=TEXT_PT)
        axes.set_ylim(0, 102)
        if index % across == 0:
            axes.set_ylabel("%", size=TEXT_PT - 1)
    return figure, panels[: len(labels)]


def _lines(
    result: Result, curves: pd.DataFrame, panels: list[Axes]
) -> Iterator[tuple[Axes, str, pd.DataFrame]]:
    (panel_of, _), whole = rows_of(result, MOST_PANELS), result.whole
    lacking: dict[Any, list[str]] = {}
    for cell, panel in enumerate(panel_of):
        keys = result.cells.loc[[cell], result.keys]
        system = keys["system"].iloc[0]
        if whole[cell]:
            yield panels[panel], colour(result, system), curves.merge(keys)
        else:
            lacking.setdefault(panel, []).append(system)
    for panel, systems in lacking.items():
        say_lacking(panels[panel], systems)


def say_lacking(axes: Axes, what: Iterable[str]) -> None:
    words = fill(text(f"not covered: {', '.join(what)}"), 40)
    place = 1, 0.95  # clear of a curve that stays at 100%
    axes.text(*place, words, ha="right", transform=axes.transAxes, **LACKING).set(va="top")
