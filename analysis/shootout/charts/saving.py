"""A figure that keeps its theme and provenance, wherever it is shown or saved."""

import json
import logging
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from matplotlib import rc_context
from matplotlib.figure import Figure

from shootout.charts.lettering import quietly
from shootout.charts.theme import THEMES, Theme
from shootout.errors import InputError
from shootout.files import Output
from shootout.results.provenance import Provenance

MAX_PIXELS = 2**16 - 1  # a side of an image, which matplotlib can draw
MARK = rb'\{"shootout": "\d'  # the start of the provenance
# For each format: the field that takes the provenance, and what would date the file.
METADATA: dict[str, tuple[str, dict[str, None]]] = {
    "png": ("Description", {}),
    "svg": ("Description", {"Date": None}),
    "pdf": ("Subject", {"CreationDate": None}),
}


class Drawn(NamedTuple):
    provenance: Provenance | None = None
    theme: Theme = THEMES["light"]
    dpi: int = 200


DRAWN: WeakKeyDictionary[Figure, Drawn] = WeakKeyDictionary()


class Chart(Figure):
    """It shows itself in a notebook without pyplot."""

    def draw(self, renderer: Any) -> None:
        with rc_context(DRAWN.get(self, Drawn()).theme.rc()), quietly():
            super().draw(renderer)

    def savefig(self, fname: Any, **options: Any) -> None:
        _saved(self, fname, **options)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        png = BytesIO()
        self.savefig(png, format="png")
        return png.getvalue(), {"width": round(100 * self.get_figwidth())}


def image_format(path: str | Path) -> str:
    form = Path(path).suffix.lower().lstrip(".")
    if form not in METADATA:
        raise InputError(f"Cannot write a chart to {path}. End its name in .png, .svg or .pdf.")
    return form


def chart_file(path: str | Path, overwrite: bool) -> Output:
    image_format(path)
    return Output(path, "a chart", overwrite, MARK)


def save(figure: Figure, path: str | Path, overwrite: bool = False) -> None:
    """The same figure gives the same bytes."""
    chart_file(path, overwrite).write(
        lambda draft: _saved(figure, draft, format=image_format(path))
    )


def _saved(figure: Figure, target: Any, **options: Any) -> None:
    provenance, theme, dpi = DRAWN.get(figure, Drawn())
    form = options.get("format") or Path(str(target)).suffix.lower().lstrip(".")
    if form in METADATA:
        field, undated = METADATA[form]
        # Policies would outweigh the picture, and the same seed learns them again.
        kept = {key: each for key, each in (provenance or {}).items() if key != "policies"}
        about = {"Title": figure.get_label(), field: json.dumps(kept)} if kept else {}
        options["metadata"] = {**about, **undated, **(options.get("metadata") or {})}
    most = int(MAX_PIXELS / max(figure.get_size_inches()))
    if form == "png" and "dpi" not in options and dpi > most:
        logging.getLogger("shootout").warning(
            f"This chart is so tall that it is drawn at {most} dpi."
        )
        dpi = most
    with rc_context(theme.rc()), quietly():
        Figure.savefig(figure, target, **{"dpi": dpi, **options})
