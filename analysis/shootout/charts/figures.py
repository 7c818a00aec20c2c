"""How the charts of findings scale a chance or a mean, and write it on their marks."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from shootout.charts.lanes import Lanes
from shootout.charts.lettering import width_px
from shootout.charts.page import SMALL_PT, Key, Page
from shootout.options import OPTIONS
from shootout.results.provenance import situation_of
from shootout.results.words.terms import capital, plain, series

MARKERS = "osD^vPX"  # games differ in shape too, since their dots may coincide
PALE = 0.3
DOTS_PX = 34  # a lane of `game_dots`


class Scale:
    """A chance is drawn in per cent, and a mean as it is."""

    def __init__(self, page: Page, measure: str | None = None) -> None:
        self.page, self.quantity = page, page.words.quantity(measure)
        self.column, self.text = self.quantity.column, self.quantity.text
        chance, words = self.quantity.is_chance, self.quantity.term.words
        self.times = 100 if chance else 1
        self.ticks = "{:g}%" if chance else "{:,g}"
        self.unit = capital(words)
        self.change_unit = f"Change in the {words}" + (", in percentage points" if chance else "")

    def subtitle(self, *more: str, margin: bool = True) -> str:
        words = self.page.words
        said = [words.asked(), *more, self.quantity.term.definition]
        said += [words.margin(self.quantity)] if margin else []
        return " ".join(filter(None, said))

    def limits(self, figures: Any, room: float = 0.1) -> tuple[float, float]:
        """From nought, with `room` past the highest figure for what is written there."""
        low, high = self._ends(figures)
        high = high + room * (high - low) if high > low else low + self.times
        high = min(high, 100) if self.quantity.is_chance else high
        return low - 0.02 * (high - low), high  # so that a dot at nought clears its label

    def change_limits(self, changes: Any, room: float = 0.05) -> tuple[float, float]:
        low, high = self._ends(changes)
        margin = room * (high - low) or 1
        return low - margin, high + margin

    def signed(self, change: float) -> str:
        size = self.quantity.change(change)
        if size.startswith("<"):
            return "near 0"
        return ("+" if change > 0 else "\N{MINUS SIGN}" if change else "") + size

    def _ends(self, figures: Any) -> tuple[float, float]:
        values = self.times * np.asarray(figures, float)
        values = values[np.isfinite(values)]
        return float(values.min(initial=0)), float(values.max(initial=0))


def ends(name: str) -> list[str]:
    """The columns of a figure and its interval."""
    return [name, f"{name}_lo", f"{name}_hi"]


def varied(page: Page, frame: pd.DataFrame) -> list[str]:
    """The keys that vary in the question, though a finding's own rows may hold only some values."""
    options = *OPTIONS, *situation_of(page.result.provenance)
    differing = (k for k in frame if k in options and frame[k].nunique(dropna=False) > 1)
    figures = "system", "trials", "after" if "before" in frame else ""
    keys = {*page.result.told["varied"], *differing}.difference(figures)
    return [str(key) for key in frame if key in keys]


def ruling(page: Page, switch: str, reading: object) -> str:
    name = page.words.own(switch) if switch in page.words.labels else plain(switch)
    return f"{name} = {str(reading).replace('_', ' ')}"


def dot(colour: str, face: str = "", marker: str = "o", size: float = 6.5) -> dict[str, Any]:
    """A Line2D's style. It is a ring if `face` is the paper's."""
    shape = {"marker": marker, "ms": size * (0.85 if marker in "sD" else 1), "mew": 1.3}
    return {**shape, "ls": "", "mec": colour, "mfc": face or colour, "clip_on": False}


def game_dot(page: Page, system: str, hollow: bool = False, size: float = 6.5) -> dict[str, Any]:
    marker = MARKERS[page.words.systems.index(system) % len(MARKERS)]
    return dot(page.colour(system), page.theme.paper if hollow else "", marker, size)


def game_dot_key(page: Page) -> list[Key]:
    return [Key(page.words.game(s), game_dot(page, s)) for s in page.words.systems]


