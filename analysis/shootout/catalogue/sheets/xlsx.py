"""Excel workbooks. A formula is never run: it stands for the value that was saved with it."""

import io
import posixpath
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import openpyxl
from lxml import etree
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from shootout.catalogue.sheets.archive import Element, parsed, serialised, streamed, zipped
from shootout.catalogue.sheets.units import Unit, unit_named
from shootout.catalogue.sheets.worksheet import (
    FORMULA,
    MAX_CELLS,
    UNSAVED,
    Book,
    Edits,
    Worksheet,
    by_row,
    check_size,
    letters,
    over,
)

LAST_ROW = 1_048_576
MAX_STYLES_MB = 20

_FORMULA_OR_HIDDEN = re.compile(rb"""<(?:\w+:)?(?:f[ >/]|row [^<>]*hidden=["'](?:1|true))""")
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_LITERAL = re.compile(r'"([^"]*)"|\\(.)')  # in a number format
_TRUE = "1", "true"
_LIBRARY_CALC_ID = "124519"  # stated by XlsxWriter and openpyxl, which calculate nothing
_STRICT = b"http://purl.oclc.org/ooxml/"
_USUAL = {
    b"spreadsheetml/main": b"spreadsheetml/2006/main",
    b"officeDocument/relationships": b"officeDocument/2006/relationships",
}


def read(book: Book, parts: Mapping[str, bytes]) -> None:
    sheets = {tab: parts[path] for tab, path in _paths(parts).items()}
    # Counting tags refuses a huge book long before parsing it would.
    filled = [row.count(b"</c>") for part in sheets.values() for row in part.split(b"</row>")]
    check_size(book.file, sum(map(bool, filled)), 0, sum(filled))
    if len(parts.get("xl/styles.xml", b"")) > MAX_STYLES_MB * 10**6:
        raise over(book.file, MAX_STYLES_MB, "MB of cell styles")
    units, calculated = _units_by_style(parts), _is_calculated(parts)
    with warnings.catch_warnings(action="ignore"):  # about styles and the like, which go unread
        workbook = openpyxl.load_workbook(
            io.BytesIO(_usual(book.data, parts)), read_only=True, data_only=True, keep_links=False
        )
        for opened in workbook.worksheets:
            sheet = Worksheet(book.file, opened.title)
            if opened.sheet_state != "visible":
                book.notes.append(f"{sheet.name}: It is hidden, so it is left out.")
                continue
            _read_values(book, sheet, opened)
            part = sheets[sheet.tab]
            is_plain = not (units or _FORMULA_OR_HIDDEN.search(part))
            hidden = [] if is_plain else _read_marks(sheet, part, units, calculated)
            merged = (_spanned(each.decode()) for each in _MERGE.findall(part))
            merges = [((rows.start, columns.start), rows.stop - 1) for rows, columns in merged]
            book.add_tab(sheet, merges, hidden)


def _usual(data: bytes, parts: Mapping[str, bytes]) -> bytes:
    """openpyxl knows none of Strict Open XML's namespaces, though the cells are the same."""
    if _STRICT not in parts["xl/workbook.xml"]:
        return data
    for strict, usual in _USUAL.items():
        old, new = _STRICT + strict, b"http://schemas.openxmlformats.org/" + usual
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


def _read_values(book: Book, sheet: Worksheet, opened: Any) -> None:
    opened.reset_dimensions()  # some programs state them wrongly
    spanned = 0
    for number, values in enumerate(opened.iter_rows(values_only=True), 1):
        spanned += len(values)  # formatted cells count, though empty
        if number > LAST_ROW or spanned > 10 * MAX_CELLS:
            raise over(book.file, MAX_CELLS, "cells")
        cells = [_unescaped(x) if isinstance(x, str) and "_x" in x else x for x in values]
        while cells and cells[-1] is None:
            cells.pop()
        book.add(sheet, number, cells)


def _unescaped(text: str) -> str:
    """Excel stores a carriage return as _x000D_, and an emoji may be two such halves."""
    halves = _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _read_marks(
    sheet: Worksheet, part: bytes, units: Mapping[str, Unit], calculated: bool
) -> list[int]:
    """The formulas and shown units, which openpyxl's values lack. Gives the hidden rows."""
    hidden, number = [], 0
    for row in streamed(part, "{*}row"):
        number = int(row.get("r", number + 1))
        hidden += [number] if row.get("hidden") in _TRUE else []
        for column, cell in _numbered(row).items():
            at, value, kind = (number, column - 1), cell.findtext("{*}v"), cell.get("t", "n")
            if kind == "n" and value and (unit := units.get(cell.get("s", "0"))):
                sheet.shown_units[at] = unit
            if (formula := cell.find("{*}f")) is None:
                continue
            sheet.locked[at] = FORMULA
            if formula.get("t") in ("array", "dataTable") and ":" in formula.get("ref", ""):
                sheet.arrays.append(_spanned(formula.attrib["ref"]))
            unsaved = (value == "0" and not calculated) or not (value or kind == "str")
            if unsaved and (cells := sheet.rows.get(number)):
                check_size(sheet.file, 0, column, 0)
                cells += [None] * (column - len(cells))
                cells[column - 1] = UNSAVED
    return hidden


