"""A store as text, in pieces, so that a large one can be written without being held."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from shootout.errors import InputError, interruptible, unknown
from shootout.files import Output
from shootout.results import packed
from shootout.results.result import Result
from shootout.results.tables import (
    FORMATS,
    SUFFIXES,
    as_json,
    csv_piece,
    json_rows,
    json_text,
    table_file,
    typed_alike,
)
from shootout.sweep.loading import Where, packed_result
from shootout.sweep.store import Store

MAX_LAID_OUT = 1_000_000  # cells, in a table whose layout depends on all its rows


@interruptible()
def export(
    folder: str | Path,
    out: str | Path | None = None,
    where: Where | None = None,
    *,
    form: str | None = None,
    show: str | None = None,
    overwrite: bool = False,
) -> str:
    """The stored cells as one text. `shootout sweep export` writes the same without holding it.

    Args:
        folder: The sweep's folder.
        out: A file to write the text to as well.
        where: As in `load`.
        form: "csv", "json", "markdown" or "table". By default as `out` is named, or else CSV.
        show: A distribution or further table, in place of the summary.
        overwrite: Replace `out` even if Shootout did not write it as this kind of file.

    Example:
        >>> text = so.sweep.export("vests", "bare.csv", {"armour": "none"})
    """
    output, pieces = exported(folder, out, where or {}, form, show, overwrite)
    text = "".join(pieces)
    if output:
        output.write(text.encode())
    return text


def exported(
    folder: str | Path,
    out: str | Path | None,
    where: Where,
    form: str | None,
    show: str | None,
    overwrite: bool,
    limited: bool = False,
) -> tuple[Output | None, Iterator[str]]:
    """The file, if any, and pieces that join to the result's `render(form, show)`. If `limited`, a
    huge single piece is refused."""
    suffix, store, output = Path(out or "").suffix.lower(), Store(folder), None
    if (form := form or SUFFIXES.get(suffix, "csv")) not in FORMATS:
        raise unknown("format", form, FORMATS)
    if suffix in (".parquet", ".xlsx", ".ods"):
        raise InputError(f"export writes text. End {out} in one of {', '.join(SUFFIXES)}.")
    if out:
        inputs = [store.folder / "manifest.json", *store.parts()]
        output = replace(table_file(out, overwrite, form), inputs=inputs)
        output.check()
    result = packed_result(folder, where, form == "json" or show is not None)
    if form in ("csv", "json") and show not in result.views():
        return output, _csv(result, show) if form == "csv" else _json(result, show)
    if limited and len(result.cells) > MAX_LAID_OUT:
        raise InputError(
            f"This table is laid out whole, and {len(result.cells):,} cells is past the limit "
            f"of {MAX_LAID_OUT:,}. Take fewer with --where AXIS=VALUE, or export plain CSV."
        )
    return output, iter([result.unpacked().render(form, show)])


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


def _csv(result: Result, show: str | None) -> Iterator[str]:
    for place, frame in enumerate(_frames(result, typed_alike(result.cells), show)):
        yield csv_piece(frame, header=place == 0)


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
