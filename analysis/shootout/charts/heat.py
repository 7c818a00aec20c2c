"""Grids of one figure: a row for each match-up, and in each column a square for each game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, LinearSegmentedColormap, LogNorm, Normalize
from matplotlib.lines import Line2D

from shootout.charts.axis import Axis
from shootout.charts.captions import chance_of
from shootout.charts.lanes import Lanes, labelled
from shootout.charts.lettering import height_px, width_px, wrapped
from shootout.charts.page import Page, chart
from shootout.charts.rows import check_room, match_ups
from shootout.charts.shots import UNITS, about_medians, cap
from shootout.charts.theme import SHOOTER, TARGET, Style, ink_on, square
from shootout.errors import InputError
from shootout.results.words.terms import amount, capital, whole_percent
from shootout.spelling import option_text

MAX_ROWS, MAX_COLUMNS = 200, 80
MAX_LINES = 130  # of squares: past this, they give up their figures to fit more across
FEW_ROWS, TALL_ROWS = 20, 45
NUMBERED_PX, WIDEST_PX, COLUMN_PX, GAP = 25, 100, 17, 5
GAME_PT = 7


class Shading(NamedTuple):
    figures: "pd.Series[float]"  # for the result's rows, and NaN where it has none
    shades: ScalarMappable
    key: Mapping[float, str]
    text: Callable[[float], str]


@chart
def heat_map(page: Page, measure: str | None = None) -> None:
    """Weapon by armour. `measure` is an event, "down" unless stated.

    For fights it is the median "attacks" (unless stated), "rounds" or "seconds".
    """
    frame, colours = page.result.frame, page.theme.ramp()
    if page.words.quantity().is_chance:
        chance = chance_of(page, measure or "down")
        about = f"{capital(chance.term.words)}, in per cent."
        shading = _of_chances(frame[chance.column], colours)
        return _squares(page, "armour", shading, measure or "down", about)
    span = "attacks" if measure is None or measure in set(page.result.cells["until"]) else measure
    said = about_medians(page, span)
    medians = frame[f"median_{span}"].astype(float)
    least, never = np.nanmin(medians.values, initial=1), 1.5 * np.nanmax(medians.values, initial=2)
    steps = (step * 10.0**power for power in range(5) for step in (1, 3))
    shading = Shading(
        medians.fillna(never).where(frame["not_covered"].isna()),
        ScalarMappable(LogNorm(least, never), colours.reversed()),
        {step: f"{step:,g}" for step in steps if step <= never},
        lambda median: "∞" if median == never else amount(median),
    )
    if (shading.figures == never).any():
        said.insert(0, f"∞ is where most fights are still going after {cap(page)}.")
    return _squares(page, "armour", shading, span, f"Median {UNITS[span]}.", *said)


@chart
def duel_matrix(page: Page) -> None:
    """How often each weapon beats each target weapon."""
    if "target_weapon" not in page.result.keys:
        raise InputError(
            f"duel_matrix needs both sides' weapons. Give {option_text('target_weapon')} too."
        )
    sides = LinearSegmentedColormap.from_list("sides", [TARGET, page.theme.faint, SHOOTER])
    about = (
        "Per cent of duels that the shooter's side (row) wins against the target's (column). "
        "Draws are not wins."
    )
    _squares(page, "target_weapon", _of_chances(page.result.frame["p_win"], sides), "win", about)


def _of_chances(chances: "pd.Series[float]", colours: Colormap) -> Shading:
    shades, key = ScalarMappable(Normalize(0, 1), colours), {n / 4: f"{25 * n}%" for n in range(5)}
    return Shading(chances.astype(float), shades, key, lambda p: whole_percent(round(p, 9))[:-1])


def _squares(page: Page, across: str, shading: Shading, measure: str, *sentences: str) -> None:
    """Columns that have no room go in a further block below."""
    words, frame = page.words, page.result.frame.assign(figure=shading.figures)
    column_of, values = pd.factorize(frame[across].astype(object), use_na_sentinel=False)
    check_room(len(values), MAX_COLUMNS, "columns", f"{across}=[...]")
    keys = [key for key in words.varied if key != across] or ["weapon"]
    row_of, labels = match_ups(page, frame, "figure", MAX_ROWS, keys)
    game_of = frame["system"].astype(object).map(words.systems.index)
    figures = np.full((len(labels), len(values), len(words.systems)), np.nan)
    figures[row_of, column_of, game_of] = shading.figures
    names = [words.phrase(across, value) for value in values]
    grid = Squares(page, labels, names)

    key = [] if grid.spells_games else page.game_key(lambda system: page.game_dot(system, 5))
    order = "Each column has the games in the key's order." * (len(key) > 1)
    gaps = f"A case has a dash if {words.why_not(words.systems)}." * shading.figures.hasnans
    key += [(text, square(_fill(shading, level))) for level, text in shading.key.items()]
    page.open(*sentences, order, gaps, key=key, measure=measure)
    if grid.longest_word > grid.pitch:
        names = page.numbered("Column", names, grid.size)
    for start in range(0, len(names), grid.abreast):
        block = slice(start, start + grid.abreast)
        grid.headings(names[block])
        grid.block(figures[:, block], shading)
        if len(labels) > TALL_ROWS and block.stop >= len(names):
            grid.headings(names[block])
        page.top += 3


class Squares:
    """Works out how many columns go `abreast`. `pitch` is from one to the next."""

    def __init__(self, page: Page, labels: Sequence[str], names: Sequence[str]) -> None:
        self.page, self.rows, games = page, pd.DataFrame({"label": labels}), page.words.systems
        self.size = page.size - (1 if len(labels) <= FEW_ROWS else 1.5)
        _, self.left = labelled(page, self.rows, self.size)
        each_word = (word for name in names for word in name.split() or [""])
        self.longest_word = 3 + max(width_px(word, self.size, True) for word in each_word)
        room = page.right - self.left

        def blocks(pitch: float) -> int:
            return -(-len(names) // max(int(room / pitch), 1))

        count = blocks(max(len(games) * NUMBERED_PX + GAP, self.longest_word))
        if count > 1 and count * len(labels) > MAX_LINES:
            count = blocks(max(len(games) * 4 + GAP, COLUMN_PX))
        self.abreast = -(-len(names) // count)
        self.pitch = min(room / self.abreast, max(len(games) * WIDEST_PX + GAP, self.longest_word))
        self.width = (self.pitch - GAP) / len(games)  # of a square
        widest = max(width_px(page.words.game(system), GAME_PT) for system in games)
        self.spells_games = widest < self.width - 2

    def headings(self, names: Sequence[str]) -> None:
        page, heads = self.page, [wrapped(name, self.pitch - 3, self.size, True) for name in names]
        page.top += max(height_px(head, self.size) for head in heads) + 2
        for column, head in enumerate(heads):
            start = self.left + column * self.pitch
            middle = start + (self.pitch - GAP) / 2
            page.text(middle, page.top, head, self.size, bold=True, ha="center", va="bottom")
            for place, system in enumerate(page.words.systems):
                x, y, ink = start + (place + 0.5) * self.width, page.top + 8, page.colour(system)
                if self.spells_games:
                    page.text(x, y, page.words.game(system), GAME_PT, colour=ink, ha="center")
                else:
                    page.add(Line2D([x], [y], **page.game_dot(system, min(5, 0.45 * self.width))))
        page.top += 16

    def block(self, figures: Any, shading: Shading) -> None:
        """The figures are by row, column and game."""
        page, is_numbered = self.page, self.width >= NUMBERED_PX
        lane_px = 24 if len(self.rows) <= FEW_ROWS else 15 if is_numbered else 12
        axis = Axis(self.left, page.right, marks={})  # in the page's pixels
        lanes = Lanes(page, self.rows, axis, lane_px=lane_px, size=self.size)
        ys, heights = lanes.rows[["y", "height"]].to_numpy().T
        _, columns, games = figures.shape
        xs = self.left + np.add.outer(self.pitch * np.r_[:columns], self.width * np.r_[: games + 1])
        spaced = np.pad(figures, [(0, 0), (0, 0), (0, 1)], constant_values=np.nan)
        look: dict[str, Any] = {"cmap": shading.shades.cmap, "norm": shading.shades.norm}
        look |= {"edgecolors": page.theme.paper, "lw": 0.8 if is_numbered else 0.2}
        edges = xs.ravel(), np.r_[ys[0] - heights[0] / 2, ys + heights / 2]
        lanes.axes.pcolor(*edges, spaced.reshape(len(ys), -1)[:, :-1], **look)
        middles = xs + self.width / 2
        rows, *places = np.nonzero(np.isnan(figures))  # a gap would pass for 0%
        dash: dict[str, Any] = {"color": page.theme.muted, "ms": min(4, self.width / 2), "mew": 0.7}
        lanes.axes.plot(middles[*places], ys[rows], "_", **dash)
        for (row, *place), figure in np.ndenumerate(figures) if is_numbered else ():
            if not np.isnan(figure):
                style: Style = {"colour": ink_on(_fill(shading, figure)), "ha": "center"}
                page.text(middles[*place], ys[row], shading.text(figure), self.size, **style)


def _fill(shading: Shading, level: float) -> Any:
    return tuple(shading.shades.to_rgba(np.array([level]))[0])
