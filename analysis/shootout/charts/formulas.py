"""Each book's published weapon stats, against its own formulas."""

import numpy as np
import pandas as pd

from shootout.charts.axis import Axis
from shootout.charts.lettering import wrapped
from shootout.charts.names import Names
from shootout.charts.page import SMALL_PT, Page, chart
from shootout.charts.panels import Plot, panels
from shootout.charts.rows import order
from shootout.charts.theme import dot
from shootout.results.words.terms import stat_name

MAX_NAMED = 3
MAX_PANEL_PX = 300


@chart
def formulas(page: Page) -> None:
    """A panel for each book, with a point for each printed stat that has a formula."""
    words, theme, stats = page.words, page.theme, page.result.details["weapons"]
    stats = stats.assign(differs=stats["published"] != stats["formula"])
    count = f"{stats['differs'].sum()} of {len(stats)}"
    page.open(
        "A point is one stat of one weapon. Above the line, the book prints more than its formula "
        "gives. Each book has its own units, and so its own scale.",
        key=[
            ("Agrees, once rounded", dot(theme.muted, theme.paper)),
            ("Differs", dot(theme.muted)),
        ],
        title=f"{count} printed weapon stats differ from what the book's own formula gives",
        terms=False,
    )
    shares = stats.groupby("system", sort=False)["differs"].mean()
    books = shares.index[order(page, [*map(words.game, shares.index)], shares)]
    for place in panels(page, [*map(words.game, books)], len(books), [*map(page.colour, books)]):
        _panel(page, stats[stats["system"] == books[place]])


def _panel(page: Page, points: pd.DataFrame) -> None:
    system, x, y = points["system"].iloc[0], points["unrounded"], points["published"]
    page.paragraph(f"{points['differs'].sum()} of {len(points)} differ")
    least, most = min(x.min(), y.min(), 0), max(x.max(), y.max())
    margin, ink = 0.07 * (most - least), page.colour(system)
    axis = Axis(least - margin, most + margin, "By the formula", whole=True)
    height = min(page.width, MAX_PANEL_PX) - (70 if page.narrow else 0)
    plot = Plot(page, axis, axis._replace(unit="As printed"), height)
    line = np.linspace(axis.low, axis.high, 40)
    plot.axes.plot(line, line, color=page.theme.muted, lw=0.8, zorder=1)
    faces = [ink if differs else page.theme.paper for differs in points["differs"]]
    plot.axes.scatter(x, y, 18, facecolors=faces, edgecolors=ink, linewidths=0.9, zorder=2)
    names = Names(plot)
    names.keep_clear(np.r_[x, line], np.r_[y, line])
    outliers = points.assign(gap=(y - x).abs()).query("gap > 1").nlargest(MAX_NAMED, "gap")
    for point in outliers.to_dict("records"):
        stat = f"{stat_name(system, point['stat'])} " if points["stat"].nunique() > 1 else ""
        figures = f"{stat}{point['published']:g}, not {point['formula']:g}"
        parts = page.words.name(point["weapon"]), figures
        name = "\n".join(wrapped(part, 0.45 * page.width, SMALL_PT) for part in parts)
        away = -1 if point["published"] > point["unrounded"] else 1  # from the line
        names.name(point["unrounded"], point["published"], name, side=away)
