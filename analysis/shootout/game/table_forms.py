"""The forms of table that a variant may replace: how each is read, checked and written out."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from shootout.catalogue import Spec, Value, checked
from shootout.catalogue.names import folded
from shootout.errors import InputError, unknown
from shootout.game.tables import Bands

NUMBERS = re.compile(r"(\d{1,5}) *(?:(\+)|(?:-|–|to) *(\d{1,5}))?")


class Row(NamedTuple):
    first: int
    last: int | None  # None runs on
    written: str
    value: Value


class ByNumber(NamedTuple):
    """Rows such as "1-4", "5" and "6+". They hold each number once, from `least` up."""

    about: str
    entry: Spec
    least: int = 0
    most: int = 0  # the last row may begin here at the latest
    roll: str | None = None  # the table is rolled on, and its numbers are this roll's totals

    def read(self, given: Mapping[str, Any], usual: Any) -> Bands[Any]:
        rows = sorted((self._row(*item) for item in given.items()), key=lambda row: row.first)
        if faults := list(self._faults(rows)):
            raise InputError(" ".join(faults))
        return tuple((row.first, row.value) for row in rows)

    def written(self, bands: Bands[Any]) -> dict[str, Any]:
        lasts = [first - 1 for first, _ in bands[1:]] + [self.most if self.roll else None]
        rows = zip(bands, lasts, strict=True)
        return {_span(first, last): value for (first, value), last in rows}

    def _row(self, key: object, value: object) -> Row:
        match = NUMBERS.fullmatch(written := str(key).strip())
        if not match or int(match[3] or match[1]) < int(match[1]):
            raise InputError(f'{written!r} is no row. Write "5", "1-4" or "6+".')
        last = None if match[2] else int(match[3] or match[1])
        return Row(int(match[1]), last, written, checked(self.entry, value, f"row {written}"))

    def _faults(self, rows: list[Row]) -> Iterator[str]:
        if not rows:
            yield "It has no rows. Give the whole table."
            return
        first, last = rows[0], rows[-1]
        holds = f"It must hold {_span(self.least, self.most if self.roll else None)}."
        if first.first < self.least:
            yield f"Row {first.written} begins too low. {holds}"
        if first.first > self.least:
            yield f"There is a gap: no row holds {_span(self.least, first.first - 1)}."
        for above, below in pairwise(rows):
            if above.last is None or above.last >= below.first:
                yield f"Rows {above.written} and {below.written} overlap. Shorten one."
            elif above.last + 1 < below.first:
                yield f"There is a gap: no row holds {_span(above.last + 1, below.first - 1)}."
        if last.first > self.most and not self.roll:
            yield f"Row {last.written} is past the limit: a row may begin at {self.most} at most."
        elif self.roll and (last.last or last.first) > self.most:
            yield f"Row {last.written} runs too high. {holds}"
        elif last.last is not None and not (self.roll and last.last == self.most):
            missing = _span(last.last + 1, self.most if self.roll else None)
            yield f'There is a gap: no row holds {missing}. Write the last as "{last.first}+".'


class ByName(NamedTuple):
    """Named rows, each a NamedTuple. A variant states only the columns that it changes.

    Where there is `room`, it may add a row that is `like` another, and starts as a copy of it.
    """

    about: str
    columns: Mapping[str, Spec]
    roll: None = None
    room: int = 0  # for this many rows in all. They need a field `like`, empty in the book's own

    def read(self, given: Mapping[str, Any], usual: tuple[Any, ...]) -> tuple[Any, ...]:
        rows = {folded(row.name): row for row in usual}
        for name, changes in given.items():
            key = folded(str(name))
            if self.room and isinstance(changes, Mapping) and "like" in changes:
                changes = dict(changes)
                rows[key] = self._added(str(name).strip(), str(changes.pop("like")), rows)
            if key not in rows:
                fault = unknown("row", name, [row.name for row in rows.values()])
                adding = f' To add it, say which row it is like: like = "{usual[0].name}".'
                raise InputError(f"{fault}{adding}") if self.room else fault
            if not isinstance(changes, Mapping):
                raise InputError(f"Write row {name} as {{ {next(iter(self.columns))} = ... }}.")
            for column, value in changes.items():
                if column not in self.columns:
                    raise unknown("column", column, self.columns)
                value = checked(self.columns[column], value, f"{name}.{column}")
                rows[key] = rows[key]._replace(**{column: value})
        return tuple(rows.values())

    def written(self, rows: tuple[Any, ...]) -> dict[str, Any]:
        return {row.name: self._written(row) for row in rows}

    def _written(self, row: Any) -> dict[str, Any]:
        like = ["like"] if self.room and row.like else []
        return {name: getattr(row, name) for name in (*like, *self.columns)}

    def _added(self, name: str, like: str, rows: Mapping[str, Any]) -> Any:
        if folded(like) not in rows:
            raise unknown("row", like, [row.name for row in rows.values()])
        model, there = rows[folded(like)], rows.get(folded(name))
        kind = model.like or model.name
        if there and there.like != kind:
            raise InputError(f"There is a row {there.name} already. Drop its like, or rename it.")
        if not folded(name) or folded(name) == "none":
            raise InputError(f"{name!r} is no name for a row. Rename it.")
        if not there and len(rows) >= self.room:
            raise InputError(f"Row {name} is past the limit of {self.room} rows.")
        return there or model._replace(name=name, like=kind)


def _span(first: int, last: int | None) -> str:
    return f"{first}+" if last is None else str(first) if first == last else f"{first}-{last}"
