"""Small multiples. Rows and columns follow the result's grid, and a phone has one column."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.charts.lettering import height_px, line_px, width_px, wrapped
from shootout.charts.page import Key, Page

MOST_PANELS, MOST_ACROSS = 120, 3
GAP = 14
PERCENTS = {0.0: "0", 50.0: "50", 100.0: "100%"}
MARKERS = "os^Dv"  # so that a line shows where it lies on another


class Box(NamedTuple):
    left: float
    top: float
    width: float


class Panel(NamedTuple):
    title: str
    draw: Callable[[Box], float]  # gives where its foot is
    colour: str = ""


def lay_out(page: Page, groups: Sequence[tuple[str, Sequence[Panel]]], across: int) -> None:
    """Each group has its heading and starts a new row."""
    across = 1 if page.narrow else across
    width = (page.right - page.left + GAP) / across - GAP
    for heading, panels in groups:
        page.paragraph(heading, page.size, bold=True, gap=0)
        bold = not heading
        for start in range(0, len(panels), across):
            row, feet = panels[start : start + across], []
            titles = [wrapped(panel.title, width, page.size, bold) for panel in row]
            top = page.top + max(height_px(title, page.size) for title in titles)
            for column, (panel, title) in enumerate(zip(row, titles, strict=True)):
                left = page.left + column * (width + GAP)
                page.text(left, page.top, title, bold=bold, colour=panel.colour, va="top")
                feet.append(panel.draw(Box(left, top, width)))
            page.top = max(feet) + 9


def by_match_up(
    page: Page,
    frame: pd.DataFrame,
    by: str,
    draw: Callable[[pd.DataFrame, Box], float],
    apart: str = "",
    most_across: int = MOST_ACROSS,
    most: int = MOST_PANELS,
) -> None:
    """A panel for each match-up. `apart` is the key along the panels' own axis."""
    keys = [key for key in page.words.varied if key != apart]
    panel_of, labels = page.match_ups(frame, by, most, keys)
    if len(keys) < 2:
        panels = [Panel(labels[at], partial(draw, own)) for at, own in _parts(frame, panel_of)]
        return lay_out(page, [("", panels)], _across(len(panels), most_across))
    inner = "armour" if "armour" in keys[1:] else keys[-1]
    row_of, headings = page.match_ups(frame, by, most, [k for k in keys if k != inner])
    column_of, values = pd.factorize(frame[inner].astype(object), use_na_sentinel=False)
    titles = [page.words.label({inner: value}) for value in values]
    groups = []
    for row, cells in _parts(frame.copy().assign(column=column_of), row_of):
        held = dict(_parts(cells, cells["column"]))
        # A gap keeps the columns true where the grid is ragged.
        panels = [
            Panel(title, partial(draw, held[at])) if at in held else Panel("", lambda box: box.top)
            for at, title in enumerate(titles)
        ]
        groups.append((headings[row], panels))
    return lay_out(page, groups, _across(len(titles), most_across))


def _parts(frame: pd.DataFrame, part_of: "pd.Series[int]") -> list[tuple[int, pd.DataFrame]]:
    return [(at, frame[part_of == at]) for at in sorted(part_of.unique())]


def _across(panels: int, most: int) -> int:
    return min(2 if panels == 4 else panels, most)


def percents(chances: Any) -> dict[float, str]:
    """A scale from 0 that is just tall enough for these."""
    most = 100 * np.nanmax(np.asarray(chances, float), initial=0)
    top = next((top for top in (10, 20, 40, 60, 80) if most <= top), 100)
    return {0: "0", top / 2: f"{top / 2:g}", top: f"{top}%"}


def marks(page: Page, system: object) -> dict[str, Any]:
    place = list(page.words.made["systems"]).index(str(system))
    return {"color": page.colour(system), "marker": MARKERS[place % len(MARKERS)], "ms": 4.5}


def line_key(page: Page) -> list[Key]:
    return [Key(page.words.game(each), marks(page, each)) for each in page.words.systems]


