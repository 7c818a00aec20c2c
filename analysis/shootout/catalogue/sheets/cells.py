"""From a column's cells to the values that an entry takes."""

import datetime
import json
import math
import re
import reprlib
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from shootout.catalogue.sheets.columns import Column
from shootout.catalogue.sheets.numbers import Typed, marks_in, typed
from shootout.catalogue.sheets.shorthand import around_figure, plain_dice, plain_number
from shootout.catalogue.sheets.units import choices, converted, own_unit, unit_named
from shootout.catalogue.sheets.worksheet import UNSAVED, is_blank
from shootout.catalogue.stats import Spec
from shootout.catalogue.values import oversized
from shootout.errors import InputError
from shootout.spelling import option_text

_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d+")
_COUNTED = re.compile(r"rounds?|rds?|shots?|pellets?|hex(es)?|points?|pts?", re.IGNORECASE)


@dataclass
class Marks:
    """Tells whether "1,152" is a thousand or one: by its column, or else by its table."""

    stated: str | None
    in_table: set[str]
    usual: str | None  # with nothing to go by; None where either mark is as likely
    assumed: list[str] = field(default_factory=list)

    def of(self, column: Column) -> str | None:
        found = marks_in(column.cells) or self.in_table
        return self.stated or (next(iter(found)) if len(found) == 1 else None)

    def number(self, text: str, reading: Typed, mark: str | None) -> float:
        if (number := reading.value(mark)) is not None:
            return number
        assert reading.by_point is not None
        if self.usual is None or self.in_table:
            raise InputError(
                f"{text!r} may be {reading.by_point:g} or {reading.by_comma:g}. Write it without "
                "a thousands mark or with one more decimal, or add "
                f"{option_text('unit', 'decimal=point')} or {option_text('unit', 'decimal=comma')}."
            )
        if "," in text:
            self.assumed.append(text)
        return reading.by_point


class Reader:
    """Reads one column's cells. Whatever it leaves as text, the entry's own checks judge."""

    def __init__(self, column: Column, is_number: bool, spec: Spec | None, marks: Marks) -> None:
        self.column, self.is_number, self.spec, self.marks = column, is_number, spec, marks
        self.own, self.mark = own_unit(column.path), marks.of(column) if is_number else None

    def __call__(self, cell: object) -> tuple[object, str]:
        """The value, which is None for an empty cell, and any note on how it is read."""
        is_name = self.column.path == "name" and str(cell).strip().upper() == "NA"
        if is_blank(cell) and not is_name:
            return None, ""
        note = ""
        if isinstance(cell, str):
            cell = cell.strip()
            if cell == UNSAVED:
                raise InputError(
                    "Its formula has no saved value. Open the file in a spreadsheet program, "
                    "and save it."
                )
            if _ERROR.fullmatch(cell):
                raise InputError(f"It holds the error {cell}. Mend its formula, or empty it.")
            if self.is_number:
                figure = around_figure(cell)[1] if self.spec and self.spec.heads_column else cell
                cell, note = plain_number(figure, self.column.path, self.spec)
            elif self.spec and self.spec.is_dice:
                cell, note = plain_dice(cell)
        elif isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
            raise InputError(
                f"It holds a date or time ({cell}), as spreadsheets make of 1/2 or 9.02. "
                "Format the column as numbers or text, and type it again."
            )
        return self._number(cell) if self.is_number else self._text(cell), note

    def _text(self, cell: object) -> object:
        path = self.column.path
        if isinstance(cell, float) and cell.is_integer():
            return int(cell)
        if not isinstance(cell, str) or path == "note":
            return cell
        text = unicodedata.normalize("NFC", " ".join(cell.split()))
        if path == "aliases":
            return [alias for alias in re.split(r";|, ", text) if alias.strip()]
        return None if path in ("cartridge", "rated_against") and text.lower() == "none" else text

    def _number(self, cell: Any) -> Any:
        if isinstance(cell, str):
            if (reading := typed(cell)) is None:
                return None if cell.casefold() == "none" and "." not in self.column.path else cell
            number, suffix = self.marks.number(cell, reading, self.mark), reading.suffix
        elif type(cell) in (int, float) and not oversized(cell):
            number, suffix = cell, ""
        else:
            return cell
        if self.own is None:
            currency = self.column.currency
            if suffix and suffix != currency and not _COUNTED.fullmatch(suffix):
                mend = f"a price in {currency}" if currency else "the number alone"
                raise InputError(f"Cannot read {suffix!r} in {cell!r}. Give {mend}.")
            return _whole(number)
        unit = unit_named(suffix) if suffix else self.column.unit
        if unit is None or unit.measures != self.own.measures:
            fault = f"is no {self.own.measures} in a known unit" if suffix else "has no unit"
            raise InputError(
                f"{reprlib.repr(cell)} {fault}. Give a number in {choices(self.own.measures)}, "
                "with the unit beside it or in the header."
            )
        return _whole(converted(number, unit, self.own))


def own_values(column: Column, marks: Marks) -> list[object]:
    """A column of the user's: numbers if all its cells are, so that it can be ranked on."""
    filled = column.filled
    mark = marks.of(column) or marks.usual
    if all(_as_number(cell, mark) is not None for cell in filled):
        return [None if is_blank(cell) else _as_number(cell, mark) for cell in column.cells]
    return [_kept(cell) for cell in column.cells]


def _as_number(cell: Any, mark: str | None) -> float | None:
    if isinstance(cell, str):
        reading = typed(cell)
        # A code such as 007, or 3/5 for two figures, stays as it was typed.
        if reading is None or reading.suffix or re.match(r"\s*0\d|.*/", cell):
            return None
        cell = reading.value(mark)
    finite = type(cell) in (int, float) and abs(cell) < 1e15
    return _whole(cell) if finite else None


def _kept(cell: object) -> object:
    if isinstance(cell, bool):
        return cell
    text = as_text(cell).strip().encode(errors="replace").decode()
    return {"TRUE": True, "FALSE": False}.get(text.upper(), text or None)


def as_text(cell: Any) -> str:
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat().removesuffix("T00:00:00")
    if isinstance(cell, dict):
        return "; ".join(f"{name}: {as_text(each)}" for name, each in cell.items())
    if isinstance(cell, list):
        return ", ".join(e if isinstance(e, str) else json.dumps(e, default=str) for e in cell)
    if oversized(cell):
        return hex(cell)
    return "" if cell is None else str(_whole(cell) if isinstance(cell, float) else cell)


def _whole(number: float) -> float:
    whole = math.isfinite(number) and abs(number) < 1e15 and number == int(number)
    return int(number) if whole else number
