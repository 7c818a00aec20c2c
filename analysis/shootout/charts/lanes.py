"""The usual layout: a labelled lane for each row of a frame, and the marks that go in lanes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from shootout.charts.axis import Axis, ends
from shootout.charts.lettering import height_px, line_px, width_px, wrapped
from shootout.charts.page import Key, Page
from shootout.charts.theme import PALE, dot, ink_on

TALL = 900  # pixels, past which the scale is at the top too
BAR_PX, GAP = 15, 14
ROOMY_PX = 29  # a lane with room for a figure above its mark
Row = Mapping[Any, Any]
Wordings = Callable[[Row], Sequence[str]]  # of a row's figures, the longest first


def labelled(page: Page, rows: pd.DataFrame, size: float) -> tuple[pd.DataFrame, float]:
    """With each `label` and its `small_print` wrapped, and where the lanes start beside them."""
    room, small = max(0.36 * page.width, 120), size - 1.5
    labels = [wrapped(label, room, size) for label in rows["label"]]
    each_row: Any = rows.get("small_print", [()] * len(rows))
    under = ["\n".join(wrapped(line, room, small) for line in lines) for lines in each_row]
    widths = [width_px(each, size) for each in labels] + [width_px(each, small) for each in under]
    return rows.assign(label=labels, small_print=under), page.left + 8 + max(widths, default=0)


def dumbbell_key(page: Page, ring: str = "Before", spot: str = "After") -> Key:
    ink = page.key_ink
    interval = {"color": ink, "lw": 7, "alpha": PALE, "solid_capstyle": "butt"}
    return [(ring, dot(ink, page.theme.paper)), (spot, dot(ink)), *page.interval_key(interval)]


class Lanes:
    """Each row has a `label`, and may have a `heading`, a `label_ink` and lines of `small_print`.

    `aside` gives each column of text at the right: its heading, and the text of a row. With
    `titles`, the lanes are split into so many panels, and `panel` moves on from the first.

    `rows` are those that are covered. Each has its `y` and `height`, and its game's `ink`.
    """

    def __init__(
        self,
        page: Page,
        rows: pd.DataFrame,
        axis: Axis,
        aside: Mapping[str, Callable[[Row], str]] = {},
        *,
        titles: Sequence[str] = ("",),
        lane_px: float = 0,
        size: float = 0,
    ) -> None:
        self.page, self.size = page, size or page.size
        self._lane_px = lane_px or (ROOMY_PX if page.narrow else 20)
        rows, self._start = labelled(page, rows, self.size)
        column_px, small = 54 if page.narrow else 70, page.size - 1.5
        end = page.right - (column_px * len(aside) or 16 * (axis.marks != {}))
        self._pitch = (end - self._start + GAP) / len(titles)
        self._overhang = 0 if aside or titles[1:] else page.right - end

        heads = [wrapped(head, column_px - 2, small) for head in aside]
        titles = [wrapped(title, self._pitch - 4, page.size, True) for title in titles]
        page.top += max([height_px(h, small) for h in heads] + [*map(self._height, titles)])
        for place, title in enumerate(filter(None, titles)):
            x = self._start + (place + 0.5) * self._pitch - GAP / 2
            page.text(x, page.top - 4, title, bold=True, ha="center", va="baseline")
        columns = [end + (place + 0.55) * column_px for place in range(len(aside))]
        for x, head in zip(columns, heads, strict=True):
            page.text(x, page.top, head, small, colour=page.theme.muted, ha="center", va="bottom")
        self._is_tall = axis.marks != {} and len(rows) * self._lane_px > TALL
        page.top += line_px(page.size) + 4 if self._is_tall else 0

        self._top = page.top
        places = np.reshape([*self._labels(rows)], (-1, 2))
        self._bottom = page.top + 3
        rows = rows.assign(y=places[:, 0], height=places[:, 1])
        has_games = "system" in rows
        rows["ink"] = [*map(page.colour, rows["system"])] if has_games else page.theme.muted
        self.panel(0, axis)
        gaps = rows["not_covered"] if "not_covered" in rows else pd.Series(None, rows.index, object)
        for y, why in zip(rows["y"][gaps.notna()], gaps.dropna(), strict=True):
            self.remark(y, page.words.gap(why).long, page.words.gap(why).short, "none")
        self.rows = rows[gaps.isna()].copy()
        for x, text in zip(columns, aside.values(), strict=True):
            for row in self.rows.to_dict("records"):
                page.text(x, row["y"], text(row), ha="center")

    def _height(self, words: str) -> float:
        return height_px(words, self.size)

    def _labels(self, rows: pd.DataFrame) -> Iterator[tuple[float, float]]:
        """Writes them down the page, and gives each lane's middle and height."""
        page, heading, x, small = self.page, "", self._start - 7, self.size - 1.5
        for row in rows.filter(["heading", "label", "label_ink", "small_print"]).to_dict("records"):
            if row.get("heading", "") != heading:
                heading, page.top = row["heading"], page.top + (8 if page.top > self._top else 3)
                page.paragraph(heading, gap=1, bold=True, backing=page.theme.paper)
            label, under = row["label"], row["small_print"]
            above, below = self._height(label), height_px(under, small)
            height = max(self._lane_px, above + below + (7 if under else 2 * ("\n" in label)))
            y = page.top + height / 2
            page.text(x, y - below / 2, label, self.size, colour=row.get("label_ink"), ha="right")
            if under:
                page.text(x, y + above / 2, under, small, colour=page.theme.muted, ha="right")
            page.top += height
            yield y, height

    def panel(self, place: int, axis: Axis) -> None:
        """Marks go in this one from now on. Its `axes` have the page's pixels along y."""
        page, foot = self.page, self.page.top
        self.axis, self.left = axis, self._start + place * self._pitch
        self.right = self.left + self._pitch - GAP
        self.axes = page.axes(self.left, self._top, self.right, self._bottom)
        self.axes.set(ylim=(self._bottom, self._top), yticks=[])
        axis.lay_along(self.axes, self.right - self.left, page.size - 0.5)
        self.axes.tick_params(labeltop=self._is_tall)
        self.axes.grid(axis="x")
        page.top = self._bottom + (0 if axis.marks == {} else line_px(page.size) + 5)
        page.caption(self.left, self.right, axis.unit)
        page.top = max(page.top, foot)

    def px(self, x: Any) -> Any:
        """Where a figure falls on the page."""
        return self.axis.px(x, self.left, self.right)

    def bars(
        self, column: str, thickness: float = BAR_PX, whiskers: bool = True, **style: Any
    ) -> None:
        """With whiskers, if the rows have an interval. `y` may move them within their lanes."""
        rows = self.rows.reindex(columns=ends(column)).astype(float)
        style = {"y": self.rows["y"], "color": self.rows["ink"], "label": column, **style}
        self.axes.barh(width=rows[column].fillna(0), height=thickness, **style)
        if whiskers:
            self.whiskers(style["y"], *rows.to_numpy().T[1:])

    def whiskers(self, y: Any, low: Any, high: Any) -> None:
        self.axes.hlines(y, low, high, color=self.page.theme.ink, lw=0.9, zorder=4)

    def dumbbells(self, ring: str, spot: str, text: Wordings | None = None, **how: Any) -> None:
        """A ring at one column, joined to a dot at another, which lies on its interval."""
        for ink in self.rows["ink"].unique():
            own = self.rows[self.rows["ink"] == ink]
            marks = own.reindex(columns=["y", ring, *ends(spot)]).to_numpy(float)
            y, before, after, low, high = marks.T
            self.axes.hlines(y, low, high, ink, lw=7, alpha=PALE)
            self.axes.hlines(y, before, after, ink, lw=2)
            self.axes.plot(before, y, label="ring", **dot(ink, self.page.theme.paper))
            self.axes.plot(after, y, label="dot", **dot(ink))
        if text:
            self.values([ring, *ends(spot)], text, **how)

    def values(self, marks: Sequence[str], text: Wordings, **how: Any) -> None:
        """Beside the marks of those columns."""
        for row in self.rows.to_dict("records"):
            self.value(row["y"], [row.get(mark) for mark in marks], text(row), **how)

    def bar_values(self, column: str, text: Wordings) -> None:
        """At the end of each bar, or else on it."""
        for row in self.rows.to_dict("records"):
            marks, choices = [0, *map(row.get, ends(column))], text(row)
            if not self.beside(row["y"], marks, choices, gap=4, backing=""):
                x, ink = self.px(row[column] / 2), ink_on(row["ink"])
                self.page.text(x, row["y"], choices[-1], self.size - 0.5, colour=ink, ha="center")

    def value(self, y: float, marks: Sequence[Any], choices: Sequence[str], **how: Any) -> str:
        """Beside the marks, or else over their middle. Gives the choice that it wrote."""
        if fitting := self.beside(y, marks, choices, **how):
            return fitting
        half = width_px(choices[-1], self.size - 1) / 2
        x = np.clip(np.mean(self._span(marks)), self.left + half, self.right - half)
        y, paper = y - 11 * (self._lane_px >= ROOMY_PX), self.page.theme.paper
        self.page.text(x, y, choices[-1], self.size - 1, ha="center", backing=paper)
        return choices[-1]

    def beside(
        self, y: float, marks: Sequence[Any], choices: Sequence[str], gap: float = 8, **style: Any
    ) -> str:
        """Writes the first choice that fits after the marks or before them, and gives it."""
        (start, end), size = self._span(marks), self.size - 0.5
        style = {"backing": self.page.theme.paper, **style}
        for words in choices:
            if end + gap + width_px(words, size) <= self.right + self._overhang:
                self.page.text(end + gap, y, words, size, **style)
                return words
            if start - gap - width_px(words, size) >= self.left:
                self.page.text(start - gap, y, words, size, ha="right", **style)
                return words
        return ""

    def remark(self, y: float, *choices: str) -> None:
        """In a lane that has nothing to draw."""
        self.beside(y, [self.axis.low], choices, colour=self.page.theme.muted, style="italic")

    def _span(self, marks: Sequence[Any]) -> tuple[float, float]:
        places = self.px(np.array(marks, float))
        return np.nanmin(places), np.nanmax(places)
