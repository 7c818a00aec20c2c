"""OpenDocument spreadsheets. Like rows and cells are stored once, with a count of repeats."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from xml.sax.saxutils import quoteattr

from lxml import etree

from shootout.catalogue.sheets.archive import Element, parsed, serialised, streamed, zipped
from shootout.catalogue.sheets.units import Unit, unit_named
from shootout.catalogue.sheets.worksheet import (
    FORMULA,
    MAX_COLUMNS,
    UNSAVED,
    Book,
    Edits,
    Merges,
    Worksheet,
    by_row,
    check_size,
    over,
)

_URN = "urn:oasis:names:tc:opendocument:xmlns"
OFFICE, TABLE, TEXT, STYLE = (f"{{{_URN}:{x}:1.0}}" for x in ("office", "table", "text", "style"))
ROW, CELL, COVERED = f"{TABLE}table-row", f"{TABLE}table-cell", f"{TABLE}covered-table-cell"
ROWS, COLUMNS = f"{TABLE}number-rows-repeated", f"{TABLE}number-columns-repeated"
MIMETYPE = "application/vnd.oasis.opendocument.spreadsheet"
_MAX_SPACES = 1000


def read(book: Book, parts: Mapping[str, bytes]) -> None:
    content = parts["content.xml"]
    # Counting tags refuses a huge book long before parsing it would.
    check_size(book.file, content.count(b"</table:table-row>"), 0, 0)
    sheet, number, hidden = Worksheet(book.file), 1, set()
    merges: Merges = []
    unseen: list[int] = []
    for element in streamed(content, ROW, f"{TABLE}table", f"{STYLE}style"):
        if element.tag == ROW:
            times = _count(element, ROWS)
            book.add(sheet, number, _values(element, number, sheet, merges), times)
            if element.get(f"{TABLE}visibility", "visible") != "visible" and number in sheet.rows:
                unseen += range(number, number + times)
            number += times
        elif element.tag == f"{STYLE}style":
            if any(each.get(f"{TABLE}display") == "false" for each in element):
                hidden.add(element.get(f"{STYLE}name"))
        else:
            sheet.tab = element.get(f"{TABLE}name", "")
            if element.get(f"{TABLE}style-name") in hidden:
                book.notes.append(f"{sheet.name}: It is hidden, so it is left out.")
            else:
                book.add_tab(sheet, merges, unseen)
            sheet, number, merges, unseen = Worksheet(book.file), 1, [], []


def _values(row: Element, number: int, sheet: Worksheet, merges: Merges) -> list[object]:
    values: list[object] = []
    column = 0
    for cell in row.iterchildren(CELL, COVERED):
        marks = dict(cell.items())
        times = max(int(marks.get(COLUMNS, 1)), 1)
        if f"{TABLE}formula" in marks:
            sheet.locked[number, column] = FORMULA
            down = max(_count(cell, f"{TABLE}number-matrix-rows-spanned"), _count(row, ROWS))
            across = max(_count(cell, f"{TABLE}number-matrix-columns-spanned"), times)
            if down * across > 1:
                sheet.arrays.append((range(number, number + down), range(column, column + across)))
        if cell.tag == CELL and (value := _value(cell, marks)) is not None:
            if column + times > MAX_COLUMNS:
                raise over(sheet.file, MAX_COLUMNS, "columns")
            values += [None] * (column - len(values)) + [value] * times
            if type(value) in (int, float) and (unit := _shown_unit(cell)):
                sheet.shown_units |= {(number, column + n): unit for n in range(times)}
            if span := marks.get(f"{TABLE}number-rows-spanned"):
                merges.append(((number, column), number + int(span) - 1))
        column += times
    return values


def _shown_unit(cell: Element) -> Unit | None:
    shown = "".join(piece for line in cell.iterchildren(f"{TEXT}p") for piece in _text(line))
    return unit_named(shown.lstrip("+-0123456789.,' \xa0\u202f")[:30])


def _value(cell: Element, marks: Mapping[str, str]) -> object:
    kind = marks.get(f"{OFFICE}value-type")
    if kind in ("float", "percentage", "currency") and f"{OFFICE}value" in marks:
        number = float(marks[f"{OFFICE}value"])
        if f"{TABLE}formula" not in marks or "error" not in marks.values():
            return int(number) if number.is_integer() else number
    if kind == "boolean":
        return marks.get(f"{OFFICE}boolean-value") == "true"
    if kind == "date":
        return datetime.datetime.fromisoformat(marks[f"{OFFICE}date-value"])
    lines = ["".join(_text(line)) for line in cell.iterchildren(f"{TEXT}p")]
    unsaved = f"{TABLE}formula" in marks and not lines and kind != "string"
    return UNSAVED if unsaved else "\n".join(lines) or marks.get(f"{OFFICE}string-value")


def _text(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == f"{TEXT}s":
            yield " " * min(_count(child, f"{TEXT}c"), _MAX_SPACES)
        elif child.tag in (f"{TEXT}tab", f"{TEXT}line-break"):
            yield "\t" if child.tag == f"{TEXT}tab" else "\n"
        else:
            yield from _text(child)
        yield child.tail or ""


def _count(element: Element, attribute: str) -> int:
    return max(int(element.get(attribute, 1)), 1)


def blank(tabs: Sequence[str]) -> bytes:
    spaces = " ".join(f'xmlns:{x}="{_URN}:{x}:1.0"' for x in ("office", "table", "text"))
    tables = "".join(
        f"<table:table table:name={quoteattr(tab)}><table:table-column/></table:table>"
        for tab in tabs
    )
    parts = {
        "mimetype": MIMETYPE,
        "META-INF/manifest.xml": f'<m:manifest xmlns:m="{_URN}:manifest:1.0" m:version="1.2">'
        f'<m:file-entry m:full-path="/" m:media-type="{MIMETYPE}"/>'
        '<m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>',
        "content.xml": f'<office:document-content {spaces} office:version="1.2"><office:body>'
        f"<office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        "</office:document-content>",
    }
    return zipped({name: part.encode() for name, part in parts.items()})


def patched(parts: Mapping[str, bytes], edits: Mapping[str, Edits]) -> bytes:
    """Only those cells change."""
    root = parsed(parts["content.xml"])
    for table in root.iter(f"{TABLE}table"):
        rows = by_row(edits.get(table.get(f"{TABLE}name", ""), {}))
        for index, row in _singled(table, [*table.iter(ROW)], ROW, ROWS, [n - 1 for n in rows]):
            values, cells = rows[index + 1], [*row.iterchildren(CELL, COVERED)]
            for column, cell in _singled(row, cells, CELL, COLUMNS, [*values]):
                _fill(cell, values[column])
    return zipped({**parts, "content.xml": serialised(root)})


def _singled(
    parent: Element, runs: list[Element], tag: str, repeats: str, wanted: list[int]
) -> Iterator[tuple[int, Element]]:
    """The row or cell at each wanted index, split out of its run, or added past the last."""
    waiting, start = runs[::-1], 0
    for index in wanted:
        while waiting and start + _count(waiting[-1], repeats) <= index:
            start += _count(waiting.pop(), repeats)
        if not waiting:
            waiting.append(etree.SubElement(parent, tag, {repeats: str(index - start + 1)}))
        run = waiting.pop()
        before, after = index - start, start + _count(run, repeats) - index - 1
        run.attrib.pop(repeats, None)
        for count, add in ((before, run.addprevious), (after, run.addnext)):
            if count:
                rest = deepcopy(run)
                rest.set(repeats, str(count))
                add(rest)
        waiting += [rest] if after else []
        start = index + 1
        yield index, run


def _fill(cell: Element, value: object) -> None:
    """Its style, currency and comment stay. Text is typed as text, so it cannot be a formula."""
    kind, currency = cell.get(f"{OFFICE}value-type"), cell.get(f"{OFFICE}currency")
    cell[:] = [child for child in cell if child.tag != f"{TEXT}p"]
    for name in [name for name in cell.attrib if not name.startswith(TABLE)]:
        del cell.attrib[name]
    if isinstance(value, bool):
        cell.set(f"{OFFICE}value-type", "boolean")
        cell.set(f"{OFFICE}boolean-value", str(value).lower())
    elif isinstance(value, int | float):
        cell.set(f"{OFFICE}value-type", kind if kind in ("percentage", "currency") else "float")
        if currency:
            cell.set(f"{OFFICE}currency", currency)
        cell.set(f"{OFFICE}value", str(value))
    elif value is not None:
        cell.set(f"{OFFICE}value-type", "string")
    for line in () if value is None else str(value).split("\n"):
        etree.SubElement(cell, f"{TEXT}p").text = line
