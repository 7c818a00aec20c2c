"""CSV, TSV and their kin."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from shootout.catalogue.sheets.worksheet import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    At,
    Book,
    Worksheet,
    by_row,
    over,
)
from shootout.errors import InputError
from shootout.files import FORMULA_STARTS, defused
from shootout.spelling import option_text

DELIMITERS = ",", ";", "\t", "|"
_CALLED = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_HEAD_CHARACTERS = 50_000
_UNICODE = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
# Excel's Western, Cyrillic, Japanese and Chinese. Others would be mistaken for a short Western one.
_CODE_PAGES = "cp1252", "cp1251", "cp932", "gb18030"

_DECLARED = re.compile(r'"?sep=(.)"?[ ,;\t]*[\r\n]', re.IGNORECASE)  # Excel's first line
_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")
_QUOTED = r'"(?:[^"]|"")*+"'
_NICKNAMED = re.compile(rf" *{_QUOTED}\s*\S")  # such as "Lucky" Jack, whose quotes are its own


def read(book: Book, score: Callable[[list[Any]], float], encoding: str | None) -> None:
    """`score` says how much a row looks like a header. The right delimiter gives the best one."""
    text = _text(book, encoding)

    def merit(delimiter: str) -> tuple[float, int]:
        head = io.StringIO(text[:_HEAD_CHARACTERS], newline=None)
        rows = [row[:MAX_COLUMNS] for row in islice(_reader(head, delimiter), 100)]
        return max(map(score, rows), default=0), sum(map(len, rows))

    declared = _DECLARED.match(text)
    delimiter = declared[1] if declared and declared[1] in DELIMITERS else None
    sheet = Worksheet(
        book.file, counted_in="line", delimiter=delimiter or max(DELIMITERS, key=merit)
    )
    # Empty rows and cells are not counted later, but there is only so much room for them.
    if max(map(text.count, "\r\n")) > 20 * MAX_ROWS:
        raise over(book.file, MAX_ROWS, "rows")
    if text.count(sheet.delimiter) > 5 * MAX_CELLS:
        raise over(book.file, MAX_CELLS, "cells")
    book.sheets.append(sheet)
    for line, cells in _records(text, sheet):
        book.add(sheet, line, [_as_typed(cell) for cell in cells])
    _refuse_mixed(sheet, score)


def _text(book: Book, named: str | None) -> str:
    """A CSV file does not say what its encoding is."""
    import chardet

    mend = f"save it as UTF-8, or name its encoding, as in {option_text('encoding', 'cp1250')}"
    try:
        found = chardet.detect(
            book.data,
            max_bytes=len(book.data) + 1,
            include_encodings=(*_UNICODE, *([named] if named else _CODE_PAGES)),
            no_match_encoding=None,
        )
    except ValueError:
        raise InputError(f"Unknown encoding {named!r}. To read {book.file}, {mend}.") from None
    book.encoding = (found["encoding"] or "utf-8").lower()
    if not named and book.encoding not in _UNICODE:
        book.notes.append(f"{book.file}: Read as {book.encoding}. If names look wrong, {mend}.")
    try:
        return book.data.decode(book.encoding)
    except UnicodeError:
        raise InputError(f"{book.file} cannot be read as text. If it is a table, {mend}.") from None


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


def _reader(lines: Iterable[str], delimiter: str) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _records(text: str, sheet: Worksheet) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line on which it starts."""
    lines = io.StringIO(text.replace("\r\r\n", "\n"), newline=None).readlines()
    reader, done = _reader(lines, sheet.delimiter), 0
    try:
        for cells in reader:
            record, breaks = "".join(lines[done : reader.line_num]), 0
            fields = _fields(record, 0, sheet.delimiter) if '"' in record else []
            for at, field in enumerate(fields):
                if _NICKNAMED.match(field):
                    cells[at] = field.strip()
                else:
                    breaks += field.count("\n")
            if reader.line_num > done + 1 + breaks:  # a quote left open swallows the rows below
                raise csv.Error
            yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise InputError(
            f"{sheet.place(done + 1)}: a cell starts with a quote mark that is never closed, "
            "or is far too long. Close the quote, or remove it."
        ) from None


def _fields(text: str, start: int, delimiter: str) -> list[str]:
    """The cells of the row that starts there, each as it stands in the file."""
    field, found = re.compile(rf" *(?:{_QUOTED})?[^{delimiter}\r\n]*"), []
    while match := field.match(text, start):
        found.append(match[0])
        if not text.startswith(delimiter, match.end()):
            break
        start = match.end() + 1
    return found


def written(rows: list[list[str]], delimiter: str) -> bytes:
    lines = (delimiter.join(_field(cell, delimiter) for cell in row) + "\r\n" for row in rows)
    return "".join(lines).encode("utf-8-sig", "replace")


def patched(book: Book, edits: Mapping[At, str]) -> bytes:
    """Only those cells change, and the encoding only if it cannot hold them."""
    (sheet,), text = book.sheets, book.data.decode(book.encoding)
    starts = [0, *(end.end() for end in _LINE_END.finditer(text))]
    pieces, done = [], 0
    for line, cells in by_row(edits).items():
        fields = _fields(text, starts[line - 1], sheet.delimiter)
        pieces.append(text[done : starts[line - 1]])
        done = starts[line - 1] + len(sheet.delimiter.join(fields))
        fields += [""] * (max(cells) + 1 - len(fields))
        for index, cell in cells.items():
            fields[index] = _field(cell, sheet.delimiter)
        pieces.append(sheet.delimiter.join(fields))
    text = "".join([*pieces, text[done:]])
    try:
        return text.encode(book.encoding)
    except UnicodeError:
        return text.encode("utf-8-sig", "replace")


def _field(cell: str, delimiter: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerow([defused(cell)] if cell else [])
    return out.getvalue().removesuffix("\r\n")


def _as_typed(cell: str) -> str:
    """Without the apostrophe that defused it."""
    return cell[1:] if cell.startswith("'") and cell.startswith(FORMULA_STARTS, 1) else cell
