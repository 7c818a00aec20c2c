"""A book with some cells changed, as the bytes of a file. All else in it is kept."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from shootout.catalogue.sheets import delimited, records
from shootout.catalogue.sheets.cells import as_text
from shootout.catalogue.sheets.formats import DELIMITED, DOCUMENTS, WORKBOOKS
from shootout.catalogue.sheets.numbers import format_number, typed
from shootout.catalogue.sheets.tables import EntryTable
from shootout.catalogue.sheets.worksheet import At, Book, Edits, Worksheet
from shootout.errors import InputError
from shootout.files import defused

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def check_form(out: Path, sources: Collection[str]) -> None:
    """`sources` are the suffixes of the user's sheets."""
    own = [form for form in (".json", ".xlsm") if form in sources]
    if out.suffix.casefold() not in (*DELIMITED, ".xlsx", ".ods", *own):
        like = f", or {own[0]} like its source" if own else ""
        raise InputError(
            f"Cannot write the sheet as {out}. Name it .csv, .tsv, .xlsx or .ods{like}."
        )


def written(book: Book, tables: list[EntryTable], edits: Mapping[str, Edits], out: Path) -> bytes:
    """`edits` are by tab. A file of another format gets the values, without the formatting."""
    check_form(out, [book.form])
    form = out.suffix.casefold()
    if form == book.form == ".json":
        return records.patched_json(book, edits)
    if form == book.form and form in WORKBOOKS:
        return _workbook(book, form, book.data, edits)
    if form == book.form:
        return delimited.patched(book, _text_edits(tables, edits.get("", {})))
    cells = {
        sheet.tab: _cells(sheet, edits.get(sheet.tab, {})) for sheet in book.sheets if sheet.rows
    }
    for table in tables:
        cells[table.sheet.tab] |= _numbers(table, cells[table.sheet.tab])
    if form in DELIMITED:
        if len(cells) > 1:
            raise InputError(
                f"{book.file} has {len(cells)} sheets or lists, and {out} could hold only one. "
                f"Write a {'.xlsx' if book.form in DOCUMENTS else book.form} file."
            )
        return _text(book, tables, cells[tables[0].sheet.tab], form)
    tabs = {re.sub(r"[\[\]:*?/\\]", " ", tab)[:31] or "Sheet1": cells[tab] for tab in cells}
    return _workbook(book, form, None, tabs)


def _cells(sheet: Worksheet, edits: Edits) -> dict[At, Any]:
    """Every cell, with the first row as 1."""
    old = {(row, n): cell for row, cells in sheet.rows.items() for n, cell in enumerate(cells)}
    return {(row + sheet.records, n): cell for (row, n), cell in (old | dict(edits)).items()}


def _numbers(table: EntryTable, cells: Mapping[At, Any]) -> dict[At, float]:
    """The text cells that are plain numbers, so that another format need not parse them."""
    found, marks = {}, table.marks()
    for column in table.numeric:
        mark = marks.of(column) or marks.usual
        for at in ((row + table.sheet.records, column.index) for row in table.rows):
            reading = typed(cells[at]) if isinstance(cells.get(at), str) else None
            if reading and not reading.suffix and (number := reading.value(mark)) is not None:
                found[at] = number
    return found


def _as_texts(table: EntryTable, cells: Edits) -> dict[At, str]:
    marks = table.marks()
    mark = marks.stated or ("," if marks.in_table == {","} else ".")
    return {
        at: format_number(cell, mark) if isinstance(cell, float) else as_text(cell)
        for at, cell in cells.items()
    }


def _text_edits(tables: list[EntryTable], edits: Edits) -> dict[At, str]:
    """With the cells that would run as formulas, and with short rows filled out to a new column."""
    sheet = tables[0].sheet
    texts = {at: cell for at, cell in _cells(sheet, {}).items() if defused(cell) != cell}
    last = max((index for _, index in edits), default=0)
    if last >= max(map(len, sheet.rows.values())):
        texts |= {(row, last): "" for each in tables for row in (each.header_row, *each.rows)}
    return texts | _as_texts(tables[0], edits)


def _text(book: Book, tables: list[EntryTable], cells: Edits, form: str) -> bytes:
    sheet, rows = tables[0].sheet, dict[int, list[str]]()
    for (number, index), cell in _as_texts(tables[0], cells).items():
        row = rows.setdefault(number, [])
        row += [""] * (index + 1 - len(row))
        row[index] = cell
    width = max(map(len, rows.values()))
    for number in (row + sheet.records for each in tables for row in (each.header_row, *each.rows)):
        rows[number] += [""] * (width - len(rows[number]))
    # A cell of several lines pushes the next row's number on, and leaves no gap to keep.
    filled, line = [], 1
    for number, row in sorted(rows.items()):
        gap = 0 if book.form in DOCUMENTS else min(number - line, 100)
        filled += [[""] * width] * gap + [row]
        breaks = sum(cell.count("\n") for cell in row) if sheet.delimiter else 0
        line = number + 1 + breaks
    return delimited.written(filled, DELIMITED[form])


def _workbook(book: Book, form: str, data: bytes | None, edits: Mapping[str, Edits]) -> bytes:
    from shootout.catalogue.sheets import archive, ods, xlsx

    blank, patched = (ods.blank, ods.patched) if form == ".ods" else (xlsx.blank, xlsx.patched)
    plain = {tab: {at: _plain(cell) for at, cell in each.items()} for tab, each in edits.items()}
    with archive.damage_reported(book.file):
        return patched(archive.parts_of(data or blank([*edits]), book.file), plain)


def _plain(cell: object) -> object:
    if isinstance(cell, int | float) and abs(cell) < 1e300:
        return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
    return _NOT_XML.sub(" ", as_text(cell)) or None
