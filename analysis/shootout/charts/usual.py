"""Each study's usual chart, and the others by name."""

from importlib import import_module
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from shootout.charts.style import save
from shootout.errors import unknown
from shootout.results.finding import Finding
from shootout.results.result import Result

# By study, as module.function. The first is the usual one.
CHARTS = {
    "compare": (
        "outcomes.outcomes",
        "by_range.by_range",
        "distribution.distribution",
        "heat.heat_map",
        "body.body_map",
    ),
    "fight": ("curves.survival", "heat.heat_map"),
    "duel": ("wins.wins", "heat.duel_matrix"),
    "aftermath": ("curves.by_time",),
    "diff": ("differences.differences",),
    "solve": ("solution.solution",),
    "disagree": ("gaps.gaps",),
    "rank": ("front.front",),
    "sensitivity": ("tornado.tornado", "spread.spread"),
}


def plot(
    result: Result | Finding,
    path: str | Path | None = None,
    chart: str | None = None,
    **options: Any,
) -> Figure:
    """Draw the result, and write it to `path` (.png, .svg or .pdf) if one is given."""
    homes = dict(reversed(name.split(".")) for name in CHARTS[result.study])
    chart = chart or next(iter(homes))
    if chart not in homes:
        raise unknown(f"chart for {result.study}", chart, homes)
    figure: Figure = getattr(import_module(f"shootout.charts.{homes[chart]}"), chart)(
        result, **options
    )
    if path is not None:
        save(figure, path)
    return figure
