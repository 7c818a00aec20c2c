"""Each book's published weapon stats, against its own formulas."""

import numpy as np
import pandas as pd

from shootout.charts.figures import dot
from shootout.charts.lettering import wrapped
from shootout.charts.page import Key, Page, chart
from shootout.charts.plane import NAME_PT, Axis, Plane, columns, write
from shootout.results.words.terms import stat_name

MOST_NAMED = 3
MOST_PANEL_PX = 300


@chart
def formulas(page: Page) -> None:
    """A panel for each book, with a point for each printed stat that has a formula."""
    words, theme, stats = page.words, page.theme, page.result.details["weapons"]
    stats = stats.assign(differs=stats["published"] != stats["formula"])
    count = f"{stats['differs'].sum()} of {len(stats)}"
    page.open(
        f"{count} printed weapon stats differ from what the book's own formula gives",
        "A point is one stat of one weapon. Above the line, the book prints more than its formula "
        "gives. Each book has its own units, and so its own scale.",
        [
            Key("Agrees, once rounded", dot(theme.muted, theme.paper)),
            Key("Differs", dot(theme.muted)),
        ],
    )
    books = [rows for _, rows in stats.groupby("system", sort=False)]
    names = [words.game(rows["system"].iloc[0]) for rows in books]
    order = page.order(names, [rows["differs"].mean() for rows in books])
    spans, top = columns(page, 1 if page.narrow else len(books)), page.top
    for place, book in enumerate(order):
        page.top = page.top + 8 if page.narrow else top
        _panel(page, spans[place % len(spans)], books[book])


def _panel(page: Page, span: tuple[float, float], points: pd.DataFrame) -> None:
    system, x, y = points["system"].iloc[0], points["unrounded"], points["published"]
    ink = page.colour(system)
    write(page, span, page.words.game(system), bold=True, colour=ink)
    write(page, span, f"{points['differs'].sum()} of {len(points)} differ")
    least, most = min(x.min(), y.min(), 0), max(x.max(), y.max())
    margin = 0.07 * (most - least)
    axis = Axis(least - margin, most + margin, whole=True)
    height = min(span[1] - span[0], MOST_PANEL_PX) - (70 if page.narrow else 0)
    plane = Plane(page, span, height, axis, axis, ("By the formula", "As printed"))
    plane.axes.plot(axis.limits, axis.limits, color=page.theme.muted, lw=0.8, zorder=1)
    faces = [ink if differs else page.theme.paper for differs in points["differs"]]
    plane.axes.scatter(x, y, 18, facecolors=faces, edgecolors=ink, linewidths=0.9, zorder=2)
    plane.keep_clear(x, y)
    plane.keep_clear(*[np.linspace(*axis.limits, 40)] * 2)
    outliers = points.assign(gap=(y - x).abs()).query("gap > 1").nlargest(MOST_NAMED, "gap")
    for point in outliers.to_dict("records"):
        stat = f"{stat_name(system, point['stat'])} " if points["stat"].nunique() > 1 else ""
        figures = f"{stat}{point['published']:g}, not {point['formula']:g}"
        parts = page.words.name(point["weapon"]), figures
        name = "\n".join(wrapped(part, 0.45 * (span[1] - span[0]), NAME_PT) for part in parts)
        away = -1 if point["published"] > point["unrounded"] else 1  # from the line
        plane.name(point["unrounded"], point["published"], name, side=away)
