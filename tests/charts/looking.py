"""Looks at a chart as a reader would."""

import re
from itertools import combinations

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

# Option names such as range_m, paths such as armour.leadchrome.av, and the systems' short names.
OUR_NAMES = re.compile(
    r"\b[a-z0-9]+_[a-z0-9_]+\b|\b[a-z]{3,}\.[a-z]{2,}|\b(asmrb|leadchrome|dkon)\b"
)
SMALLEST_PT = 6.5  # 9 px


def drawn(figure):
    """Each text that is really drawn, with its box in the figure's pixels."""
    found, draw = {}, Text.draw

    def noting(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            found[text] = text.get_window_extent(renderer)

    Text.draw = noting
    try:
        FigureCanvasAgg(figure)
        figure.draw_without_rendering()  # the pixels are slow to fill, and nobody looks at them
    finally:
        Text.draw = draw
    return found


def said(figure):
    """All its words, with each text on one line."""
    return [" ".join(text.get_text().split()) for text in drawn(figure)]


def title(figure):
    return " ".join(figure.texts[0].get_text().split())


def written(figure):
    """Its words but for its ticks, which is quicker."""
    return [" ".join(text.get_text().split()) for text in figure.texts]


def labelled(artists, label):
    return [each for each in artists if each.get_label() == label]


def along(axes, label):
    """Where the marks of that label lie."""
    return [x for line in labelled(axes.lines, label) for x in line.get_xdata()]


def faults(figure):
    texts, page = drawn(figure), figure.bbox
    for text, box in texts.items():
        words = text.get_text()
        if box.x0 < 0 or box.y0 < 0 or box.x1 > page.x1 or box.y1 > page.y1:
            yield f"clipped: {words!r}"
        if OUR_NAMES.search(words):
            yield f"one of our names: {words!r}"
        if text.get_fontsize() < SMALLEST_PT or text.get_rotation() % 360:
            yield f"too small, or turned: {words!r}"
    for (one, box), (other, its) in combinations(texts.items(), 2):
        if box.y0 < its.y1 and its.y0 < box.y1 and box.padded(-0.5).overlaps(its.padded(-0.5)):
            yield f"overlapping: {one.get_text()!r} and {other.get_text()!r}"
