"""Writes a user's sheet out again, with the changes that were made to its entries."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from shootout.catalogue.catalogue import Catalogue
from shootout.catalogue.entries import Entry
from shootout.catalogue.names import folded
from shootout.catalogue.raw import Parsed, Row
from shootout.catalogue.revising import OWN_COLUMN, own_fields
from shootout.catalogue.rows import YOURS
from shootout.catalogue.sheets.cells import as_text
from shootout.catalogue.sheets.columns import DERIVED
from shootout.catalogue.sheets.editing import Editor
from shootout.catalogue.sheets.formats import WORKBOOKS, Origin, book_of, is_toml, opened
from shootout.catalogue.sheets.stated import Stated
from shootout.catalogue.sheets.tables import EntryTable, parse_tables, rows_of, tables_in
from shootout.catalogue.sheets.worksheet import FORMULA, Book
from shootout.catalogue.sheets.writing import written
from shootout.catalogue.stats import Value
from shootout.errors import InputError
from shootout.files import Output, expanded

Changes = Mapping[Entry, Mapping[str, Any]]  # each revised entry's new values, by path


class _Found(NamedTuple):
    book: Book
    tables: list[EntryTable]
    rows: list[list[tuple[Row, Entry]]]  # of each table


def save(
    origins: Sequence[Origin],
    catalogue: Catalogue,
    stated: Stated,
    output: Output,
    stats_of: Callable[[Entry], Mapping[str, Value]],
    add_stats: bool,
) -> None:
    """The sheet that holds the revised entries. `stats_of` fills its columns of derived stats."""
    changes = {new: found for old, new in catalogue.revisions if (found := dict(_new(old, new)))}
    book, tables, rows = _chosen(origins, catalogue, stated, changes)
    out, editor = Path(output.name), Editor()
    for table, listed in zip(tables, rows, strict=True):
        for at, (_, entry) in enumerate(listed):
            for path, value in changes.get(entry, {}).items():
                editor.state(table, at, path, value)
        # Derived columns from an earlier run must not go stale.
        headers = [column.header for column in table.layout.columns]
        paths = [each.removeprefix(DERIVED) for each in headers if each.startswith(DERIVED)]
        if paths or add_stats:
            stats = [stats_of(entry) for _, entry in listed]
            paths += [path for each in stats for path in each] if add_stats else []
            editor.derive(table, {p: [s.get(p) for s in stats] for p in dict.fromkeys(paths)})
    data = written(book, tables, editor.edits, out)
    copy = book_of(out, data, catalogue.specs, stated)
    _check(parse_tables(*tables_in(copy, catalogue.specs, stated)), [*chain(*rows)], changes)
    others = [each for each in output.revises or () if expanded(each) != Path(book.file)]
    replace(output, inputs=others).write(data)
    if book.form in WORKBOOKS and out.suffix.casefold() != book.form:
        _warn(f"{out} has the values of {book.file}, but not its formulas or formatting.")
    elif changes and any(FORMULA in sheet.locked.values() for sheet in book.sheets):
        _warn(f"{out} has formulas, with their old values. Open it, recalculate and save.")


def _new(old: Entry, new: Entry) -> Iterator[tuple[str, object]]:
    for field in own_fields(type(new)):
        if getattr(old, field) != getattr(new, field):
            yield field, getattr(new, field)
    for column, value in new.extra.items():
        if old.extra.get(column) != value:
            yield f"{OWN_COLUMN}.{column}", value
    for system, table in new.stats.items():
        for name, stat in table.items():
            if old.given(system).get(name) != stat:
                yield f"{system}.{name}", stat.value


def _chosen(
    origins: Sequence[Origin], catalogue: Catalogue, stated: Stated, changes: Changes
) -> _Found:
    found = []
    for origin in (each for each in origins if not is_toml(each)):
        book = opened(origin, catalogue.specs, stated)
        tables, _ = tables_in(book, catalogue.specs, stated)
        found.append(_Found(book, tables, [_entries(table, catalogue) for table in tables]))
    if not found:
        raise InputError(
            "out writes your sheet back, and none is given. "
            "Add a spreadsheet, a JSON, YAML or Markdown file, or a DataFrame, as the catalogue."
        )
    # A later sheet's entry replaces an earlier one's.
    homes = {e: n for n, each in enumerate(found) for listed in each.rows for _, e in listed}
    for entry in changes:
        if entry not in homes:
            raise InputError(
                f"{entry.name!r} is not in your sheet, so its change could not be written. "
                "Give it a row there, or drop that setting."
            )
    wanted = {homes[entry] for entry in changes} or {*range(len(found))}
    if len(wanted) > 1:
        files = " and ".join(found[n].book.file for n in sorted(wanted))
        raise InputError(f"out writes one sheet, not {files}. Revise them one at a time.")
    return found[wanted.pop()]


def _entries(table: EntryTable, catalogue: Catalogue) -> list[tuple[Row, Entry]]:
    of_type = catalogue.shelves[table.layout.entry_type]
    named = ((row, str(row.cells["name"])) for row in rows_of(table, table.marks()))
    return [
        (row, of_type.index.get(folded(YOURS.format(n))) or of_type.find(n)) for row, n in named
    ]


def _check(copy: Parsed, rows: list[tuple[Row, Entry]], changes: Changes) -> None:
    """Columns are read in the light of each other, so a new one might change an old one's sense."""
    fault = next(iter(copy.faults), "" if len(copy.rows) == len(rows) else "It has other rows.")
    for new, (old, entry) in zip(copy.rows, rows, strict=False):
        before, after, changed = _by_path(old), _by_path(new), changes.get(entry, {})
        moved = [p for p in before | after if p not in changed and before.get(p) != after.get(p)]
        held = {*after, *(f"{OWN_COLUMN}.{column}" for column in new.cells.get("extra", ()))}
        lost = [path for path, value in changed.items() if value is not None and path not in held]
        if not fault and (paths := [*new.unread, *moved, *lost]):
            why = {**new.notes, **new.unread}.get(paths[0])
            fault = f"{new.place}: {why or f'{paths[0]} differs.'}"
    if fault:
        raise InputError(
            f"{copy.file} is not written, as it would read differently: {fault} "
            "Head the sheet's columns with their fields' full names, or keep its format."
        )


def _by_path(row: Row) -> dict[str, str]:
    found = {}
    for path in row.columns:
        value: Any = row.cells
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None:
            found[path] = as_text(value)
    return found


def _warn(message: str) -> None:
    logging.getLogger("shootout").warning(message)
