"""Which cells of a table to change, so that it states new values in its own terms."""

import re
from collections.abc import Mapping
from typing import Any

from shootout.catalogue.sheets.cells import as_text
from shootout.catalogue.sheets.columns import DERIVED, Column
from shootout.catalogue.sheets.numbers import format_number, typed
from shootout.catalogue.sheets.shorthand import around_figure
from shootout.catalogue.sheets.tables import EntryTable
from shootout.catalogue.sheets.units import converted, own_unit, unit_named
from shootout.catalogue.sheets.worksheet import At, is_blank, letters
from shootout.errors import InputError

# What stands before and after a number, as in $180 or 15 gp
_AROUND = re.compile(r"([$€£¥]?\s?)[+-]?[\d.,'\u2019\s/¼-¾⅐-⅞]*[\d¼-¾⅐-⅞]\.?(\D*)")


class Editor:
    """Gathers a book's edits, by tab. A value with no column gets a new one at the right."""

    def __init__(self) -> None:
        self.edits: dict[str, dict[At, object]] = {}
        self._added: dict[tuple[str, int], dict[str, int]] = {}  # by tab and header row

    def state(self, table: EntryTable, at: int, path: str, value: object) -> None:
        """Gives the table's entry at this position a new value for a field or a stat."""
        if isinstance(value, tuple):
            value = ", ".join(value) or "none"
        if column := table.layout.holding(path):
            self._put(table, at, column.index, _as_in(table, column, at, value))
        else:
            self._pin_cartridges(table)
            self._put(table, at, self._new_column(table, path), value)

    def derive(self, table: EntryTable, values: Mapping[str, list[Any]]) -> None:
        """Fills the columns of worked-out stats, by path."""
        old = {column.header: column.index for column in table.layout.columns}
        for path, cells in values.items():
            index = old.get(DERIVED + path)
            if index is not None or any(cell is not None for cell in cells):
                index = self._new_column(table, DERIVED + path) if index is None else index
                for at, cell in enumerate(cells):
                    self._put(table, at, index, cell)

    def _pin_cartridges(self, table: EntryTable) -> None:
        """A "Calibre" column names cartridges only while there are no stats or ballistics."""
        column, layout = table.layout.holding("cartridge"), table.layout
        if column and layout.words.meanings("weapon", column.header)[0].path != "cartridge":
            for at, cell in enumerate(column.cells):
                self._put(table, at, self._new_column(table, "cartridge"), cell)

    def _put(self, table: EntryTable, at: int, index: int, value: object) -> None:
        sheet, row = table.sheet, table.rows[at]
        if why := sheet.why_locked(row, index):
            raise InputError(
                f"{sheet.name}: Cell {letters(index)}{row} {why}, so it is not written over. "
                "Change it in your spreadsheet program."
            )
        self.edits.setdefault(sheet.tab, {})[row, index] = value

    def _new_column(self, table: EntryTable, header: str) -> int:
        sheet = table.sheet
        added = self._added.setdefault((sheet.tab, table.header_row), {})
        if header not in added:
            added[header] = max(map(len, sheet.rows.values())) + len(added)
            self.edits.setdefault(sheet.tab, {})[table.header_row, added[header]] = header
        return added[header]


def _as_in(table: EntryTable, column: Column, at: int, value: object) -> object:
    """A number in the unit or currency of its cell or column, as its author spells that."""
    if isinstance(value, bool) or not isinstance(value, int | float) or column not in table.numeric:
        return value
    before, figure, after = around_figure(column.cells[at])
    if before or after:  # the remark stays
        new = _in_place_of(figure, table, column, value)
        text = new if isinstance(new, str) else format_number(new, table.marks().of(column) or ".")
        return f"{before}{text}{after}"
    return _in_place_of(column.cells[at], table, column, value)


def _in_place_of(old: object, table: EntryTable, column: Column, value: float) -> float | str:
    if is_blank(old) and column.path == "price":
        old = next(iter(column.filled), None)
    around = _AROUND.fullmatch(as_text(old).strip())
    before, after = around.groups() if around else ("", "")
    if own := own_unit(column.path):
        reading = typed(as_text(old))
        beside = unit_named(reading.suffix) if reading else None
        unit = beside or column.unit or own
        value = value if unit == own else float(f"{converted(value, own, unit):.9g}")
        if not (beside and after):
            before, after = "", f" {unit.name}" if beside or not column.unit else ""
    if before or after:
        return f"{before}{format_number(value, table.marks().of(column) or '.')}{after}"
    return value
