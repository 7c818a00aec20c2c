"""Measures and wraps text, so that a chart's layout is known before anything is drawn."""

import re
import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import lru_cache

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path

from shootout.charts.theme import font_families

PX_A_POINT = 100 / 72
LEADING = 1.35
WORD = re.compile(r"\S*\d [sm]\b\S*|\S+")  # "15 s" and "10 m" are not parted


def quietly() -> AbstractContextManager[None]:
    """Matplotlib warns of each missing letter, every time. `unlettered` says it once."""
    return warnings.catch_warnings(action="ignore", category=UserWarning)


def line_px(size: float) -> float:
    return size * PX_A_POINT * LEADING


def width_px(words: str, size: float, bold: bool = False) -> float:
    """Of its longest line."""
    widest = max(sum(_advance(letter, bold) for letter in line) for line in words.split("\n"))
    return widest * size * PX_A_POINT


@lru_cache(maxsize=4096)
def _advance(letter: str, bold: bool) -> float:
    """In ems. Kerning is left out, since it only narrows."""
    font = FontProperties(family=font_families(), weight="bold" if bold else "normal", size=100)
    with quietly():
        both, bars = (
            text_to_path.get_text_width_height_descent(t, font, False)[0]
            for t in (f"|{letter}|", "||")
        )
    return float(both - bars) / 100


def wrapped(words: str, room_px: float, size: float, bold: bool = False) -> str:
    """At spaces, and within a word only if it is wider than the room."""
    lines = [""]
    for word in WORD.findall(words):
        joined = f"{lines[-1]} {word}".lstrip()
        if width_px(joined, size, bold) <= room_px:
            lines[-1] = joined
            continue
        lines += [""] if lines[-1] else []
        for letter in word:
            if lines[-1] and width_px(lines[-1] + letter, size, bold) > room_px:
                lines.append("")
            lines[-1] += letter
    return "\n".join(lines)


def height_px(words: str, size: float) -> float:
    return (words.count("\n") + 1) * line_px(size) if words else 0


def unlettered(words: str) -> str:
    """The letters that no font here has."""
    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in font_families()]
    letters = dict.fromkeys("".join(words.split()))
    return "".join(c for c in letters if not any(font.get_char_index(ord(c)) for font in fonts))


def apart(wanted: Sequence[float], sizes: Sequence[float], start: float, end: float) -> list[float]:
    """Middles near those wanted, which are in order, so that no two texts touch."""
    middles, edge = list[float](), start
    for middle, size in zip(wanted, sizes, strict=True):
        middles.append(max(middle, edge + size / 2))
        edge = middles[-1] + size / 2
    edge = min(end, (edge + wanted[-1] + sizes[-1] / 2) / 2)  # so that both sides give way
    edge = max(edge, start + sum(sizes))
    for place in reversed(range(len(middles))):
        middles[place] = min(middles[place], edge - sizes[place] / 2)
        edge = middles[place] - sizes[place] / 2
    return middles
