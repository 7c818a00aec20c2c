"""A result's text in pieces, so that a large one can be written without being held."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from shootout.errors import InputError
from shootout.files import Output
from shootout.results import packed
from shootout.results.result import Result
from shootout.results.tables import as_json, csv_piece, json_rows, json_text, safe_cell

MAX_LAID_OUT = 1_000_000  # cells, in a table whose layout depends on all its rows


def pieces(result: Result, form: str, show: str | None, limited: bool = False) -> Iterator[str]:
    """They join to `result.render(form, show)`. If `limited`, a huge single piece is refused."""
    if form not in ("csv", "json") or show in result.views():
        if limited and len(result.cells) > MAX_LAID_OUT:
            raise InputError(
                f"This table is laid out whole, and {len(result.cells):,} cells is past the limit "
                f"of {MAX_LAID_OUT:,}. Take fewer with --where AXIS=VALUE, or export plain CSV."
            )
        yield result.unpacked().render(form, show)
    elif form == "csv":
        # A column of mixed values takes its type from all its rows, not from one chunk's.
        cells = result.cells
        mixed = {str(n): cells[n].map(safe_cell) for n in cells if cells[n].dtype == object}
        for place, frame in enumerate(_frames(result, cells.assign(**mixed), show)):
            yield csv_piece(frame, header=place == 0)
    else:
        yield from _json(result, show)


def write_pieces(output: Output, texts: Iterable[str]) -> None:
    def write(draft: Path) -> None:
        with draft.open("wb") as file:
            file.writelines(text.encode() for text in texts)

    output.write(write)


def _frames(result: Result, cells: pd.DataFrame, show: str | None) -> Iterator[pd.DataFrame]:
    chunk = np.arange(len(cells), dtype=np.int32) // packed.CHUNK_CELLS
    for place in range(chunk[-1] + 1):
        some = result.subset(chunk == place, cells)
        yield some.frame if show is None else some.distribution(show)


def _json(result: Result, show: str | None) -> Iterator[str]:
    provenance = dict(result.provenance)
    if show is None:
        provenance["cell_columns"] = list(result.cells)
    rows = _joined(",\n", map(json_rows, _frames(result, result.cells, show)))
    # The first rows go with the opening, so that a bad `show` is refused before any output.
    yield as_json(provenance=provenance).removesuffix("}\n") + ',\n"rows": [\n' + next(rows, "")
    yield from rows
    yield "\n]"
    if show is None:
        for place, name in enumerate(("cell", "measure", "value", "count")):
            yield f', "{name}": [' if place else f',\n"counts": {{"{name}": ['
            chunks = result.packed.chunks() if result.packed else [result.counts]
            yield from _joined(", ", (json_text(each[name].tolist())[1:-1] for each in chunks))
            yield "]"
        yield "}"
    yield "}\n"


def _joined(between: str, texts: Iterable[str]) -> Iterator[str]:
    for place, text in enumerate(filter(None, texts)):
        yield between + text if place else text
