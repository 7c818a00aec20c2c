"""Each system's own measure of damage, in its own units."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from shootout.catalogue import Spec, checked
from shootout.charts.style import (
    GREY,
    LACKING,
    TEXT_PT,
    colour,
    label_top_too,
    name_panel,
    new_chart,
    rows_of,
    systems_in,
    text,
    tidy,
    wrapped,
)
from shootout.errors import InputError, unknown
from shootout.results import Comparison

AT_LEAST = Spec("Sum each value with those above it", bool)
MOST_ROWS, MOST_TICKED = 200, 8
FILLED = 0.82  # of a row's height
NOT_DAMAGE = "outcome", "fatal", "disable", "hits", "location", "later"
UNITS = {"body": "BODY", "stun": "STUN", "dp": "damage points, Dp", "blood_loss": "blood loss"}
# Blunt results follow the wounds in one list, but are no worse: "at least" starts again here.
NEW_LADDERS = ("stinging",)


def distribution(
    result: Comparison,
    measure: str | Mapping[str, str] | None = None,
    at_least: bool = False,
    figure: Figure | None = None,
) -> Figure:
    """The chance of exactly, or `at_least`, each value: a row for each match-up.

    `measure` is one for all systems, or one by system. Unless stated it is each one's damage.
    """
    measures, at_least = _measures(result, measure), bool(checked(AT_LEAST, at_least, "at_least"))
    if at_least and "location" in measures.values():
        raise InputError("Locations have no order. Drop at_least, or choose another measure.")
    row_of, labels = rows_of(result, MOST_ROWS)
    each, few = "hit" if result.per_hit else "attack", len(labels) <= MOST_TICKED
    headline = f"The chance that one {each} does {'at least' if at_least else 'exactly'} this much"
    noise = "" if result.exact else f" Whiskers are {result.noise}."
    caption = f"Each system has its own units and scale.{noise} {result.setting()}"
    labels, lines = wrapped(labels, 20 if few else 32)
    height_in = 1.6 + max(max(0.8 if few else 0.3, 0.14 * lines) * len(labels), 1.5)
    figure = new_chart(result, headline, caption, [], height_in, figure)

    panels = figure.subplots(1, len(measures), squeeze=False)[0]
    for axes, (system, name) in zip(panels, measures.items(), strict=True):
        tidy(axes)
        name_panel(axes, result, system)
        own = (result.cells["system"] == system).to_numpy()
        floors = len(labels) - 1 - row_of[own].to_numpy()
        counted = name in result.provenance["measures"].get(system, {})
        drawn = own & result.cells["not_covered"].isna().to_numpy() & counted
        axes.set(ylim=(0, len(labels)), xticks=[], yticks=[])
        for floor in floors[~drawn[own]]:
            place = axes.get_yaxis_transform()
            axes.text(0.05, floor + FILLED / 2, "not covered", transform=place, **LACKING)
        if drawn.any():
            top = _bars(axes, result, system, name, drawn, floors[drawn[own]], at_least)
            scale = f"\nfull height: {top}% of {each}s"
            axes.set_xlabel(text(UNITS.get(name, name)) + scale, size=TEXT_PT - 1)
            label_top_too(axes)
            if few:
                ticks = [floor + part for floor in floors for part in (0, FILLED)]
                axes.set_yticks(ticks, ["0", f"{top}%"] * len(floors), size=TEXT_PT - 2.5)
    middles = np.arange(len(labels))[::-1] + FILLED / 2
    panels[0].set_yticks(middles, labels, minor=True)
    panels[0].tick_params("y", which="minor", length=0, pad=26 * few + 4, labelsize=TEXT_PT - 1.5)
    return figure


def _measures(result: Comparison, given: str | Mapping[str, str] | None) -> dict[str, str]:
    systems = systems_in(result)
    stated = dict(given) if isinstance(given, Mapping) else dict.fromkeys(systems, given or "")
    for system, name in stated.items():
        if system not in systems:
            raise unknown("system", system, systems)
        if name and name not in result.measures:
            raise unknown("distribution", name, result.measures)
    chosen = {}
    for system in systems:
        own = (m for m in result.provenance["measures"].get(system, {}) if m not in NOT_DAMAGE)
        chosen[system] = stated.get(system) or next(own, "outcome")
    return chosen


def _bars(
    axes: Axes,
    result: Comparison,
    system: str,
    measure: str,
    cells: NDArray[np.bool_],
    floors: NDArray[np.integer],
    at_least: bool,
) -> int:
    """Gives the per cent that a bar of full height stands for."""
    names = result.provenance["measures"][system][measure]["labels"]
    counts = result.histogram(measure)
    seen = np.flatnonzero(counts[cells].sum(axis=0))
    counts = counts[:, : seen.max() + 1]
    starts = [at for at, name in enumerate(names[: seen.max() + 1]) if name in NEW_LADDERS]
    if at_least:
        ladders = np.split(counts, starts, axis=1)
        counts = np.hstack([ladder[:, ::-1].cumsum(axis=1)[:, ::-1] for ladder in ladders])
    low, middle, high = (result.share("p", counts.T)[p].T[cells] for p in ("p_lo", "p", "p_hi"))
    if at_least:  # every attack does at least nothing
        low[:, 0] = middle[:, 0] = high[:, 0] = 1
    top = int(np.ceil(round(10 * high.max(), 9)) * 10)
    x, tall = np.arange(counts.shape[1]), 100 * FILLED / top
    half = 0.4 if len(x) < 40 else 0.5
    edges, base = np.ravel([x - half, x + half], "F"), colour(result, system)
    for floor, lo, p, hi in zip(floors, low, middle, high, strict=True):
        steps = floor + tall * np.ravel([p, 0 * p], "F")[:-1]
        axes.stairs(steps, edges, baseline=floor, fill=True, fc=base, ec=base, lw=0.4)
        axes.vlines(x[p > 0], floor + tall * lo[p > 0], floor + tall * hi[p > 0], "black", lw=0.5)
        axes.axhline(floor, color=GREY, lw=0.4)
    for start in starts:
        axes.axvline(start - 0.5, color=GREY, lw=0.6, ls=":")
    axes.set_xlim(-0.5 - 0.02 * len(x), len(x) - 0.4)
    if names:
        axes.set_xticks(x, [text(names[at]) for at in x], rotation=90, size=TEXT_PT - 2)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
        axes.xaxis.set_major_formatter("{x:g}")
    return top
