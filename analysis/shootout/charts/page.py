"""The page that every chart is drawn on: title, key, the chart's own body, and the small print.

It is laid out from the top down, in pixels, with each text measured first. So nothing is clipped or
overlaps at any width, and the figure is as tall as it needs to be.
"""

import inspect
import logging
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, NamedTuple

import pandas as pd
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
from shootout.charts.theme import THEMES
from shootout.errors import InputError
from shootout.options import LOOKS
from shootout.results.finding import Finding
from shootout.results.result import Result
from shootout.results.tables import printable
from shootout.results.words import Words
from shootout.studies.arguments import settings, several

MARGIN = 12
NARROW = 520  # a page of fewer pixels is laid out for a phone
TITLE_PT, SMALL_PT = 12, 7.5
MOST_CAVEATS = 4
SHIPPED = "asmrb", "leadchrome", "dkon"  # each always has the same colour
ORDERS = "asked", "name", "high", "low"


class Key(NamedTuple):
    """`style` is a Line2D's. It is a square of `color`, unless it gives a marker or a line."""

    label: str
    style: Mapping[str, Any]


class Page:
    def __init__(self, result: Result | Finding, figure: Figure, looks: Mapping[str, Any]) -> None:
        self.result: Any = result
        self.figure, self._looks = figure, looks
        self.words = Words(result, looks["labels"])
        self.theme, self.width = THEMES[looks["theme"]], looks["width"]
        self.narrow = self.width < NARROW
        self.size = 8.0 if self.narrow else 9.0  # of labels, in points
        self.left, self.right = float(MARGIN), float(self.width - MARGIN)
        self.top = 10.0  # of what is drawn next
        from_top = ScaledTranslation(0, 1, figure.transFigure)  # type: ignore[arg-type]
        self.px = Affine2D().scale(0.01, -0.01) + figure.dpi_scale_trans + from_top

    def open(self, title: str, subtitle: str, key: Sequence[Key] = ()) -> None:
        """The chart's own title and subtitle give way to the author's."""
        title = self.words.headline() if self.result.undecided() else title
        title, subtitle = (
            self._own(name, usual) for name, usual in (("title", title), ("subtitle", subtitle))
        )
        self.figure.set_label(
            f"{title.rstrip('.')}. {subtitle}"
        )  # its title in a file, and alt text
        self.paragraph(title, TITLE_PT - self.narrow, bold=True)
        self.paragraph(subtitle, self.size, colour=self.theme.muted)
        x, row = self.left, line_px(self.size) + 2
        self.top += 3
        for label, style in key:
            label = wrapped(label, self.right - self.left - 24, self.size)
            if x > self.left and x + 24 + width_px(label, self.size) > self.right:
                x, self.top = self.left, self.top + row
            middle = self.top + row / 2
            square = {} if {"marker", "ls", "lw"} & {*style} else {"marker": "s", "ms": 8, "mew": 0}
            xs = [x + 8] if square or style.get("ls") == "" else [x, x + 8, x + 16]
            mark = Line2D(xs, [middle] * len(xs), markevery=[len(xs) // 2], **{**square, **style})
            self.add(mark)
            self.text(x + 20, middle - line_px(self.size) / 2, label, va="top")
            x += 34 + width_px(label, self.size)
            self.top += height_px(label, self.size) - line_px(self.size)
        self.top += row + 6 if key else 3

    def close(self) -> None:
        """A caption, the rules that shape these figures, and one line of source."""
        self.top += 8
        self.paragraph(self._own("caption", ""), self.size)
        caveats = self.result.caveats()
        for caveat in caveats[:MOST_CAVEATS]:
            self.paragraph(self.words.renamed(caveat), SMALL_PT, gap=1)
        if more := len(caveats[MOST_CAVEATS:]):
            self.paragraph(f"The result's notes have {more} more such cautions.", SMALL_PT, gap=1)
        self.top += 3
        self.paragraph(self.words.source(), SMALL_PT, colour=self.theme.muted)
        self.figure.set_size_inches(self.width / 100, (self.top + 6) / 100)
        texts = (each.get_text() for each in self.figure.findobj(Text))
        if lacking := unlettered("".join(texts)):
            logging.getLogger("shootout").warning(
                f"No font here has {lacking[:12]}, so a PNG or PDF shows boxes. Install a font "
                "such as Noto Sans CJK, or save the chart as .svg."
            )

    def paragraph(
        self, words: str, size: float, bold: bool = False, colour: str = "", gap: float = 4
    ) -> None:
        """Across the page, moving `top` down."""
        if lines := wrapped(printable(words), self.right - self.left, size, bold):
            self.text(self.left, self.top, lines, size, bold, colour, va="top")
            self.top += height_px(lines, size) + gap

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = 0,
        bold: bool = False,
        colour: str = "",
        **style: Any,
    ) -> Text:
        """At so many pixels from the left and from the top."""
        style = {
            "va": "center",
            "weight": "bold" if bold else "normal",
            "linespacing": LEADING - 0.15,
            **style,
        }
        ink = colour or self.theme.ink
        return self.figure.text(
            x, y, words, size=size or self.size, color=ink, transform=self.px, **style
        )

    def add(self, artist: Artist) -> None:
        """One whose coordinates are the page's pixels."""
        artist.set_transform(self.px)
        self.figure.add_artist(artist)

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        """With no frame or tick marks."""
        axes, box = (
            self.figure.add_axes((0, 0, 1, 1)),
            Bbox([[left, top + height], [left + width, top]]),
        )
        axes.set_axes_locator(lambda *_: box.transformed(self.px - self.figure.transFigure))
        axes.spines[:].set_visible(False)
        axes.tick_params(which="both", length=0, labelsize=self.size - 0.5, colors=self.theme.muted)
        axes.set_axisbelow(True)
        axes.patch.set_visible(False)
        return axes

    def colour(self, system: object) -> str:
        others = [name for name in self.words.made["systems"] if name not in SHIPPED]
        if system in SHIPPED:
            return self.theme.games[SHIPPED.index(system)]
        spare = self.theme.games[len(SHIPPED) :]
        return spare[others.index(str(system)) % len(spare)]

    def game_key(self) -> list[Key]:
        return [Key(self.words.game(s), {"color": self.colour(s)}) for s in self.words.systems]

    def match_ups(
        self, frame: pd.DataFrame, by: str | None, most: int, keys: Sequence[str] | None = None
    ) -> tuple["pd.Series[int]", list[str]]:
        """Each row's match-up, and their labels, in the author's order: `by` is the column that
        "high" and "low" go by. Rows are of one match-up if they share `keys`: by default, all
        that vary. With no such key there is one, and its label is empty."""
        keys = self.words.varied if keys is None else list(keys)
        if not keys:
            return pd.Series(0, frame.index), [""]
        found = frame.groupby(keys, sort=False, dropna=False, observed=True).ngroup()
        rows = frame.loc[~found.duplicated(), keys].to_dict("records")
        if len(rows) > most:
            raise InputError(
                f"This chart has room for {most} match-ups, not {len(rows):,}. "
                "Ask for fewer, or pick some with result.where(...)."
            )
        labels = [self.words.label(row) for row in rows]
        order = self.order(labels, frame[by].astype(float).groupby(found).mean() if by else None)
        return found.map({old: new for new, old in enumerate(order)}), [labels[i] for i in order]

    def order(self, labels: Sequence[str], figures: Any = None) -> list[int]:
        """The labels' places, sorted as the author asks."""
        sort, places = self._looks["sort"], list(range(len(labels)))
        if isinstance(sort, list):  # those that begin with one of these names come first
            firsts = [self.words.name(name).casefold() for name in sort]
            ranks = [[label.casefold().startswith(f) for f in firsts] + [True] for label in labels]
            return sorted(places, key=lambda place: ranks[place].index(True))
        if sort == "name":
            return sorted(places, key=lambda place: labels[place].casefold())
        if sort == "asked" or figures is None:
            return places
        figures = pd.Series(list(figures), dtype=float)
        return list(figures.sort_values(ascending=sort == "low", kind="stable").index)

    def _own(self, name: str, usual: str) -> str:
        return printable(usual if self._looks[name] is None else self._looks[name])


def chart(draw: Callable[..., None]) -> Callable[..., Figure]:
    """From a function that draws on a Page, to one that takes a result and the shared options."""

    @wraps(draw)
    def drawn(result: Result | Finding, figure: Figure | None = None, **options: Any) -> Figure:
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

        def retitle(title: str) -> None:
            figure.clear()
            drawn(result, figure, **options | {"title": title})

        if isinstance(figure, Chart):
            figure.retitle = retitle
        return figure

    _, *own = inspect.signature(draw).parameters.values()
    names = ("figure", *LOOKS)
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in names
    ]
    first = inspect.Parameter("result", inspect.Parameter.POSITIONAL_ONLY)
    own = [each.replace(kind=each.KEYWORD_ONLY) for each in own]
    drawn.__signature__ = inspect.Signature([first, *own, *shared])  # type: ignore[attr-defined]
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
