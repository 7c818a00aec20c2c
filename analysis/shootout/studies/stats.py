"""Each system's stats for some entries, and a user's sheet written back with its revisions."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from shootout.catalogue import Catalogue, Entry, Stat, Value
from shootout.catalogue.saving import save
from shootout.catalogue.sheets.stated import Stated
from shootout.catalogue.sheets.writing import check_form
from shootout.combat.translating import Translator
from shootout.errors import InputError
from shootout.files import Output
from shootout.notes import Level, NoteKind
from shootout.options import ROLES
from shootout.results.tables import Table, key_text
from shootout.spelling import option_text
from shootout.studies.provenance import switches_of
from shootout.studies.question import Question, ask
from shootout.studies.registry import Values
from shootout.studies.selection import entries_in
from shootout.studies.signatures import takes_options
from shootout.studies.sources import how_to_read, is_lenient, sources_in
from shootout.version import __version__

SOURCES = NoteKind("sources", Level.DECISIVE, "Sources: {meanings:; }.")
MEANINGS = {
    "user": "your own",
    "published": "printed in the book",
    "formula": "by the book's formula, with the unrounded value (* if near a rounding edge)",
    "house": "ours where the book is silent",
    "default": "the game file's, where an entry states none",
}


@takes_options
def stats(
    *,
    out: str | Path | None = None,
    add_stats: bool = False,
    overwrite: bool = False,
    **options: Any,
) -> Table:
    """Each system's stats for the weapons, armours and fighters named, with their sources.

    With none named: the entries of your own files if there are any, or else all.

    Example:
        >>> stats(weapon="AK-47", armour="kevlar vest").frame
    """
    if out is None and (add_stats or overwrite):
        raise InputError(f"There is no file to write. Add {option_text('out', 'FILE')}.")
    output = None if out is None else sheet_file(out, overwrite, options)
    if output:
        output.check()
    question = ask(options)
    translators = question.translators()

    rows, blocks = [], []
    for entry in _asked_for(question):
        for translator in translators:
            system, known = translator.system.name, _known(translator, entry)
            for name, stat in known.items():
                rows.append((system, entry.entry_type, entry.name, name, *stat))
            blocks += [(entry.name, system, *line) for line in by_source(known)]
    if output:
        write_sheet(output, question.catalogue, question, options, add_stats)

    frame = pd.DataFrame(
        rows, columns=["system", "type", "name", "stat", *Stat._fields], dtype=object
    )
    shown = pd.DataFrame(blocks, columns=["name", "system", "source", "stats"])
    switches = {system.name: switches_of(system) for system in question.systems}
    provenance = {"shootout": __version__, "stats": question.stats, "switches": switches}
    meanings = [
        f"{source}, {text}" for source, text in MEANINGS.items() if source in {*frame["source"]}
    ]
    notes = [SOURCES(meanings=meanings)] if meanings else []
    return Table("Stats in each system", frame, shown, notes, provenance)


def sheets_in(options: Values) -> list[Any]:
    """The user's files and DataFrames."""
    given = options.get("catalogue")
    origins = [] if isinstance(given, Catalogue) else sources_in(given)
    return [each for each in origins if not isinstance(each, Entry)]


def sheet_file(path: str | Path, overwrite: bool, options: Values) -> Output:
    if is_lenient(options):
        raise InputError(
            "A sheet is written back only if all of it is read. "
            f"Drop {option_text('lenient', True)}, and mend the faults that are then listed."
        )
    files = [Path(each) for each in sheets_in(options) if isinstance(each, str | PathLike)]
    check_form(Path(path), [each.suffix.casefold() for each in files])
    return Output(path, "a copy of a sheet", overwrite, revises=files)


def write_sheet(
    output: Output,
    catalogue: Catalogue,
    question: Question,
    options: Values,
    add_stats: bool = False,
) -> None:
    """The user's own, with the catalogue's revisions."""
    files, translators = sheets_in(options), question.translators()
    stated = Stated.of(**how_to_read(options, question.systems))
    save(files, catalogue, stated, output, lambda entry: _values(translators, entry), add_stats)


def _asked_for(question: Question) -> list[Entry]:
    catalogue = question.catalogue
    entries = list(entries_in(question.axes[role] for role in ROLES if role in question.given))
    if not entries:
        entries = [*catalogue.weapons, *catalogue.armours, *catalogue.fighters]
        entries = [entry for entry in entries if catalogue.is_mine(entry)] or entries
    return list(dict.fromkeys(entries))


def _known(translator: Translator, entry: Entry) -> dict[str, Stat]:
    """Nothing, if the system does not cover the entry."""
    system, sheet = translator.system, translator.sheet(entry).stats
    known = {name: sheet[name] for name in system.specs[entry.entry_type] if name in sheet}
    covered = entry.entry_type == "fighter" or not system.key_stats or system.key_stats & {*known}
    return known if covered else {}


def _values(translators: list[Translator], entry: Entry) -> dict[str, Value]:
    return {
        f"{translator.system.name}.{name}": stat.value
        for translator in translators
        for name, stat in _known(translator, entry).items()
    }


def by_source(known: Mapping[str, Stat]) -> list[tuple[str, str]]:
    lines: dict[str, list[str]] = {}
    for name, stat in known.items():
        worked = "" if stat.unrounded is None else f" ({stat.unrounded:.2f}{'*' * stat.near_edge})"
        lines.setdefault(stat.source, []).append(f"{name} {key_text(stat.value)}{worked}")
    return [(source, ", ".join(each)) for source, each in lines.items()] or [("", "not covered")]
