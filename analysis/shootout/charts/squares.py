"""The layout of a heat map: a row for each match-up, and in each column a square for each game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D

from shootout.charts.lettering import height_px, width_px, wrapped
from shootout.charts.page import Key, Page
from shootout.charts.panels import marks
from shootout.charts.theme import ink_on
from shootout.errors import InputError

MOST_ROWS, MOST_COLUMNS = 200, 80
MOST_LINES = 130  # of squares: past this, they give up their figures to fit more across
FEW_ROWS, TALL_ROWS = 20, 45
NUMBERED_PX, WIDEST_PX, COLUMN_PX, GAP = 25, 100, 17, 5
GAME_PT = 7
NO_FIGURE = "\N{EN DASH}"


class Scale(NamedTuple):
    column: str  # of the result's frame
    times: int
    shades: ScalarMappable
    key: Mapping[int, str]
    text: Callable[[float], str]


class Layout(NamedTuple):
    labels: list[str]
    left: float
    pitch: float  # from one column to the next
    square: float  # its width
    size: float
    numbered: bool
    spelt: bool  # the games are named over their squares, and not only marked


def squares(page: Page, across: str, scale: Scale, title: str, subtitle: str) -> None:
    """Columns that have no room go in a further block below."""
    words, frame = page.words, page.result.frame
    column_of, values = pd.factorize(frame[across].astype(object), use_na_sentinel=False)
    if len(values) > MOST_COLUMNS:
        raise InputError(
            f"This chart has room for {MOST_COLUMNS} columns, not {len(values):,}. "
            f"Pick some with result.where({across}=[...])."
        )
    figures = scale.times * frame[scale.column].astype(float)
    covered = frame["not_covered"].isna() & (figures.notna() | (scale.times == 1))
    shade = figures.fillna(scale.shades.get_clim()[1]).where(covered)  # a fight that never ends
    game = frame["system"].astype(object).map(words.systems.index)
    frame = frame.assign(figure=figures, shade=shade, column=column_of, game=game)
    keys = [key for key in words.varied if key != across] or ["weapon"]
    row_of, labels = page.match_ups(frame, "shade", MOST_ROWS, keys)
    names = [words.phrase(across, value) for value in values]
    layout, abreast = _fitted(page, labels, names)

    marked = [] if layout.spelt else words.systems
    key = [Key(words.game(s), marks(page, s) | {"ls": "", "ms": 6}) for s in marked]
    gaps = f" A case has a dash if {words.why_not(words.systems)}." if shade.hasnans else ""
    order = " Each column has the games in the key's order." if len(key) > 1 else ""
    key += [Key(text, {"color": _fill(scale, level)}) for level, text in scale.key.items()]
    page.open(title, subtitle + order + gaps, key)
    if _longest_word(names, layout.size) > layout.pitch - 3:
        listed = "; ".join(f"{at}: {name}" for at, name in enumerate(names, 1))
        page.paragraph(f"Column {listed}.", layout.size, gap=8)
        names = [str(at + 1) for at in range(len(names))]
    for start in range(0, len(names), abreast):
        cells = frame.assign(row=row_of, column=column_of - start)
        own = names[start : start + abreast]
        _headings(page, layout, own)
        _block(page, layout, cells[cells["column"].between(0, abreast - 1)], scale)
        if len(labels) > TALL_ROWS and start + abreast >= len(names):
            _headings(page, layout, own)
        page.top += 6


def _fitted(page: Page, labels: Sequence[str], names: Sequence[str]) -> tuple[Layout, int]:
    """With how many columns go abreast."""
    size, games = page.size - (1 if len(labels) <= FEW_ROWS else 1.5), len(page.words.systems)
    labels = [wrapped(label, 0.34 * (page.right - page.left), size) for label in labels]
    left = page.left + 8 + max(width_px(label, size) for label in labels)
    room, word = page.right - left, _longest_word(names, size) + 3

    def blocks(pitch: float) -> int:
        return -(-len(names) // max(int(room / pitch), 1))

    count = blocks(max(games * NUMBERED_PX + GAP, word))
    if count > 1 and count * len(labels) > MOST_LINES:
        count = blocks(max(games * 4 + GAP, COLUMN_PX))
    abreast = -(-len(names) // count)
    pitch = min(room / abreast, max(games * WIDEST_PX + GAP, word))
    square = (pitch - GAP) / games
    spelt = all(width_px(page.words.game(s), GAME_PT) < square - 2 for s in page.words.systems)
    return Layout(labels, left, pitch, square, size, square >= NUMBERED_PX, spelt), abreast


def _longest_word(names: Sequence[str], size: float) -> float:
    return max(width_px(word, size, True) for name in names for word in name.split() or [""])


def _headings(page: Page, layout: Layout, names: Sequence[str]) -> None:
    _, left, pitch, square, size, _, spelt = layout
    heads, systems = [wrapped(name, pitch - 3, size, True) for name in names], page.words.systems
    page.top += max(height_px(head, size) for head in heads) + 2

    for column, head in enumerate(heads):
        start = left + column * pitch
        middle = start + (pitch - GAP) / 2
        page.text(middle, page.top, head, size, bold=True, ha="center", va="bottom")
        for place, system in enumerate(systems):
            x, y = start + (place + 0.5) * square, page.top + 8
            if spelt:
                game, colour = page.words.game(system), page.colour(system)
                page.text(x, y, game, GAME_PT, colour=colour, ha="center")
            else:
                mark: dict[str, Any] = marks(page, system) | {"ms": min(6, 0.7 * square), "mew": 0}
                page.add(Line2D([x], [y], **mark))
    page.top += 16


def _block(page: Page, layout: Layout, cells: pd.DataFrame, scale: Scale) -> None:
    labels, left, pitch, square, size, numbered, _ = layout
    least = 24 if len(labels) <= FEW_ROWS else 15 if numbered else 12
    edges = page.top + np.cumsum([0, *(max(least, height_px(each, size) - 1) for each in labels)])
    middles = (edges[:-1] + edges[1:]) / 2
    for label, y in zip(labels, middles, strict=True):
        page.text(left - 6, y, label, size, ha="right")
    axes = page.axes(left, edges[0], page.right - left, edges[-1] - edges[0])
    axes.set(xlim=(left, page.right), ylim=(edges[-1], edges[0]))
    axes.set_axis_off()
    cells = cells.assign(x=left + cells["column"] * pitch + cells["game"] * square)
    shaded = cells.dropna(subset="shade")
    corners = [
        [
            (x, edges[row]),
            (x + square, edges[row]),
            (x + square, edges[row + 1]),
            (x, edges[row + 1]),
        ]
        for x, row in zip(shaded["x"], shaded["row"], strict=True)
    ]
    look: dict[str, Any] = {"cmap": scale.shades.cmap, "norm": scale.shades.norm}
    look |= {"ec": page.theme.paper, "lw": 0.8 if numbered else 0.2}
    axes.add_collection(PolyCollection(corners, array=shaded["shade"].to_numpy(), **look), False)
    if not numbered:  # else a gap would pass for 0%
        gaps = cells[cells["shade"].isna()]
        dash: dict[str, Any] = {"color": page.theme.muted, "ms": min(4, square / 2), "mew": 0.7}
        axes.plot(gaps["x"] + square / 2, middles[gaps["row"]], "_", **dash)
    for cell in cells[["x", "row", "figure", "shade"]].to_dict("records") if numbered else ():
        lacking = np.isnan(cell["shade"])
        ink = page.theme.muted if lacking else ink_on(_fill(scale, cell["shade"]))
        text = NO_FIGURE if lacking else scale.text(cell["figure"])
        at = cell["x"] + square / 2, middles[cell["row"]]
        axes.text(*at, text, size=size, color=ink, ha="center", va="center")
    page.top = edges[-1]


def _fill(scale: Scale, level: float) -> Any:
    return tuple(scale.shades.to_rgba(np.array([level]))[0])
