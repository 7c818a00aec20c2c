"""The page that every chart is drawn on: title, key, the chart's own body, and the small print.

It fills from the top down, with each text measured and wrapped first, and ends as tall as it needs
to be. Matplotlib's constrained layout needs the height first, wraps neither keys nor headings, and
lets the figures at the ends of lines overlap.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, ScaledTranslation

from shootout.catalogue import Spec, checked
from shootout.charts.lettering import LEADING, height_px, line_px, unlettered, width_px, wrapped
from shootout.charts.saving import DRAWN, Chart, Drawn
from shootout.charts.theme import THEMES, Style, dot, square
from shootout.notes import as_note
from shootout.options import LOOKS
from shootout.results.answer import Answer
from shootout.results.tables import printable
from shootout.results.words import Words
from shootout.studies.arguments import settings, several

MARGIN = 12
NARROW = 520  # a page of fewer pixels is laid out for a phone
TITLE_PT, SMALL_PT = 12, 7.5
MAX_CAVEATS = 4
MARKERS = "osD^vPX"  # games differ in shape too, since their marks may coincide
ORDERS = "asked", "name", "high", "low"
Key = list[tuple[str, Style]]


class Page:
    """Places are in pixels from its top left. What is drawn next goes at `top`, and between `left`
    and `right`."""

    def __init__(self, result: Answer, figure: Figure, looks: Mapping[str, Any]) -> None:
        self.result: Any = result
        self.figure, self.looks = figure, looks
        self.words, self.theme = Words(result, looks["labels"]), THEMES[looks["theme"]]
        self.narrow = looks["width"] < NARROW
        self.size = 8.0 if self.narrow else 9.0  # of labels, in points
        self.left, self.right, self.top = float(MARGIN), float(looks["width"] - MARGIN), 10.0
        from_top = ScaledTranslation(0, 1, figure.transFigure)  # type: ignore[arg-type]
        self._px = Affine2D().scale(0.01, -0.01) + figure.dpi_scale_trans + from_top

    @property
    def width(self) -> float:
        return self.right - self.left

    def open(
        self,
        *sentences: str,
        key: Key | None = None,
        title: str = "",
        measure: str | None = None,
        terms: bool = True,
    ) -> None:
        """The title, which is the result's headline for `measure` unless the chart has its own.

        Under it go what was asked, the `sentences`, and the measure's `terms` and margin of error.
        """
        words, quantity = self.words, self.words.quantity(measure)
        title = title if title and not self.result.undecided() else words.headline(measure)
        margin = words.margin(quantity) if terms and not words.provenance["exact"] else ""
        last = quantity.term.definition * terms, margin
        subtitle = " ".join(filter(None, [words.asked(), *sentences, *last]))
        title, subtitle = self._own("title", title), self._own("subtitle", subtitle)
        self.figure.set_label(f"{title.rstrip('.')}. {subtitle}")  # in a file, and as alt text
        self.paragraph(title, TITLE_PT - self.narrow, gap=4, bold=True)
        self.paragraph(subtitle, gap=4, colour=self.theme.muted)
        self.top += 3
        self.key(key or [])

    def key(self, key: Key) -> None:
        """It wraps like a sentence, where matplotlib's has fixed columns."""
        x, row = self.left, line_px(self.size) + 2
        for label, style in key:
            label = wrapped(label, self.width - 24, self.size)
            if x > self.left and x + 24 + width_px(label, self.size) > self.right:
                x, self.top = self.left, self.top + row
            self.add(Line2D([x, x + 8, x + 16], [self.top + row / 2] * 3, markevery=[1], **style))
            self.text(x + 20, self.top + 1, label, va="top")
            x += 34 + width_px(label, self.size)
            self.top += height_px(label, self.size) - line_px(self.size)
        self.top += row + 6 if key else 3

    def close(self) -> None:
        """A caption, the rules that shape these figures, and their source."""
        self.top += 8
        self.paragraph(self._own("caption", ""), gap=4)
        caveats = self.result.caveats()
        for caveat in caveats[:MAX_CAVEATS]:
            self.small(as_note(caveat).labelled(self.words.note_labels))
        if more := len(caveats[MAX_CAVEATS:]):
            self.small(f"The result's notes have {more} more such caveat{'s' * (more > 1)}.")
        self.top += 3
        self.small(self.words.source(), colour=self.theme.muted)
        self.figure.set_size_inches(self.looks["width"] / 100, (self.top + 9) / 100)
        if lacking := unlettered("".join(each.get_text() for each in self.figure.texts)):
            logging.getLogger("shootout").warning(
                f"No font here has {lacking[:12]}, so a PNG or PDF shows boxes. Install a font "
                "such as Noto Sans CJK, or save the chart as .svg."
            )

    def paragraph(self, words: str, size: float = 0, gap: float = 0, **style: Any) -> None:
        size = size or self.size
        if lines := wrapped(printable(words), self.width, size, style.get("bold", False)):
            self.text(self.left, self.top, lines, size, va="top", **style)
            self.top += height_px(lines, size) + gap

    def small(self, words: str, **style: Any) -> None:
        self.paragraph(words, SMALL_PT, gap=1, **style)

    def numbered(self, what: str, names: Sequence[str], size: float) -> list[str]:
        """Lists names that have no room along a scale, and gives the numbers to use instead."""
        listed = "; ".join(f"{number}: {name}" for number, name in enumerate(names, 1))
        self.paragraph(f"{what} {listed}.", size, gap=8)
        return [str(place + 1) for place in range(len(names))]

    def caption(self, left: float, right: float, words: str) -> None:
        """Of a scale, under its middle."""
        middle, size = (left + right) / 2, self.size - 0.5
        if lines := wrapped(words, 2 * min(middle - self.left, self.right - middle), size):
            self.text(middle, self.top, lines, size, colour=self.theme.muted, ha="center", va="top")
            self.top += height_px(lines, size)

    def text(
        self, x: float, y: float, words: str, size: float = 0, bold: bool = False, **style: Any
    ) -> Text:
        """`style` is a Text's, with `colour`, and a `backing` colour to hide what lies under it."""
        if backing := style.pop("backing", ""):
            style["bbox"] = {"fc": backing, "lw": 0, "pad": 0.5}
        ink = style.pop("colour", "") or self.theme.ink
        usual: Style = {"va": "center", "weight": "bold" if bold else "normal", "color": ink}
        usual |= {"size": size or self.size, "linespacing": LEADING - 0.15, "transform": self._px}
        return self.figure.text(x, y, words, **usual | style)

    def add(self, artist: Artist) -> None:
        """One whose coordinates are the page's pixels."""
        artist.set_transform(self._px)
        self.figure.add_artist(artist)

    def axes(self, left: float, top: float, right: float, bottom: float) -> Axes:
        axes, box = self.figure.add_axes((0, 0, 1, 1)), Bbox([[left, bottom], [right, top]])
        axes.set_axes_locator(lambda *_: box.transformed(self._px - self.figure.transFigure))
        axes.set(frame_on=False, autoscale_on=False)
        return axes

    def colour(self, system: object) -> str:
        return self.theme.game(system, self.result.provenance["systems"])

    @property
    def key_ink(self) -> str:
        """The game's colour, if there is only one."""
        first, *others = self.words.systems
        return self.theme.muted if others else self.colour(first)

    def game_dot(self, system: object, size: float = 6.5, hollow: bool = False) -> Style:
        marker = MARKERS[list(self.result.provenance["systems"]).index(system) % len(MARKERS)]
        return dot(self.colour(system), self.theme.paper if hollow else "", marker, size)

    def game_line(self, system: object) -> Style:
        return self.game_dot(system, 3.5) | {"ls": "-"}

    def game_key(self, style: Callable[[str], Style] | None = None) -> Key:
        each = style or (lambda system: square(self.colour(system)))
        return [(self.words.game(system), each(system)) for system in self.words.systems]

    def interval_key(self, style: Style | None = None) -> Key:
        """Of whiskers, unless it has another style. An exact result has none."""
        whisker = {"color": self.theme.ink, "lw": 0.9}
        return [] if self.result.provenance["exact"] else [("95% interval", style or whisker)]

    def _own(self, name: str, usual: str) -> str:
        return printable(usual if self.looks[name] is None else self.looks[name])


