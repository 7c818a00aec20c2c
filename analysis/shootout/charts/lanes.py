"""The usual layout: a heading for each match-up, a lane for each game, and one scale for all."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from shootout.charts.lettering import height_px, line_px, width_px, wrapped
from shootout.charts.page import Page
from shootout.charts.plane import Axis
from shootout.charts.theme import ink_on
from shootout.results.words.terms import gap

TALL = 900  # pixels, past which the scale is at the top too
TICK_ROOM = 62


class Lane(NamedTuple):
    heading: str  # lanes in a row that share it are a group
    label: str
    colour: str = ""
    notes: Sequence[str] = ()  # small lines under the label


class Lanes:
    """`axes` has the figures along x, and the page's pixels along y. `y` has each lane's middle.

    `aside` are headings for columns of text at the right, which `put` fills. `ticks` is the format
    of the scale's figures, or an Axis that places them.
    """

    def __init__(
        self,
        page: Page,
        lanes: Sequence[Lane],
        limits: tuple[float, float],
        unit: str = "",
        *,
        ticks: str | Axis | None = "{:g}",
        lane_px: float = 20,
        aside: Sequence[str] = (),
    ) -> None:
        self.page, self.limits, size = page, limits, page.size
        whole = page.right - page.left
        labels = [wrapped(lane.label, 0.36 * whole, size) for lane in lanes]
        self._aside = 54 if page.narrow else 70
        small = size - 1.5
        notes = ["\n".join(wrapped(n, 0.36 * whole, small) for n in lane.notes) for lane in lanes]
        widths = [width_px(label, size) for label in labels] + [width_px(n, small) for n in notes]
        self.left = page.left + 8 + max(widths, default=0)
        self.right = page.right - (self._aside * len(aside) or 16)
        heads = [wrapped(head, self._aside - 2, size - 1.5) for head in aside]
        tall = ticks is not None and len(lanes) * lane_px > TALL
        page.top += max(
            [line_px(size) + 4 if tall else 0, *(height_px(h, size - 1.5) for h in heads)]
        )
        for column, head in enumerate(heads):
            page.text(
                self._column(column),
                page.top,
                head,
                size - 1.5,
                colour=page.theme.muted,
                ha="center",
                va="bottom",
            )

        top, middles, heading = page.top, list[float](), ""
        self.heights = list[float]()
        for lane, label, note in zip(lanes, labels, notes, strict=True):
            if lane.heading != heading:
                heading, page.top = lane.heading, page.top + (8 if middles else 3)
                lines = wrapped(heading, whole, size, bold=True)
                backing = {"fc": page.theme.paper, "lw": 0, "pad": 1}
                page.text(page.left, page.top, lines, bold=True, va="top", bbox=backing)
                page.top += height_px(lines, size) + 1
            under = height_px(note, small)
            height = max(lane_px, height_px(label, size) + under + (7 if note else 2))
            middles.append(page.top + height / 2)
            self.heights.append(height)
            page.text(self.left - 7, middles[-1] - under / 2, label, colour=lane.colour, ha="right")
            if note:
                y = middles[-1] + height_px(label, size) / 2
                page.text(self.left - 7, y, note, small, colour=page.theme.muted, ha="right")
            page.top += height
        page.top += 3
        self.y = np.array(middles)
        self.axes = page.axes(self.left, top, self.right - self.left, page.top - top)
        self.axes.set(xlim=limits, ylim=(page.top, top), yticks=[], xticks=[], autoscale_on=False)
        if ticks is not None:
            self._scale(ticks, tall)
        if tall and aside:
            self._clear_corner()
        if unit:
            room = 2 * min(self._middle - page.left, page.right - self._middle)
            lines = wrapped(unit, room, size - 0.5)
            page.text(
                self._middle,
                page.top,
                lines,
                size - 0.5,
                colour=page.theme.muted,
                ha="center",
                va="top",
            )
            page.top += height_px(lines, size - 0.5)

    @classmethod
    def of_games(
        cls,
        page: Page,
        frame: pd.DataFrame,
        by: str | None,
        *rest: Any,
        most: int = 300,
        keys: Sequence[str] | None = None,
        **options: Any,
    ) -> tuple["Lanes", pd.DataFrame]:
        """A lane for each row of the frame, which comes back in the lanes' order with their `y`."""
        match_up, labels = page.match_ups(frame, by, most, keys)
        game = frame["system"].astype(object).map(page.words.systems.index)
        order = np.lexsort((game, match_up))
        frame, alone = frame.iloc[order], len(page.words.systems) == 1 and any(labels)
        lanes = [
            Lane("", labels[m]) if alone else Lane(labels[m], page.words.game(s), page.colour(s))
            for m, s in zip(match_up.iloc[order], frame["system"], strict=True)
        ]
        if alone:
            (system,) = page.words.systems
            page.paragraph(page.words.game(system), page.size, True, page.colour(system), gap=0)
        made = cls(page, lanes, *rest, **options)
        return made, frame.assign(y=made.y)

    def px(self, x: float) -> float:
        """Where a figure falls on the page."""
        low, high = self.limits
        return self.left + (x - low) / (high - low) * (self.right - self.left)

    def within(self, start: float, end: float, y: float, words: str, fill: Any) -> None:
        """On a bar, if it fits there."""
        size, left, right = self.page.size - 0.5, self.px(start), self.px(end)
        if width_px(words, size) + 3 <= right - left:
            self.page.text((left + right) / 2, y, words, size, colour=ink_on(fill), ha="center")

    def beside(self, start: float, end: float, y: float, *choices: str, **style: Any) -> int | None:
        """The first of the choices that fits after a mark, or else before it. Gives which."""
        page, size = self.page, self.page.size - 0.5
        after, before = self.px(end) + 8, self.px(start) - 8
        edge = page.right if page.right - self.right < self._aside else self.right
        style = {"bbox": {"fc": page.theme.paper, "lw": 0, "pad": 0.5}, **style}
        for which, words in enumerate(choices):
            if (fits := after + width_px(words, size) <= edge) or before - width_px(
                words, size
            ) >= self.left:
                page.text(
                    after if fits else before,
                    y,
                    words,
                    size,
                    ha="left" if fits else "right",
                    **style,
                )
                return which
        return None

    def remark(self, y: float, *choices: str) -> None:
        """In a lane that has nothing to draw."""
        start = self.limits[0]
        self.beside(start, start, y, *choices, colour=self.page.theme.muted, style="italic")

    def not_covered(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Says so in those lanes, and gives the other rows."""
        for y, why in frame[["y", "not_covered"]].dropna().to_numpy():
            self.remark(y, gap(why).long, gap(why).short, "none")
        return frame[frame["not_covered"].isna()]

    def put(self, column: int, y: float, words: str) -> None:
        self.page.text(self._column(column), y, words, ha="center")

    @property
    def _middle(self) -> float:
        return (self.left + self.right) / 2

    def _column(self, column: int) -> float:
        return self.right + (column + 0.55) * self._aside

    def _scale(self, form: str | Axis, at_top_too: bool) -> None:
        low, high = self.limits
        bins = max(int((self.right - self.left) / TICK_ROOM), 2)
        if isinstance(form, Axis):
            self.axes.set_xticks(*form.ticks(bins))
        else:
            values = MaxNLocator(bins, steps=[1, 2, 2.5, 5, 10]).tick_values(low, high)
            edge = 1e-9 * (high - low)
            ticks = [round(each, 10) + 0.0 for each in values if low - edge <= each <= high + edge]
            self.axes.set_xticks(ticks, [form.format(tick) for tick in ticks])
        self.axes.tick_params(labeltop=at_top_too)
        self.axes.grid(axis="x", color=self.page.theme.faint, lw=0.7)
        self.page.top += line_px(self.page.size) + 5

    def _clear_corner(self) -> None:
        """The upper scale's last figure gives way to the heading beside it."""
        ticks = zip(self.axes.get_xticks(), self.axes.xaxis.get_major_ticks(), strict=True)
        for place, tick in ticks:
            if self.px(place) + width_px(tick.label1.get_text(), self.page.size) / 2 > self.right:
                tick.label2.set_visible(False)
