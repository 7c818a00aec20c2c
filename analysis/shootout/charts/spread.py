"""Two kinds of doubt about each figure: the dice, and the rulings."""

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from shootout.charts.style import (
    GREY,
    TEXT_PT,
    UNCLIPPED,
    as_shown,
    colour,
    figure_range,
    new_chart,
    row_label,
    text,
    tidy,
    title_of,
)
from shootout.errors import InputError
from shootout.results.finding import Finding

MOST_ROWS = 150
BAR_IN = 0.11
PALE = 0.35


def spread(finding: Finding, figure: Figure | None = None) -> Figure:
    if "spread" not in finding.details:
        raise InputError("The spread chart is of rulings. Run sensitivity with vary='rules'.")
    frame = as_shown(finding, finding.details["spread"], "least", "most")
    row_of, labels = frame["match_up"].factorize()
    if len(labels) > MOST_ROWS:
        raise InputError(
            f"This chart has room for {MOST_ROWS} match-ups, not {len(labels):,}. Ask for fewer."
        )
    systems = list(frame["system"].unique())
    key = [
        *(Patch(color=colour(finding, name), label=title_of(finding, name)) for name in systems),
        Patch(color=GREY, alpha=PALE, lw=0, label="any one ruling changed"),
        Line2D([], [], color="black", lw=1, label="dice noise"),
    ]
    what = finding.told["headline"].partition(" moves ")[2].partition(",")[0]
    caption = f"The dot is the figure under our rulings. {finding.provenance['setting']}"
    height_in = 0.7 + BAR_IN * (len(systems) + 1) * len(labels)
    headline = f"How much {what} rests on rulings"
    figure = new_chart(finding, headline, caption, key, height_in, figure)
    axes, thickness = figure.subplots(), 1 / (len(systems) + 1)
    for place, system in enumerate(systems):
        own, shade = frame["system"] == system, colour(finding, system)
        y = row_of[own] + (place - (len(systems) - 1) / 2) * thickness
        figures = frame.loc[own, ["p", "p_lo", "p_hi", "least", "most"]]
        p, low, high, least, most = figures.to_numpy(float).T
        axes.barh(y, most - least, 0.85 * thickness, least, color=shade, alpha=PALE)
        axes.plot(p, y, "o", ms=4, color=shade, **UNCLIPPED)
        axes.hlines(y, low, high, color="black", lw=1, zorder=3)
    tidy(axes)
    axes.set_yticks(range(len(labels)), [row_label({"weapon": label}, 44) for label in labels])
    axes.set(xlim=figure_range(finding), ylim=(len(labels) - 0.5, -0.5))
    axes.set_xlabel(text(finding.told["unit"]), size=TEXT_PT - 1)
    return figure