def _spanned(reference: str) -> tuple[range, range]:
    """The rows and columns of such as B2:C5."""
    left, top, right, bottom = (each or 1 for each in range_boundaries(reference))
    return range(top, bottom + 1), range(left - 1, right)


def _units_by_style(parts: Mapping[str, bytes]) -> dict[str, Unit]:
    """The cell styles whose number format shows a unit, as 0" ft/s" does."""
    styles, units = parsed(parts.get("xl/styles.xml", b"<none/>")), {}
    for each in styles.iterfind("{*}numFmts/{*}numFmt"):
        literals = _LITERAL.findall(each.get("formatCode", "").partition(";")[0])
        units[each.get("numFmtId")] = unit_named("".join(map("".join, literals)))
    formats = (style.get("numFmtId") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(n): unit for n, each in enumerate(formats) if (unit := units.get(each))}


def _is_calculated(parts: Mapping[str, bytes]) -> bool:
    """If not, a formula's 0 only holds the place of a value."""
    return not any(
        each.get("fullCalcOnLoad") in _TRUE and each.get("calcId") == _LIBRARY_CALC_ID
        for each in parsed(parts["xl/workbook.xml"]).iter("{*}calcPr")
    )


def _paths(parts: Mapping[str, bytes]) -> dict[str, str]:
    """Each worksheet's part, by the name on its tab."""
    links = parsed(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    return {
        sheet.get("name", ""): posixpath.normpath(posixpath.join("/xl", targets[value]))[1:]
        for sheet in parsed(parts["xl/workbook.xml"]).iter("{*}sheet")
        for name, value in sheet.items()
        if name.endswith("}id") and value
    }


def blank(tabs: Sequence[str]) -> bytes:
    workbook, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    for tab in tabs:
        workbook.create_sheet(tab)
    workbook.save(out)
    return out.getvalue()


def patched(parts: Mapping[str, bytes], edits: Mapping[str, Edits]) -> bytes:
    """Only those cells change. Saving through openpyxl would drop charts and formulas' values."""
    paths, changed = _paths(parts), dict(parts)
    for tab, cells in edits.items():
        root = parsed(parts[paths[tab]])
        _patch(next(root.iter("{*}sheetData")), cells)
        _measure(root)
        changed[paths[tab]] = serialised(root)
    root = parsed(parts["xl/workbook.xml"])
    for calculation in root.iter("{*}calcPr"):
        if _is_calculated(parts):  # Excel 2007 has the libraries' id, and its zeros are values
            calculation.attrib.pop("calcId", None)
        calculation.set("fullCalcOnLoad", "1")
    return zipped(changed | {"xl/workbook.xml": serialised(root)})


def _patch(data: Element, edits: Edits) -> None:
    space = f"{{{etree.QName(data).namespace}}}"
    rows = _numbered(data)
    for number, values in by_row(edits).items():
        row = rows.setdefault(number, data.makeelement(f"{space}row"))
        row.set("r", str(number))
        row.attrib.pop("spans", None)
        cells = _numbered(row)
        for column, value in values.items():
            _fill(cells.setdefault(column + 1, row.makeelement(f"{space}c")), value, space)
        for column, cell in cells.items():
            cell.set("r", f"{letters(column - 1)}{number}")
        row[:] = [cells[column] for column in sorted(cells)]
    data[:] = [rows[number] for number in sorted(rows)]


def _measure(root: Element) -> None:
    """States the sheet's extent, which some programs trust."""
    cells = [coordinate_to_tuple(cell.get("r", "A1")) for cell in root.iter("{*}c")]
    rows, columns = (max(each) for each in zip((1, 1), *cells, strict=True))
    extent = root.find("{*}dimension")
    if extent is None:
        extent = root.makeelement(f"{{{etree.QName(root).namespace}}}dimension")
        root.insert(len(root.findall("{*}sheetPr")), extent)
    extent.set("ref", f"A1:{letters(columns - 1)}{rows}")


def _numbered(parent: Element) -> dict[int, Element]:
    """Rows, or a row's cells. One with no reference follows the one before."""
    found, number = {}, 0
    for child in parent.iterchildren("{*}row", "{*}c"):
        stated = child.get("r", str(number + 1))
        number = int(stated) if stated.isdigit() else coordinate_to_tuple(stated)[1]
        found[number] = child
    return found


def _fill(cell: Element, value: Any, space: str) -> None:
    """Its style stays. Text is typed as text, so that it cannot be a formula."""
    cell[:] = []
    cell.attrib.pop("t", None)
    if isinstance(value, str):
        cell.set("t", "inlineStr")
        text = etree.SubElement(etree.SubElement(cell, f"{space}is"), f"{space}t")
        text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        text.text = _ESCAPED.sub(r"_x005F\g<0>", value)
    elif value is not None:
        cell.set("t", "b" if isinstance(value, bool) else "n")
        etree.SubElement(cell, f"{space}v").text = str(+value)
