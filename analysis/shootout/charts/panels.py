"""Small multiples, and the plot with two scales that most of them hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import pandas as pd

from shootout.charts.axis import Axis, ends
from shootout.charts.lettering import apart, height_px, line_px, wrapped
from shootout.charts.page import Key, Page
from shootout.charts.rows import match_ups
from shootout.charts.theme import square

MAX_PANELS, MAX_ACROSS = 120, 3
GAP, BAND = 14, 0.2
ENDS_PX = 82  # at the right, for such figures as "100 to 18%"


def panels(
    page: Page,
    titles: Sequence[str],
    across: int,
    colours: Sequence[str] = (),
    heading: str = "",
) -> Iterator[int]:
    """Narrows the page to each panel in turn, under its title. A phone has one column."""
    left, right, bold = page.left, page.right, not heading
    across = 1 if page.narrow else across
    width = (page.width + GAP) / across - GAP
    page.paragraph(heading, bold=True)
    for start in range(0, len(titles), across):
        top, feet, row = page.top, [], titles[start : start + across]
        tallest = max(height_px(wrapped(title, width, page.size, bold), page.size) for title in row)
        for place, title in enumerate(row, start):
            page.left = left + (place - start) * (width + GAP)
            page.right, page.top = page.left + width, top
            page.paragraph(title, bold=bold, colour=colours[place] if colours else "")
            page.top = top + tallest
            yield place
            feet.append(page.top)
        page.left, page.right, page.top = left, right, max(feet) + 9


def by_match_up(
    page: Page,
    frame: pd.DataFrame,
    by: str,
    along: str = "",
    across: int = MAX_ACROSS,
    most: int = MAX_PANELS,
) -> Iterator[pd.DataFrame]:
    """The rows of each match-up, with the page narrowed to its panel. The panels follow the
    result's grid. `along` is the key on their own axis."""
    keys = [key for key in page.words.varied if key != along]
    column_of, titles = match_ups(page, frame, by, most, keys)
    row_of, headings = pd.Series(0, frame.index), [""]
    if keys[1:]:
        inner = "armour" if "armour" in keys[1:] else keys[-1]
        row_of, headings = match_ups(page, frame, by, most, [k for k in keys if k != inner])
        codes, values = pd.factorize(frame[inner].astype(object), use_na_sentinel=False)
        column_of = pd.Series(codes, frame.index)
        titles = [page.words.label({inner: value}) for value in values]
    across = min(2 if len(titles) == 4 else len(titles), across)
    for row, heading in enumerate(headings):
        held = {*column_of[row_of == row]}  # a gap keeps the columns true in a ragged grid
        own = [title * (column in held) for column, title in enumerate(titles)]
        for column in panels(page, own, across, heading=heading):
            if column in held:
                yield frame[(row_of == row) & (column_of == column)]


def band_key(page: Page) -> Key:
    return page.interval_key(square(page.theme.muted, BAND))


class Plot:
    """Axes across the page or panel. `right` is room for the figures at the lines' ends."""

    def __init__(self, page: Page, x: Axis, y: Axis, height: float = 0, right: float = 10) -> None:
        self.page, self.x, self.y = page, x, y
        self.size = page.size - (1.5 if y.marks else 0.5)
        page.paragraph(y.unit, page.size - 0.5, colour=page.theme.muted)
        height = height or max(100, min(0.3 * page.width, 190))
        levels = y.ticks(height / 28)
        self.left = page.left + y.label_px(self.size)
        self.top, self.right, self.bottom = page.top + 8, page.right - right, page.top + 8 + height
        self.axes = page.axes(self.left, self.top, self.right, self.bottom)
        self.axes.set_yticks(list(levels), list(levels.values()))
        self.axes.set_ylim(y.low, y.high)
        x.lay_along(self.axes, self.right - self.left, self.size)
        self.axes.tick_params(axis="x", pad=5)
        self.axes.grid(axis="both" if y.marks is None else "y", clip_on=False)
        lines = max(height_px(each, self.size) for each in (x.marks or {0: "0"}).values())
        page.top = self.bottom + 6 + lines
        page.caption(self.left, self.right, x.unit)

    def px(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Where figures fall on the page."""
        return self.x.px(x, self.left, self.right), self.y.px(y, self.bottom, self.top)

    def curve(self, rows: pd.DataFrame, x: str, column: str, **style: Any) -> None:
        """Within the band of its interval."""
        along, middle, low, high = rows[[x, *ends(column)]].to_numpy(float).T
        step: Any = style.get("drawstyle", "").removeprefix("steps-") or None
        self.axes.fill_between(along, low, high, step=step, color=style["color"], alpha=BAND, lw=0)
        self.axes.plot(along, middle, **{"lw": 1.5, "clip_on": False, **style})

    def game_lines(
        self, cells: pd.DataFrame, x: str, column: str, text: Callable[["pd.Series[float]"], str]
    ) -> None:
        """A curve for each game, with the `text` for its figures at its end."""
        last = []
        for system in self.page.words.systems:
            own = cells[cells["system"] == system].sort_values(x)
            self.curve(own, x, column, label=system, **self.page.game_line(system))
            if len(known := own[column].dropna()) and (words := text(own[column])):
                last.append((known.iloc[-1], words, system))
        self.label_ends(last)

    def label_ends(self, last: Iterable[tuple[float, str, str]]) -> None:
        """Each is a level, its words and their game. Close ones are moved apart."""
        if not (last := sorted(last, key=lambda end: -end[0])):
            return
        page, step = self.page, line_px(self.size) - 2
        wanted = [self.px(self.x.high, level)[1] for level, _, _ in last]
        ys = apart(wanted, [step] * len(last), self.top - step / 2, self.bottom + 1)
        for y, (_, words, system) in zip(ys, last, strict=True):
            page.text(self.right + 6, y, words, self.size, colour=page.colour(system))
        page.top = max(page.top, ys[-1] + step / 2)
