"""Names the points of a plot, so that no name covers a point or another name."""

from collections.abc import Iterator
from itertools import product
from math import hypot
from typing import Any

import numpy as np
from matplotlib.lines import Line2D

from shootout.charts.lettering import height_px, width_px
from shootout.charts.page import SMALL_PT
from shootout.charts.panels import Plot

DOT_PX = 4


class Names:
    def __init__(self, plot: Plot) -> None:
        self.plot, self._taken = plot, np.empty((0, 4))

    def keep_clear(self, x: Any, y: Any) -> None:
        """Of these points."""
        points = np.column_stack(self.plot.px(x, y))
        self._taken = np.r_[self._taken, np.c_[points - DOT_PX, points + DOT_PX]]

    def keep_off(self, x: Any, y: Any) -> None:
        """The level and upright lines that join these points."""
        points = np.column_stack(self.plot.px(x, y))
        boxes = np.c_[np.minimum(points[1:], points[:-1]), np.maximum(points[1:], points[:-1])]
        self._taken = np.r_[self._taken, boxes]

    def name(self, x: float, y: float, words: str, colour: str = "", side: int = 0) -> bool:
        """In the nearest free place, tied to its point by a line. False if there is none.

        A `side` of -1 keeps it to the left of the point, and 1 to the right."""
        plot, page, (across, down) = self.plot, self.plot.page, self.plot.px(x, y)
        width, height = width_px(words, SMALL_PT) + 2, height_px(words, SMALL_PT) - 1
        for dx, dy in _offsets():
            left = across + dx - (width if dx < 0 else 0 if dx else width / 2)
            top = down + dy - height / 2
            box = np.array([left, top, left + width, top + height])
            inside = plot.left <= left <= plot.right - width
            inside &= plot.top <= top <= plot.bottom - height
            crossed = (self._taken[:, :2] < box[2:]) & (self._taken[:, 2:] > box[:2])
            if inside and side * dx >= 0 and not crossed.all(axis=1).any():
                self._taken = np.r_[self._taken, [box]]
                backing = {"fc": page.theme.paper, "lw": 0, "pad": 0, "alpha": 0.75}
                page.text(left + 1, down + dy, words, SMALL_PT, colour=colour, bbox=backing)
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
