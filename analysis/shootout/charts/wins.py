"""Who wins each duel."""

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from shootout.charts.style import (
    GREY,
    TEXT_PT,
    colour,
    label_top_too,
    new_chart,
    rows_of,
    system_key,
    systems_in,
    tidy,
    wrapped,
)
from shootout.results import Duels

MOST_ROWS = 150
BAR_IN = 0.15
LINE = 40  # characters
DRAW = "#cccccc"


def wins(result: Duels, figure: Figure | None = None) -> Figure:
    """A bar for each system and match-up: wins, then draws. The rest are losses."""
    frame, (row_of, labels) = result.frame, rows_of(result, MOST_ROWS, width=4 * LINE)
    (labels, lines), systems = wrapped(labels, LINE), systems_in(result)
    key = [*system_key(result), Patch(color=DRAW, label="draw")]
    height_in = 0.7 + BAR_IN * (max(len(systems), lines) + 1) * len(labels)
    headline = "How often the shooter's side wins"
    figure = new_chart(result, headline, result.setting(), key, height_in, figure)
    axes, thickness = figure.subplots(), 1 / (len(systems) + 1)
    for place, system in enumerate(systems):
        cells = frame[frame["system"] == system]
        y = row_of[cells.index] + (place - (len(systems) - 1) / 2) * thickness
        axes.barh(y, 100 * cells["p_win"], 0.9 * thickness, color=colour(result, system))
        axes.barh(y, 100 * cells["p_draw"], 0.9 * thickness, 100 * cells["p_win"], color=DRAW)
        axes.hlines(y, 100 * cells["p_win_lo"], 100 * cells["p_win_hi"], color="black", lw=0.8)
        for lacking in y[cells["not_covered"].notna()]:
            axes.text(
                1, lacking, f"{system}: not covered", size=TEXT_PT - 2, color=GREY, va="center"
            )
    tidy(axes)
    label_top_too(axes)
    axes.axvline(50, color=GREY, lw=0.6, ls="--")
    axes.set_yticks(range(len(labels)), labels)
    axes.set(xlim=(0, 100), ylim=(len(labels) - 0.5, -0.5))
    axes.set_xlabel("% of duels", size=TEXT_PT - 1)
    return figure
