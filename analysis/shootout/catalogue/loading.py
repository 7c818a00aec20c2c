"""The shipped entries plus the user's files."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from shootout.catalogue.catalogue import Catalogue
from shootout.catalogue.entries import MODELS, Entry
from shootout.catalogue.entry_index import EntryIndex
from shootout.catalogue.names import folded
from shootout.catalogue.raw import Parsed
from shootout.catalogue.rows import entries_of, few
from shootout.catalogue.sheets.formats import Origin, is_toml, opened
from shootout.catalogue.sheets.stated import Stated
from shootout.catalogue.sheets.tables import parse_tables, tables_in
from shootout.catalogue.stats import EntryType, StatSpecs
from shootout.catalogue.toml import parse_text, parse_toml
from shootout.errors import InputError

_DATA = Path(__file__).parent / "data"
_TOPICS = ("handguns", "rifles", "shotguns", "guns", "archaic", "armours", "fighters", "heavy")


def load(
    files: Sequence[Origin],
    specs: StatSpecs,
    column: Mapping[str, Any] = {},
    unit: Mapping[str, Any] = {},
    encoding: str | None = None,
    ignored: Collection[str] = (),
    lenient: bool = False,
) -> Catalogue:
    """The shipped catalogue with each file's entries added in turn, so that a later file wins.

    `column` gives fields their headers in the sheets, and `unit` gives columns their units.
    A fault in one of the `ignored` fields, or in the stats of an `ignored` system, is only a note.
    If `lenient`, a row with any other fault is left out, with a note.
    """
    catalogue, stated = Catalogue(_shipped(), specs), Stated.of(column, unit, encoding, ignored)
    faults, all_read = [], True
    for file in [files] if isinstance(files, str | Path) else files:
        parsed = None
        try:
            parsed = _read(file, specs, stated)
            catalogue = _with_parsed(catalogue, parsed, stated, lenient)
        except InputError as error:
            faults.append(str(error))
            all_read &= parsed is not None
    if faults := [*(stated.unused() if all_read else ()), *faults]:
        raise InputError("\n".join(dict.fromkeys(faults)))
    return catalogue


def is_shipped(entry: Entry) -> bool:
    """Shipped, or a revision of one: it has that entry's name and the note on its figures."""
    ours = _shipped()[entry.entry_type].index.get(folded(entry.name))
    return ours is not None and (ours.name, ours.note) == (entry.name, entry.note)


def _read(origin: Origin, specs: StatSpecs, stated: Stated) -> Parsed:
    if is_toml(origin):
        return parse_toml(Path(str(origin)).expanduser())
    tables, parsed = tables_in(opened(origin, specs, stated), specs, stated)
    parsed.faults += (fault for table in tables for fault in table.unit_clashes())
    return parse_tables(tables, parsed)


def _with_parsed(catalogue: Catalogue, parsed: Parsed, stated: Stated, lenient: bool) -> Catalogue:
    weapons, armours = catalogue.shelves["weapon"].index, catalogue.shelves["armour"].index
    entries, notes = entries_of(parsed, weapons, catalogue.specs, armours, lenient, stated.reads)
    try:
        added = replace(catalogue, notes=()).indexing(entries, parsed.file, entries)
    except InputError as error:
        raise InputError(f"{parsed.file}: {error}") from None
    changes = few(list(added.notes), parsed.file)
    return replace(added, notes=(*catalogue.notes, *changes, *notes))


@cache
def _shipped() -> Mapping[EntryType, EntryIndex[Any]]:
    # One source, so that a name used in two of the files is an error too.
    whole = Parsed("the shipped catalogue")
    for path in (_DATA / f"{topic}.toml" for topic in _TOPICS):
        parsed = parse_text(str(path), path.read_text("utf-8"))
        whole.rows += parsed.rows
        whole.faults += parsed.faults
    entries, _ = entries_of(whole, weapons={}, specs=None)
    return {
        entry_type: EntryIndex(entry_type, tuple(e for e in entries if e.entry_type == entry_type))
        for entry_type in MODELS
    }
