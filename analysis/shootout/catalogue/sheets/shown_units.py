"""A workbook may format a bare number to show a unit, which must then be its column's."""

from collections.abc import Iterable, Iterator

from shootout.catalogue.sheets.cells import as_text
from shootout.catalogue.sheets.tables import EntryTable


def clashes(tables: Iterable[EntryTable]) -> Iterator[str]:
    for table in (each for each in tables if each.sheet.shown_units):
        for column in table.numeric:
            for row, cell in zip(table.rows, column.cells, strict=True):
                shown = table.sheet.shown_units.get((row, column.index))
                if shown and column.unit and shown != column.unit:
                    yield (
                        f"{table.sheet.place(row)}, column {column.label}: It is formatted to show "
                        f"{as_text(cell)} {shown.name}, but its column is in {column.unit.name}. "
                        "Change the cell's number format, or the header."
                    )
