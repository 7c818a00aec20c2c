"""What a change does to each match-up, with its interval."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from shootout.charts.style import (
    BACKED,
    GREY,
    LACKING,
    TEXT_PT,
    colour,
    new_chart,
    rows_of,
    system_key,
    text,
    tidy,
)
from shootout.results.finding import Finding
from shootout.results.grid import LISTED_BY, Grid

MOST_ROWS = 150
LANE_IN = 0.11


def differences(finding: Finding, figure: Figure | None = None) -> Figure:
    """A dot for each system and match-up. It is hollow where the sign is not known."""
    frame, told = finding.frame, finding.told
    row_of, labels = match_ups(finding, frame)
    key = system_key(finding)
    if (frame["verdict"] == "undecided").any():
        key.append(Line2D([], [], color=GREY, marker="o", mfc="white", ls="", label="undecided"))
    height_in = lanes_height(frame, labels)
    figure = new_chart(finding, told["headline"], told["setting"], key, height_in, figure)
    axes = figure.subplots()
    y = lanes(axes, frame, row_of, labels)
    for system, rows in frame.groupby("system", sort=False):
        ink, at = colour(finding, str(system)), y[rows.index]
        x, low, high = (told["times"] * rows[f"difference{end}"] for end in ("", "_lo", "_hi"))
        faces = np.where(rows["verdict"] == "undecided", "white", ink).tolist()
        axes.scatter(x, at, 18, faces, edgecolors=ink, linewidths=1, zorder=3)
        axes.hlines(at, low, high, color=ink, lw=1.4)
    remark(axes, frame[frame["verdict"] == "not covered"], y)
    axes.axvline(0, color=GREY, lw=0.8)
    axes.set_xlabel(text(f"after minus before, in {told['unit']}"), size=TEXT_PT - 1)
    return figure


def match_ups(finding: Finding, frame: pd.DataFrame) -> tuple["pd.Series[int]", list[str]]:
    """Each row's match-up, and their labels."""
    listed = {*LISTED_BY.values()} & {*frame} and "sides" in frame
    keys = finding.told["varied"] or ["sides" if listed else frame.columns[1]]
    cells = frame[["system", *keys]].assign(trials=0)
    if "weapon" not in cells:  # which labels a lone match-up
        cells = cells.assign(weapon=frame[keys[0]])
    return rows_of(Grid(cells, finding.provenance), MOST_ROWS)


def lanes_height(frame: pd.DataFrame, labels: list[str]) -> float:
    return 0.8 + max(LANE_IN * (frame["system"].nunique() + 1) * len(labels), 0.7)


def lanes(axes: Axes, frame: pd.DataFrame, row_of: Any, labels: list[str]) -> Any:
    """Band the axes by match-up, with a lane for each system. Gives each row's height."""
    place, systems = pd.factorize(frame["system"])
    for row in range(0, len(labels), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#f3f3f3", lw=0, zorder=0)
    tidy(axes)
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(axis="x", color="#dddddd", lw=0.5)
    axes.set_axisbelow(True)
    axes.tick_params(labeltop=len(labels) > 15)
    return row_of + (place - (len(systems) - 1) / 2) / (len(systems) + 1)


def remark(axes: Axes, rows: pd.DataFrame, y: Any) -> None:
    """Write the verdict in lanes that have nothing to draw."""
    for at, system, verdict in zip(y[rows.index], rows["system"], rows["verdict"], strict=True):
        words, place = text(f"{system}: {verdict}"), axes.get_yaxis_transform()
        axes.text(0.01, at, words, transform=place, **LACKING, **BACKED)