class Plot:
    """One panel's axes, with its scales. `foot` is where the next thing under it goes."""

    LEFT = 36  # room for the scale

    def __init__(
        self,
        page: Page,
        box: Box,
        limits: tuple[float, float],
        ticks: Mapping[float, str],
        levels: Mapping[float, str] = PERCENTS,
        *,
        right: float = 8,  # room for the figures at the lines' ends
        height: float = 0,
    ) -> None:
        self.page, self.box, self.limits, self.size = page, box, limits, page.size - 1.5
        self.left, self.top = box.left + self.LEFT, box.top + 8
        self.width = box.width - self.LEFT - right
        self.height, self.most = height or max(100, min(0.3 * box.width, 190)), max(levels)
        self.axes = page.axes(self.left, self.top, self.width, self.height)
        self.axes.set(xlim=limits, ylim=(0, self.most), autoscale_on=False)
        self.axes.set_axis_off()
        rules: dict[str, Any] = {"color": page.theme.faint, "lw": 0.7, "clip_on": False}
        self.axes.hlines(list(levels), *limits, zorder=0, **rules)
        for level, words in levels.items():
            self._small(self.left - 5, self._y(level), words, ha="right")
        self.foot, reached = self.top + self.height + 5, box.left - 3
        for tick, words in sorted(ticks.items()):
            x, half = self.px(tick), width_px(words, self.size) / 2
            if reached + 3 <= x - half and x + half <= box.left + box.width + GAP / 2:
                self._small(x, self.foot, words, ha="center", va="top")
                reached = x + half
        self.foot += max((height_px(words, self.size) for words in ticks.values()), default=0)

    def px(self, x: float) -> float:
        low, high = self.limits
        return self.left + (x - low) / (high - low) * self.width

    def curve(self, x: Any, rows: pd.DataFrame, column: str, **style: Any) -> None:
        """A chance, in per cent, within the band of its interval."""
        low, middle, high = (100 * rows[column + end].to_numpy(float) for end in ("_lo", "", "_hi"))
        if not self.page.result.exact:
            step: Any = "post" if "drawstyle" in style else None
            self.axes.fill_between(x, low, high, step=step, color=style["color"], alpha=0.2, lw=0)
        self.axes.plot(x, middle, **{"lw": 1.5, "clip_on": False, "mew": 0.9, **style})

    def label_ends(self, ends: Iterable[tuple[float, str, str]]) -> None:
        """Each is a level, its words and their colour. Close ones are moved apart."""
        ordered, step = sorted(ends, key=lambda end: -end[0]), line_px(self.size) - 1.5
        stack = step * np.arange(len(ordered))
        ys = np.maximum.accumulate([self._y(level) for level, _, _ in ordered] - stack)
        ys = np.minimum(ys, max(self.top + self.height - step * (len(ordered) - 0.7), self.top))
        for y, (_, words, colour) in zip(ys + stack, ordered, strict=True):
            self.page.text(self.left + self.width + 6, y, words, self.size, colour=colour)
            self.foot = max(self.foot, y + step / 2)

    def unit(self, words: str) -> None:
        lines = wrapped(words, self.width, self.size)
        self._small(self.left + self.width / 2, self.foot, lines, ha="center", va="top")
        self.foot += height_px(lines, self.size)

    def figure(self, words: str, colour: str) -> None:
        """Under the panel, for one that has no room on its line."""
        lines = wrapped(words, self.box.width, self.size)
        self.page.text(self.box.left, self.foot + 1, lines, self.size, colour=colour, va="top")
        self.foot += height_px(lines, self.size)

    def note(self, words: str) -> None:
        """Under the panel, on what it leaves out."""
        if lines := wrapped(words, self.box.width, self.size):
            style: dict[str, Any] = {"color": self.page.theme.muted, "style": "italic", "va": "top"}
            at = self.box.left, self.foot + 1
            self.axes.text(*at, lines, size=self.size, transform=self.page.px, **style)
            self.foot += height_px(lines, self.size)

    def _y(self, level: float) -> float:
        return self.top + self.height * (1 - level / self.most)

    def _small(self, x: float, y: float, words: str, **style: Any) -> None:
        self.page.text(x, y, words, self.size, colour=self.page.theme.muted, **style)
