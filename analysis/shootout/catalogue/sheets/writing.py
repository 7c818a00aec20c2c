"""A book with some cells changed, as the bytes of a file. All else in it is kept."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from shootout.catalogue.sheets import delimited, records
from shootout.catalogue.sheets.cells import as_text
from shootout.catalogue.sheets.formats import DELIMITED, DOCUMENTS, WORKBOOKS
from shootout.catalogue.sheets.numbers import format_number, typed
from shootout.catalogue.sheets.tables import EntryTable
from shootout.catalogue.sheets.worksheet import At, Book, Edits, Worksheet
from shootout.errors import InputError

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def written(book: Book, tables: list[EntryTable], edits: Mapping[str, Edits], out: Path) -> bytes:
    """`edits` are by tab. A file of another format gets the values, without the formatting."""
    form = out.suffix.casefold()
    if form == book.form == ".json":
        return records.patched_json(book, edits)
    if form == book.form and form in WORKBOOKS:
        return _workbook(book, form, book.data, edits)
    cells = {
        sheet.tab: _cells(sheet, edits.get(sheet.tab, {})) for sheet in book.sheets if sheet.rows
    }
    if form != book.form:
        for table in tables:
            cells[table.sheet.tab] |= _numbers(table, cells[table.sheet.tab])
    if form in DELIMITED:
        if len(cells) > 1:
            raise InputError(
                f"{book.file} has {len(cells)} sheets or lists, and {out} could hold only one. "
                f"Write a {'.xlsx' if book.form in DOCUMENTS else book.form} file."
            )
        return _text(book, tables, cells[tables[0].sheet.tab], form)
    if form in (".xlsx", ".ods"):
        tabs = {re.sub(r"[\[\]:*?/\\]", " ", tab)[:31] or "Sheet1": cells[tab] for tab in cells}
        return _workbook(book, form, None, tabs)
    own = f", or {book.form} like its source" if book.form in (".json", ".xlsm") else ""
    raise InputError(f"Cannot write the sheet as {out}. Name it .csv, .tsv, .xlsx or .ods{own}.")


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


def _text(book: Book, tables: list[EntryTable], cells: Mapping[At, Any], form: str) -> bytes:
    sheet, marks = tables[0].sheet, tables[0].marks()
    mark = marks.stated or ("," if marks.in_table == {","} else ".")
    rows: dict[int, list[str]] = {}
    for (number, index), cell in cells.items():
        row = rows.setdefault(number, [])
        row += [""] * (index + 1 - len(row))
        row[index] = format_number(cell, mark) if isinstance(cell, float) else as_text(cell)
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
    delimiter = sheet.delimiter if form == book.form else DELIMITED[form]
    return delimited.written(filled, delimiter, book if book.form in DELIMITED else None)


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
