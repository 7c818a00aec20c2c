"""A scale: its ends, its ticks, and where a figure falls along it."""

from collections.abc import Mapping
from math import ceil, floor, log10
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from shootout.charts.lettering import width_px
from shootout.results.words import Quantity
from shootout.results.words.terms import capital

TICK_PX, MAX_BINS = 42, 8


class Axis(NamedTuple):
    """Figures are drawn as the result has them, so a chance is from 0 to 1."""

    low: float
    high: float
    unit: str = ""
    form: str = "{:,g}"  # of a tick
    times: int = 1  # that a tick is multiplied by
    marks: Mapping[float, str] | None = None  # in place of round ticks
    whole: bool = False
    log: bool = False  # then nought is at the low end
    shift: float = 0  # a log scale is nearly even up to here

    def place(self, figures: Any) -> Any:
        return np.log(np.maximum(figures, self.low) + self.shift) if self.log else figures

    def px(self, figures: Any, start: float, end: float) -> Any:
        low, high = self.place(self.low), self.place(self.high)
        return start + (self.place(figures) - low) / (high - low) * (end - start)

    def ticks(self, bins: float) -> dict[float, str]:
        if self.marks is not None:
            return dict(sorted(self.marks.items()))
        bins = min(max(int(bins), 2), MAX_BINS)
        if self.log:
            powers = range(floor(log10(self.low)), ceil(log10(self.high)) + 1)
            for steps in ((1, 2, 5), (1, 3), (1,)):
                values = self._within([step * 10.0**power for power in powers for step in steps])
                if len(values) <= bins + 1:
                    break
        else:
            locator = MaxNLocator(bins, steps=[1, 2, 2.5, 5, 10], integer=self.whole)
            values = self._within(locator.tick_values(self.low, self.high))
        return {each: self.form.format(self.times * each) for each in values}

    def lay_along(self, axes: Axes, width: float, size: float) -> None:
        """As their x axis. A tick that would touch the one before it is left out."""
        if self.log:
            axes.set_xscale("function", functions=(self.place, lambda x: np.exp(x) - self.shift))
        kept, reached = {}, -np.inf
        for tick, words in self.ticks(width / TICK_PX).items():
            x, half = self.px(tick, 0, width), width_px(words, size) / 2
            if reached + 3 <= x - half:
                kept[tick], reached = words, x + half
        axes.set_xticks(list(kept), list(kept.values()))
        axes.set_xlim(self.low, self.high)
        axes.tick_params(labelsize=size)

    def label_px(self, size: float) -> float:
        """The room that its ticks take, as a y axis."""
        return 7 + max(width_px(words, size) for words in self.ticks(MAX_BINS).values())

    def _within(self, values: Any) -> list[float]:
        rounded = (round(float(each), 10) + 0.0 for each in values)
        return [each for each in rounded if self.low <= each <= self.high]


CHANCE = Axis(0, 1, form="{:g}%", times=100)


def of_figures(quantity: Quantity, figures: Any, room: float = 0.1) -> Axis:
    """From nought, with `room` past the highest figure for what is written there."""
    low, high = extent(figures)
    high = high + room * (high - low) if high > low else low + 1
    axis = CHANCE._replace(high=min(high, 1)) if quantity.is_chance else Axis(low, high)
    low -= 0.02 * (axis.high - low)  # so that a dot at nought clears its label
    return axis._replace(low=low, unit=capital(quantity.term.words))


def of_changes(quantity: Quantity, changes: Any, room: float = 0.05, what: str = "Change") -> Axis:
    (low, high), times = extent(changes), 100 if quantity.is_chance else 1
    margin, points = room * (high - low) or 1 / times, ", in percentage points" * quantity.is_chance
    unit = f"{what} in the {quantity.term.words}{points}"
    return Axis(low - margin, high + margin, unit, times=times)


def of_chances(chances: Any) -> Axis:
    """With three ticks, and just tall enough for these."""
    top = next((top for top in (10, 20, 40, 60, 80) if 100 * extent(chances)[1] <= top), 100)
    return Axis(0, top / 100, marks={0: "0", top / 200: f"{top / 2:g}", top / 100: f"{top}%"})


def extent(figures: Any) -> tuple[float, float]:
    """The least and the greatest, counting nought."""
    values = np.asarray(figures, float)
    values = values[np.isfinite(values)]
    return float(values.min(initial=0)), float(values.max(initial=0))


def ends(column: str) -> list[str]:
    """The columns of a figure and its interval."""
    return [column, f"{column}_lo", f"{column}_hi"]
