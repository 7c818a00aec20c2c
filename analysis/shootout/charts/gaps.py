"""The match-ups on which the systems are furthest apart."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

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
from shootout.results.finding import Finding

MOST_ROWS = 25
ROW_IN = 0.22
MARKERS = "osD^v"


def gaps(finding: Finding, figure: Figure | None = None) -> Figure:
    rows, systems = (
        as_shown(finding, finding.frame.head(MOST_ROWS), "gap"),
        list(finding.provenance["systems"]),
    )
    marks = {system: MARKERS[place % len(MARKERS)] for place, system in enumerate(systems)}
    key = [
        Line2D([], [], ls="", marker=mark, color=colour(finding, s), label=title_of(finding, s))
        for s, mark in marks.items()
    ]
    pairs = finding.details["agreement"].dropna().to_dict("records")
    taus = "; ".join(f"{pair['system']} and {pair['other']} {pair['tau']:.2f}" for pair in pairs)
    headline, setting = finding.told["headline"], finding.told["setting"]
    caption = f"The widest {len(rows)} of {len(finding.frame)} match-ups. "
    caption += f"Agreement on the order of weapons (1 is full): {taus}. " * bool(taus) + setting
    figure = new_chart(finding, headline, caption, key, 0.7 + ROW_IN * len(rows), figure)
    axes, y = figure.subplots(), np.arange(len(rows))
    every = rows[[f"p_{system}" for system in systems]].astype(float)
    axes.hlines(y, every.min(axis=1), every.max(axis=1), color="#dddddd", lw=3, zorder=1)
    for system, mark in marks.items():
        p, low, high = (rows[f"p_{system}{end}"].astype(float) for end in ("", "_lo", "_hi"))
        axes.plot(p, y, mark, ms=5, color=colour(finding, system), **UNCLIPPED)
        axes.hlines(y, low, high, color="black", lw=0.8, zorder=3)
    tidy(axes)
    axes.set_yticks(y, [row_label({"weapon": name}, 44) for name in rows["match_up"]])
    axes.set(xlim=figure_range(finding), ylim=(len(rows) - 0.5, -0.5))
    axes.set_xlabel(text(finding.told["unit"]), size=TEXT_PT - 1)
    side = axes.secondary_yaxis("right")
    side.set_yticks(y, [f"{gap:.2g}" for gap in rows["gap"]], size=TEXT_PT - 1, color=GREY)
    side.set_ylabel("gap", size=TEXT_PT - 1, color=GREY)
    side.tick_params(length=0, pad=6)
    side.spines["right"].set_visible(False)
    return figure
