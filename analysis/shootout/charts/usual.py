"""Each study's usual chart."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from shootout.charts.curves import by_time, survival
from shootout.charts.outcomes import outcomes
from shootout.charts.style import save
from shootout.charts.wins import wins
from shootout.results.result import Result

USUAL: dict[str, Callable[..., Figure]] = {
    "compare": outcomes,
    "fight": survival,
    "duel": wins,
    "aftermath": by_time,
}


def plot(result: Result, path: str | Path | None = None, **options: Any) -> Figure:
    """Draw the result, and write it to `path` (.png, .svg or .pdf) if one is given."""
    figure = USUAL[result.study](result, **options)
    if path is not None:
        save(figure, path)
    return figure