def chart(draw: Callable[..., None]) -> Callable[..., Figure]:
    """From a function that draws on a Page, to one that takes a result and the shared options."""

    @wraps(draw)
    def drawn(result: Answer, figure: Figure | None = None, **options: Any) -> Figure:
        if figure is not None and options.get("width") is None:
            options["width"] = max(round(100 * figure.get_figwidth()), LOOKS["width"].spec.least)
        looks = read_looks(options)
        figure, theme = Chart(dpi=100) if figure is None else figure, THEMES[looks["theme"]]
        with rc_context(theme.rc()):
            figure.set(facecolor=theme.paper, layout_engine="none", figwidth=looks["width"] / 100)
            page = Page(result, figure, looks)
            draw(page, **{name: value for name, value in options.items() if name not in LOOKS})
            page.close()
        DRAWN[figure] = Drawn(result.provenance, theme, looks["dpi"])
        return figure

    return drawn


def read_looks(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _look(name, options.get(name)) for name in LOOKS}


def _look(name: str, given: Any) -> Any:
    option = LOOKS[name]
    if name == "labels":
        return {str(k): str(v) for k, v in settings(given, "labels", "NAME").items()}
    if given is None:
        return option.default
    if name == "sort":
        names = [str(each) for each in several(given, name)]
        return names if names[1:] else checked(Spec("", str, words=ORDERS), names[0], name)
    return checked(option.spec, given, name) if option.form == "value" else str(given)
