"""Grids of one figure, with a panel for each system and one scale for all."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from shootout.charts.style import (
    TEXT_PT,
    chance_of,
    label_top_too,
    name_panel,
    new_chart,
    row_label,
    rows_of,
    systems_in,
    wrapped,
)
from shootout.errors import InputError, unknown
from shootout.results import Comparison, Duels, Fights
from shootout.results.result import Result
from shootout.spelling import option_text

MOST_ROWS, MOST_COLUMNS = 200, 80
MOST_ABREAST, MOST_NUMBERED = 15, 32  # columns across the page
ROW_IN, LINE_IN = 0.19, 0.15
LINE = 44  # characters
HATCH: dict[str, Any] = {"facecolor": "white", "edgecolor": "#999999", "hatch": "////", "lw": 0}
CENTRED: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False}
MEDIANS = {"attacks": "attacks", "rounds": "rounds of ammunition", "seconds": "seconds"}


class Scale(NamedTuple):
    column: str  # of the result's frame
    times: int
    unit: str
    colours: str
    norm: Normalize


def heat_map(
    result: Comparison | Fights, measure: str | None = None, figure: Figure | None = None
) -> Figure:
    """Weapon by armour. `measure` is an event, "down" unless stated.

    For fights it is the median "attacks" (unless stated), "rounds" or "seconds".
    """
    if isinstance(result, Comparison):
        event, each = measure or "down", "hit" if result.per_hit else "attack"
        scale = Scale(chance_of(result, event), 100, f"% of {each}s", "magma_r", Normalize(0, 100))
        return _grids(result, "armour", scale, f"The chance of '{event}' from one {each}", figure)
    span = "attacks" if measure is None or measure in set(result.cells["until"]) else measure
    if span not in MEDIANS:
        raise unknown("measure of a fight", span, MEDIANS)
    medians = result.frame[f"median_{span}"].dropna().to_numpy()
    norm = LogNorm(medians.min(initial=1), 1.5 * medians.max(initial=2))
    scale = Scale(f"median_{span}", 1, f"median {MEDIANS[span]}", "magma", norm)
    about = "∞: most fights never end. " + result.clocks() * (span == "seconds")
    return _grids(result, "armour", scale, "How long the target lasts", figure, about)


def duel_matrix(result: Duels, figure: Figure | None = None) -> Figure:
    """How often each weapon beats each target weapon."""
    if "target_weapon" not in result.keys:
        raise InputError(
            f"duel_matrix needs both sides' weapons. Give {option_text('target_weapon')} too."
        )
    scale = Scale("p_win", 100, "% of duels won by the row", "PuOr", Normalize(0, 100))
    about = "Rows are the shooter's side and columns the target's. Draws are not wins."
    return _grids(result, "target_weapon", scale, "Who wins the duel", figure, about)


def _grids(
    result: Result, across: str, scale: Scale, headline: str, figure: Figure | None, about: str = ""
) -> Figure:
    row_of, rows = rows_of(result, MOST_ROWS, across)
    column_of, names = pd.factorize(result.frame[across])
    if len(names) > MOST_COLUMNS:
        raise InputError(
            f"This chart has room for {MOST_COLUMNS} columns, not {len(names):,}. "
            f"Pick some with result.where({across}=[...])."
        )
    columns = [row_label({"weapon": name}, 40) for name in names]
    frame = result.frame.assign(row=row_of, column=column_of)
    (rows, lines), systems = wrapped(rows, LINE), systems_in(result)
    abreast = len(systems) * len(columns) <= MOST_ABREAST
    down = 1 if abreast else len(systems)
    rows_in = max(ROW_IN, LINE_IN * lines) * max(len(rows), 4)
    height_in = 0.7 + down * (0.4 + 0.055 * max(map(len, columns)) + rows_in)
    caption = " ".join(filter(None, [about.strip(), _noise(result, scale), result.setting()]))
    gaps = ["not covered"] * bool(frame["not_covered"].notna().any())
    gaps += ["not asked"] * (len(frame) < len(systems) * len(rows) * len(columns))
    key = [Patch(label=", or ".join(gaps), **HATCH)] * bool(gaps)
    figure = new_chart(result, headline, caption, key, height_in, figure)

    panels = list(figure.subplots(down, len(systems) // down, sharey=True, squeeze=False).flat)
    for axes, system in zip(panels, systems, strict=True):
        mesh = _grid(axes, frame[frame["system"] == system], (len(rows), len(columns)), scale)
        name_panel(axes, result, system)
        size = TEXT_PT - (1.5 if len(columns) <= 40 else 3.5)
        axes.set_xticks(range(len(columns)), columns, rotation=90, size=size)
        axes.set_yticks(range(len(rows)), rows, size=TEXT_PT - 1.5)
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.tick_params(length=0)
        if abreast:  # else each panel's foot labels the next one's top
            label_top_too(axes)
    bar = figure.colorbar(
        mesh, ax=panels, location="top", aspect=45, pad=0.1 / height_in, format="{x:g}"
    )
    if isinstance(scale.norm, LogNorm):
        steps = [step * 10**power for power in range(5) for step in (1, 2, 5)]
        bar.set_ticks([step for step in steps if step <= mesh.get_clim()[1]])
        bar.minorticks_off()
    bar.set_label(scale.unit, size=TEXT_PT - 1)
    bar.ax.tick_params(labelsize=TEXT_PT - 1)
    return figure


def _grid(axes: Axes, cells: pd.DataFrame, shape: tuple[int, int], scale: Scale) -> QuadMesh:
    covered = cells[cells["not_covered"].isna()]
    values = scale.times * covered[scale.column].to_numpy(float)
    shaded = np.where(np.isnan(values), np.array(scale.norm.vmax), values)
    table = np.full(shape, np.nan)
    table[covered["row"], covered["column"]] = shaded
    axes.patch.set(**HATCH)  # it shows through where there is no figure
    edges = (np.arange(length + 1) - 0.5 for length in shape[::-1])
    mesh = axes.pcolormesh(*edges, table, cmap=scale.colours, norm=scale.norm, ec="white", lw=0.3)
    inks = np.where(mesh.to_rgba(shaded)[:, :3] @ [0.3, 0.6, 0.1] < 0.55, "white", "black")
    size = 7 if shape[1] <= 20 else 6
    for x, y, value, ink in zip(covered["column"], covered["row"], values, inks, strict=True):
        if shape[1] <= MOST_NUMBERED or np.isnan(value):  # no colour can say "never"
            axes.text(x, y, _number(value, scale), size=size, color=ink, **CENTRED)
    return mesh


def _number(value: float, scale: Scale) -> str:
    if scale.times == 1:
        return "∞" if np.isnan(value) else f"{value:.4g}"
    return "<1" if 0 < value < 1 else ">99" if 99 < value < 100 - 1e-9 else f"{value:.0f}"


def _noise(result: Result, scale: Scale) -> str:
    """A square has no room for its interval, so give the widest."""
    low, middle, high = (result.frame[scale.column + end] for end in ("_lo", "", "_hi"))
    if result.exact or middle.isna().all():
        return ""
    if (middle.notna() & high.isna()).any():
        return "Dice noise leaves some medians with no upper bound."
    widest = scale.times * max((high - middle).max(), (middle - low).max())
    unit = " points" if scale.times == 100 else ""
    return f"Dice noise is at most ±{np.ceil(10 * widest) / 10:g}{unit} in any square."
