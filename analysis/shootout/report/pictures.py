"""Draws a chart for a page: wide and narrow, light and dark, and as a PNG to post elsewhere."""

import re
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from matplotlib.figure import Figure

from shootout.charts.theme import THEMES
from shootout.charts.usual import plot
from shootout.report.parts import Picture
from shootout.results.finding import Finding
from shootout.results.result import Result

WIDTHS = {"wide": 700, "narrow": 360}
FONTS = "font-family:'DejaVu Sans',Verdana,sans-serif"  # Verdana is as wide as what was measured


def picture(saved: Result | Finding, name: str, options: Mapping[str, Any]) -> Picture:
    """`options` are those of `plot`."""
    usual = plot(saved, **options)
    svgs = {("wide", "light"): _svg(usual)}
    for size, width in WIDTHS.items():
        for theme in THEMES:
            if (size, theme) not in svgs:
                svgs[size, theme] = _svg(plot(saved, **options, width=width, theme=theme))
    return Picture(name, str(usual.get_label()), _bytes(usual, "png"), svgs)


def _bytes(figure: Figure, form: str) -> bytes:
    file = BytesIO()
    figure.savefig(file, format=form)
    return file.getvalue()


def _svg(figure: Figure) -> str:
    """A third of the size, without the provenance that the page has already."""
    svg = _bytes(figure, "svg").decode()
    svg = re.sub(r"(?s)<metadata>.*?</metadata>", "", svg[svg.index("<svg") :])
    svg = re.sub(r"<[^>]+>", lambda tag: _shortened(tag[0]), svg)
    return re.sub(r">\s*\n\s*<", "><", svg).replace("<svg ", f'<svg style="{FONTS}" ', 1)


def _shortened(tag: str) -> str:
    tag = re.sub(r'font-family: [^;"]*;? ?', "", tag)
    tag = re.sub(r'^<g id="\w+_\d+"', "<g", tag)
    return re.sub(r"\s+", " ", re.sub(r"(\d\d\.\d\d)\d+", r"\1", tag))