def noise_key(page: Page) -> list[Key]:
    if page.words.made["exact"]:
        return []
    return [Key("Margin for luck", {"color": page.theme.ink, "lw": 0.9})]


def whiskers(lanes: Lanes, y: Any, low: Any, high: Any) -> None:
    lanes.axes.hlines(y, low, high, color=lanes.page.theme.ink, lw=0.9, zorder=4)


def lane_px(page: Page) -> float:
    return 29 if page.narrow else 20


def value(lanes: Lanes, start: float, end: float, y: float, *choices: str, **style: Any) -> None:
    """Beside a mark. If no choice fits there, the last goes at the mark's middle: above
    it on a narrow page, where it would hide the mark and `lane_px` has left room."""
    if lanes.beside(start, end, y, *choices, **style) is None:
        page, middle = lanes.page, lanes.px((start + end) / 2)
        half = width_px(choices[-1], page.size - 1) / 2
        middle = min(max(middle, lanes.left + half), lanes.right - half)
        y -= 11 if page.narrow else 0
        backing = {"fc": page.theme.paper, "lw": 0, "pad": 0 if page.narrow else 1}
        page.text(middle, y, choices[-1], page.size - 1, ha="center", bbox=backing)


def game_dots(lanes: Lanes, scale: Scale, rows: pd.DataFrame) -> None:
    """Several games in each lane, with the values above their dots.

    The rows have `y`, `system`, `hollow`, and the figure with its interval."""
    page, name = lanes.page, scale.column
    rows = rows.dropna(subset=name)
    spans = scale.times * rows.groupby("y")[name].agg(["min", "max"])
    lanes.axes.hlines(spans.index + 6, spans["min"], spans["max"], color=page.theme.faint, lw=4)
    systems = page.words.systems
    for place, system in enumerate(systems):
        own = rows[rows["system"] == system]
        y = own["y"].to_numpy() + 6 + 7 / len(systems) * (place - (len(systems) - 1) / 2)
        x, low, high = scale.times * own[ends(name)].to_numpy(float).T
        lanes.axes.hlines(y, low, high, color=page.colour(system), lw=0.9)
        for hollow in (True, False):
            which = (own["hollow"] == hollow).to_numpy()
            lanes.axes.plot(x[which], y[which], label=system, **game_dot(page, system, hollow))
    size = page.size - 1
    for _, lane in rows.sort_values(name, kind="stable").groupby("y"):
        if sum(width_px(scale.text(x), size) + 4 for x in lane[name]) > lanes.right - lanes.left:
            lane = lane.iloc[[0, -1]]
        texts = [scale.text(x) for x in lane[name]]
        wanted = [lanes.px(scale.times * x) for x in lane[name]]
        widths = [width_px(text, size) + 4 for text in texts]
        places = _apart(wanted, widths, lanes.left - 5, lanes.right + 5)
        for at, text, system, level in zip(places, texts, lane["system"], lane["y"], strict=True):
            page.text(at, level - 7, text, size, colour=page.colour(system), ha="center")


def missing_dots(page: Page, systems: Sequence[str]) -> None:
    if systems:
        games = series(map(page.words.game, systems), "or")
        page.paragraph(f"A dot is missing where {games} had no rule or stats for it.", SMALL_PT)


def _apart(
    wanted: Sequence[float], widths: Sequence[float], left: float, right: float
) -> list[float]:
    """Middles near those wanted, which are in order, so that no two texts touch."""
    middles, edge = list[float](), left
    for middle, width in zip(wanted, widths, strict=True):
        middles.append(max(middle, edge + width / 2))
        edge = middles[-1] + width / 2
    edge = min(right, (edge + wanted[-1] + widths[-1] / 2) / 2)  # so that both sides give way
    edge = max(edge, left + sum(widths))
    for place in reversed(range(len(middles))):
        middles[place] = min(middles[place], edge - widths[place] / 2)
        edge = middles[place] - widths[place] / 2
    return middles
