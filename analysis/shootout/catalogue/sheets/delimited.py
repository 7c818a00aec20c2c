"""CSV, TSV and their kin."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from shootout.catalogue.sheets.worksheet import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    Book,
    Worksheet,
    over,
)
from shootout.catalogue.text import encoding_notes
from shootout.errors import InputError
from shootout.files import FORMULA_STARTS, decoded, defused

DELIMITERS = ",", ";", "\t", "|"
_CALLED = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_HEAD_CHARACTERS = 50_000

_DECLARED = re.compile(r'"?sep=(.)"?[ ,;\t]*[\r\n]', re.IGNORECASE)  # Excel's first line


def read(book: Book, score: Callable[[list[Any]], float]) -> None:
    """`score` says how much a row looks like a header. The right delimiter gives the best one."""
    text, encoding = decoded(book.data, book.file)
    book.notes += encoding_notes(encoding, book.file)

    def merit(delimiter: str) -> tuple[float, int]:
        head = io.StringIO(text[:_HEAD_CHARACTERS], newline=None)
        rows = [row[:MOST_COLUMNS] for row in islice(_reader(head, delimiter), 100)]
        return max(map(score, rows), default=0), sum(map(len, rows))

    declared = _DECLARED.match(text)
    delimiter = declared[1] if declared and declared[1] in DELIMITERS else None
    sheet = Worksheet(
        book.file, counted_in="line", delimiter=delimiter or max(DELIMITERS, key=merit)
    )
    # Empty rows and cells are not counted later, but there is only so much room for them.
    if max(map(text.count, "\r\n")) > 20 * MOST_ROWS:
        raise over(book.file, MOST_ROWS, "rows")
    if text.count(sheet.delimiter) > 5 * MOST_CELLS:
        raise over(book.file, MOST_CELLS, "cells")
    book.sheets.append(sheet)
    for line, cells in _records(text, sheet):
        book.add(sheet, line, [_as_typed(cell) for cell in cells])
    _refuse_mixed(sheet, score)


def _refuse_mixed(sheet: Worksheet, score: Callable[[list[Any]], float]) -> None:
    """Rows pasted under a typed header may be parted by another mark than it is."""
    head = dict(islice(sheet.rows.items(), 100))
    header = max(head, key=lambda line: score(head[line]), default=0)
    width = len(head.get(header, ()))
    rows = {line: cells for line, cells in head.items() if line > header}
    for other in DELIMITERS:
        odd = [
            line
            for line, cells in rows.items()
            if other in cells[0].strip() and len(cells) < width <= "".join(cells).count(other) + 1
        ]
        # A footnote may have as many commas, but not as many tabs.
        if other != sheet.delimiter and len(odd) > (0 if other == "\t" else len(rows) / 2):
            raise InputError(
                f"{sheet.place(odd[0])}: The header has {_CALLED[sheet.delimiter]} between its "
                f"cells, and the rows have {_CALLED[other]}. Use one or the other throughout."
            )


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _records(text: str, sheet: Worksheet) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line on which it starts."""
    lines = io.StringIO(text.replace("\r\r\n", "\n"), newline=None).readlines()
    reader, done = _reader(lines, sheet.delimiter), 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:  # a quote left open would swallow the rows below
                own = (line.rstrip() + "\n" for line in lines[done : reader.line_num])
                list(_reader(own, sheet.delimiter, strict=True))
            yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise InputError(
            f"{sheet.place(done + 1)}: a cell starts with a quote mark that is never closed, "
            "or is far too long. Close the quote, or remove it."
        ) from None


def written(rows: list[list[str]], delimiter: str, like: Book | None) -> bytes:
    """In the encoding and line ends of `like`, if it is given and can hold the text."""
    old, encoding = decoded(like.data, like.file) if like else ("\r\n", "utf-8-sig")
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\r\n" if "\r" in old else "\n")
    writer.writerows([defused(cell) for cell in row] for row in rows)
    if like and encoding.startswith("utf-8"):
        encoding = "utf-8-sig" if like.data.startswith("\ufeff".encode()) else "utf-8"
    try:
        return out.getvalue().encode(encoding)
    except UnicodeError:
        return out.getvalue().encode("utf-8-sig", "replace")


def _as_typed(cell: str) -> str:
    """Without the apostrophe that defused it."""
    return cell[1:] if cell.startswith("'") and cell.startswith(FORMULA_STARTS, 1) else cell
