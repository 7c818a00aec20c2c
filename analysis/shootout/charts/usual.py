"""Each study's usual chart, and the others by name."""

import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from shootout import registry
from shootout.charts.saving import save
from shootout.errors import unknown
from shootout.options import LOOKS
from shootout.results.answer import Answer
from shootout.studies.signatures import takes_looks


@takes_looks
def plot(
    result: Answer,
    path: str | Path | None = None,
    chart: str | None = None,
    *,
    overwrite: bool = False,
    **options: Any,
) -> Figure:
    """Draw a result or a finding, as a matplotlib figure.

    Args:
        result: What a study or an analysis gave, or what `load` did.
        path: Write it to this .png, .svg or .pdf too.
        chart: Which chart, such as heat_map or by_range. Default: the study's usual one.
        overwrite: Replace that file even if Shootout did not write it as a chart.
        **options: The chart's own, such as measure="kill"; or `figure`, to draw on one of yours.

    Example:
        >>> plot(compare(range_m=[5, 25, 100], armour="none"), chart="by_range")
    """
    chart = chart or next(iter(result.chart_names()), None)
    figure = chart_for(result.study, chart, options)(result, **options)
    if path is not None:
        save(figure, path, overwrite)
    return figure


def chart_for(study: str, chart: str | None, options: Iterable[str] = ()) -> Callable[..., Figure]:
    """The function that draws this chart, once it is known to take these options."""
    draw: Callable[..., Figure] = registry.command(study).answer.chart(chart)
    _page, *own = inspect.signature(draw).parameters
    known = *own, "figure", *LOOKS
    for name in options:
        if name not in known:
            raise unknown(f"option of {draw.__name__}", name, known)
    return draw
