"""A panel with two scales, whose points can be named without one name covering another."""

from collections.abc import Iterator
from itertools import product
from math import ceil, floor, hypot, log10
from typing import Any, NamedTuple

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from shootout.charts.lettering import height_px, line_px, width_px, wrapped
from shootout.charts.page import Page

GUTTER = 18  # between panels
NAME_PT = 7.5
DOT_PX = 4


class Axis(NamedTuple):
    """If `log`, its figures are drawn where `at` says, on a plain scale."""

    low: float
    high: float
    form: str = "{:,g}"
    log: bool = False
    whole: bool = False

    def at(self, figures: Any) -> Any:
        """On a log scale, nought is put at the low end."""
        figures = np.asarray(figures, float)
        return np.log10(np.maximum(figures, self.low)) if self.log else figures

    @property
    def limits(self) -> tuple[float, float]:
        return float(self.at(self.low)), float(self.at(self.high))

    def ticks(self, most: float) -> tuple[Any, list[str]]:
        bins = max(int(most), 2)
        if self.log:
            powers = range(floor(log10(self.low)), ceil(log10(self.high)) + 1)
            for steps in ((1, 2, 5), (1, 3), (1,)):
                values = self._within([step * 10.0**power for power in powers for step in steps])
                if len(values) <= bins + 1:
                    break
            values = values[:: ceil(len(values) / (bins + 1)) or 1]
        else:
            locator = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=self.whole)
            values = self._within(locator.tick_values(self.low, self.high))
        return self.at(values), [self.form.format(each) for each in values]

    def _within(self, values: Any) -> list[float]:
        rounded = (round(float(each), 10) + 0.0 for each in values)
        return [each for each in rounded if self.low <= each <= self.high]


def columns(page: Page, count: int) -> list[tuple[float, float]]:
    """The left and right of so many panels, side by side."""
    width = (page.right - page.left + GUTTER) / count
    return [(page.left + n * width, page.left + (n + 1) * width - GUTTER) for n in range(count)]


def write(page: Page, span: tuple[float, float], words: str, **style: Any) -> None:
    """A paragraph in one column, moving the page's `top` down."""
    size = style.pop("size", page.size)
    if lines := wrapped(words, span[1] - span[0], size, style.get("bold", False)):
        x = sum(span) / 2 if style.get("ha") == "center" else span[0]
        page.text(x, page.top, lines, size, va="top", **style)
        page.top += height_px(lines, size) + 1


class Plane:
    """It is drawn at the page's `top`, which it moves down. `units` are those of x and of y."""

    def __init__(
        self,
        page: Page,
        span: tuple[float, float],
        height: float,
        x: Axis,
        y: Axis,
        units: tuple[str, str],
    ) -> None:
        self.page, self.x, self.y = page, x, y
        small: dict[str, Any] = {"size": page.size - 0.5, "colour": page.theme.muted}
        write(page, span, units[1], **small)
        levels, labels = y.ticks(height / 28)
        left = span[0] + 7 + max((width_px(each, page.size) for each in labels), default=0)
        self.box = left, page.top + 8, span[1] - 12, page.top + 8 + height
        self.axes = page.axes(left, self.box[1], self.box[2] - left, height)
        self.axes.set_yticks(levels, labels)
        self.axes.set_xticks(*x.ticks((self.box[2] - left) / (42 if x.high < 1000 else 62)))
        self.axes.set(xlim=x.limits, ylim=y.limits, autoscale_on=False)
        self.axes.tick_params(axis="x", pad=6)
        self.axes.grid(color=page.theme.faint, lw=0.7)
        page.top = self.box[3] + line_px(page.size) + 8
        write(page, (left, span[1]), units[0], ha="center", **small)
        self._taken = np.empty((0, 4))

    def px(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Where figures fall on the page."""
        left, top, right, bottom = self.box
        return (
            np.interp(self.x.at(x), self.x.limits, (left, right)),
            np.interp(self.y.at(y), self.y.limits, (bottom, top)),
        )

    def keep_clear(self, x: Any, y: Any) -> None:
        """No name will cover these points."""
        across, down = self.px(x, y)
        boxes = np.c_[across - DOT_PX, down - DOT_PX, across + DOT_PX, down + DOT_PX]
        self._taken = np.r_[self._taken, boxes]

    def keep_off(self, x: Any, y: Any) -> None:
        """No name will cross the level and upright lines that join these points."""
        points = np.column_stack(self.px(x, y))
        boxes = np.c_[np.minimum(points[1:], points[:-1]), np.maximum(points[1:], points[:-1])]
        self._taken = np.r_[self._taken, boxes]

    def name(self, x: float, y: float, words: str, colour: str = "", side: int = 0) -> bool:
        """In the nearest free place, tied to its point by a line. False if there is none.

        A `side` of -1 keeps it to the left of the point, and 1 to the right."""
        page, (across, down) = self.page, self.px(x, y)
        width, height = width_px(words, NAME_PT) + 2, height_px(words, NAME_PT) - 1
        for dx, dy in _offsets():
            left = across + dx - (width if dx < 0 else 0 if dx else width / 2)
            top = down + dy - height / 2
            box = np.array([left, top, left + width, top + height])
            inside = (box[:2] >= self.box[:2]).all() and (box[2:] <= self.box[2:]).all()
            crossed = (self._taken[:, :2] < box[2:]) & (self._taken[:, 2:] > box[:2])
            if inside and side * dx >= 0 and not crossed.all(axis=1).any():
                self._taken = np.r_[self._taken, [box]]
                backing = {"fc": page.theme.paper, "lw": 0, "pad": 0, "alpha": 0.75}
                page.text(left + 1, down + dy, words, NAME_PT, colour=colour, bbox=backing)
                end = np.clip([across, down], box[:2], box[2:])
                tie = [across, end[0]], [down, end[1]]
                page.add(Line2D(*tie, color=colour or page.theme.muted, lw=0.6))
                return True
        return False


def _offsets() -> Iterator[tuple[float, float]]:
    """From a point to the near end of its name, the shortest first."""
    steps = product((0, 7, 18, 36), (0, 12, 19, 26, 39))
    for dx, dy in sorted(steps, key=lambda step: hypot(*step))[1:]:
        yield from dict.fromkeys(((-dx, -dy), (dx, -dy), (dx, dy), (-dx, dy)))
