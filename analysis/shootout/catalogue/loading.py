"""The shipped entries plus the user's files."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from shootout.catalogue.catalogue import Catalogue
from shootout.catalogue.entries import MODELS
from shootout.catalogue.reading import Sheet, read
from shootout.catalogue.rows import entries_of
from shootout.catalogue.shelf import Shelf
from shootout.catalogue.stats import EntryType, StatSpecs
from shootout.errors import InputError

_DATA = Path(__file__).parent / "data"
_TOPICS = ("handguns", "rifles", "shotguns", "guns", "archaic", "armours", "fighters")


def load(files: Sequence[str | Path], specs: StatSpecs) -> Catalogue:
    """The shipped catalogue with each file's entries added in turn, so that a later file wins."""
    catalogue = Catalogue(_shipped(), specs)
    for file in [files] if isinstance(files, str | Path) else files:
        catalogue = _with_file(catalogue, Path(file).expanduser())
    return catalogue


def _with_file(catalogue: Catalogue, path: Path) -> Catalogue:
    entries, notes = entries_of(read(path), catalogue.shelves["weapon"].index, catalogue.specs)
    if not entries:
        raise InputError(
            f"{path} has no entries. Start each with a line [[weapon]], [[armour]] or [[fighter]]."
        )
    try:
        added = replace(catalogue, notes=()).adding(entries)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    placed = tuple(f"{path}: {note}" for note in (*added.notes, *notes))
    return replace(added, notes=catalogue.notes + placed)


@cache
def _shipped() -> Mapping[EntryType, Shelf[Any]]:
    # One sheet, so that a name used in two of the files is an error too.
    sheets = [read(_DATA / f"{topic}.toml") for topic in _TOPICS]
    whole = Sheet([r for s in sheets for r in s.rows], [f for s in sheets for f in s.faults])
    entries, _ = entries_of(whole, weapons={}, specs=None)
    return {
        entry_type: Shelf(entry_type, tuple(e for e in entries if e.entry_type == entry_type))
        for entry_type in MODELS
    }
