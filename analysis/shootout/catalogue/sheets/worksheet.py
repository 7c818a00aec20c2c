"""Cells in rows and columns, whatever format they came from, and the limits on them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from shootout.catalogue.sheets.units import Unit
from shootout.catalogue.stats import EntryType
from shootout.errors import InputError
from shootout.notes import listed

MAX_BYTES = 50_000_000
MAX_ROWS = 100_000
SPARE_ROWS = 1000  # for titles, headers and totals, which are no entries
MAX_COLUMNS = 500
MAX_CELLS = 3_000_000
FORMULA = "is a formula"  # why a cell is locked
UNSAVED = "#UNSAVED!"  # stands for a formula with no value, in the manner of #REF!

At: TypeAlias = tuple[int, int]  # a row's number as its user sees it, and a column from 0
Edits: TypeAlias = Mapping[At, object]
Merges: TypeAlias = list[tuple[At, int]]  # each one's top cell and last row
T = TypeVar("T")

_BLANK = re.compile(r"\s*(?:[-\u2010-\u2015:?]*|n/?a|n\.a\.|null)\s*", re.IGNORECASE)


@dataclass
class Worksheet:
    """One worksheet, text file or list of records. Empty rows are left out."""

    file: str
    tab: str = ""
    counted_in: str = "row"
    rows: dict[int, list[Any]] = field(default_factory=dict)
    delimiter: str = ""  # of a text file, where a stray one shifts a row
    entry_type: EntryType | None = None  # if the source says
    records: bool = False  # row 0 holds the headers, and every other row is an entry
    locked: dict[At, str] = field(default_factory=dict)  # cells not to write over, and why
    arrays: list[tuple[range, range]] = field(default_factory=list)  # that one formula fills
    shown_units: dict[At, Unit] = field(default_factory=dict)  # by numbers' formats
    _merged: int = 0

    @property
    def name(self) -> str:
        return f"{self.file}, sheet {self.tab!r}" if self.tab and not self.records else self.file

    def place(self, row: int) -> str:
        return f"{self.name}, {self.counted_in} {row}" if row else self.name

    def why_locked(self, row: int, column: int) -> str | None:
        in_array = any(row in rows and column in columns for rows, columns in self.arrays)
        return self.locked.get((row, column), "is filled by a formula" if in_array else None)

    def fill_down(self, top: At, last_row: int) -> None:
        """A cell that is merged downwards speaks for each of its rows."""
        row, column = top
        above = self.rows.get(row, [])
        if last_row > row and column < len(above):
            last_row = min(last_row, next(reversed(self.rows)))
            self._merged += last_row - row
            if self._merged > MAX_CELLS:
                raise over(self.file, MAX_CELLS, "merged cells")
            for number in range(row, last_row + 1):
                self.locked[number, column] = "is merged with others"
                if cells := self.rows.get(number):
                    cells += [None] * (column + 1 - len(cells))
                    cells[column] = above[column]


@dataclass
class Book:
    """A whole source."""

    file: str
    form: str  # the suffix that its kind of file has, such as ".csv"; "" for a DataFrame
    data: bytes = b""
    sheets: list[Worksheet] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    encoding: str = "utf-8"  # of a CSV file
    kept_whole: frozenset[str] = frozenset()  # the stats that are tables, and so one cell each
    _rows: int = 0
    _cells: int = 0

    def add(self, sheet: Worksheet, number: int, cells: list[Any], times: int = 1) -> None:
        """Readers add rows through this, which stops them at the limits."""
        if not any(cell is not None and cell != "" for cell in cells):
            return
        self._rows += times
        self._cells += times * len(cells)
        check_size(self.file, self._rows, len(cells), self._cells)
        for each in range(times):
            sheet.rows[number + each] = cells.copy()

    def add_tab(self, sheet: Worksheet, merges: Merges, hidden_rows: Iterable[int]) -> None:
        """Of a workbook, without the rows that are hidden, by hand or by a filter."""
        for top, last_row in merges:
            sheet.fill_down(top, last_row)
        if filled := [number for number in hidden_rows if sheet.rows.pop(number, None)]:
            self.notes.append(f"{sheet.name}: Left out as hidden: row {listed(filled, 5)}.")
        self.sheets.append(sheet)


def by_row(edits: Mapping[At, T]) -> dict[int, dict[int, T]]:
    """Both rows and columns are in order."""
    rows: dict[int, dict[int, T]] = {}
    for row, column in sorted(edits):
        rows.setdefault(row, {})[column] = edits[row, column]
    return rows


def check_size(file: str, rows: int, columns: int, cells: int) -> None:
    for count, most, what in (
        (rows - SPARE_ROWS, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > most:
            raise over(file, most, what)


def over(file: str, most: int, what: str) -> InputError:
    return InputError(f"{file} is over the limit of {most:,} {what}. Split it up, or delete some.")


def is_blank(cell: object) -> bool:
    """Empty, or a dash or the like that says so."""
    return cell is None or (isinstance(cell, str) and bool(_BLANK.fullmatch(cell.strip())))


def letters(column: int) -> str:
    """A column's name in a spreadsheet: A, B and so on to Z, then AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
