"""From a file's raw rows to entries, gathering every fault on the way."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from shootout.catalogue.entries import MODELS, Armour, Entry, Weapon
from shootout.catalogue.fields import BALLISTICS
from shootout.catalogue.keys import Cells
from shootout.catalogue.names import folded, no_such
from shootout.catalogue.plausibility import implausible, outranked
from shootout.catalogue.raw import Parsed, Row
from shootout.catalogue.stats import EntryType, StatSpecs
from shootout.errors import InputError

MAX_FAULTS = 100
MAX_NOTES = 20

_INHERITED = ("kind", "construction", "projectiles", *BALLISTICS)


def entries_of(
    parsed: Parsed, weapons: Mapping[str, Weapon], specs: StatSpecs | None
) -> tuple[list[Entry], list[str]]:
    """The sheet's entries in order, and notes on them; or one InputError with all its faults.

    Rows may refer to each other, and to `weapons`, which is keyed by folded name and alias.
    """
    builder = _Builder(weapons)
    rows = [(row, Cells.of(row, specs)) for row in parsed.rows]
    built: dict[int, Entry] = {}
    failures = 0
    for n, (row, cells) in sorted(enumerate(rows), key=lambda item: _turn(item[1][1])):
        try:
            built[n] = builder.build(row, cells)
        except InputError as error:
            # That a cell is lacking is no news where it could not be read.
            lines = str(error).splitlines()
            lines = [line for line in lines if not row.unread or line.split(":")[0] in row.columns]
            cells.faults += lines
            if (failures := failures + bool(lines)) > MAX_FAULTS:
                break

    faults = [*parsed.faults, *islice(_faults(rows), MAX_FAULTS + 1)]
    if faults:
        more = ["There are more faults. Mend these first."] if len(faults) > MAX_FAULTS else []
        hints = [f"Note: {hint}" for hint in parsed.hints[:MAX_NOTES]]
        raise InputError("\n".join(faults[:MAX_FAULTS] + more + hints))
    notes = [*parsed.notes, *few(builder.notes, parsed.file)]
    if strays := dict.fromkeys(repr(key) for _, cells in rows for key in cells.strays):
        notes.append(
            f"{parsed.file}: Kept as your own columns, which no rule reads: {', '.join(strays)}."
        )
    return [built[n] for n in sorted(built)], notes


def few(notes: list[str], file: str) -> list[str]:
    more = len(notes) - MAX_NOTES
    rest = [f"{file}: There are {more:,} more such notes."] if more > 0 else []
    return notes[:MAX_NOTES] + rest


def _faults(rows: list[tuple[Row, Cells]]) -> Iterator[str]:
    for row, cells in rows:
        for path, fault in row.unread.items():
            if fault:
                yield f"{_place(row, cells, path)}: {fault}"
        for fault in cells.faults:
            path = _path(row, fault)
            named_already = row.columns.get(path) == repr(path)
            told = fault.removeprefix(f"{path}: ") if named_already else fault
            yield f"{_place(row, cells, path)}: {told}"


def _path(row: Row, fault: str) -> str:
    """Of the paths that have columns, the first that a fault mentions."""
    return next((word for word in re.findall(r"\w+(?:\.\w+)*", fault) if word in row.columns), "")


def _turn(cells: Cells) -> tuple[bool, bool]:
    """Cartridges are built first, then guns, then armours, so a file's order does not matter."""
    return cells.entry_type != "weapon", "cartridge" in cells.fields


def _place(row: Row, cells: Cells, path: str = "") -> str:
    name = f" {str(cells.fields['name'])[:60]!r}" if "name" in cells.fields else ""
    column = f", column {row.columns[path]}" if path in row.columns else ""
    return f"{row.place} ({row.entry_type}{name}){column}"


class _Builder:
    """Builds one file's entries, remembering the names met so far."""

    def __init__(self, weapons: Mapping[str, Weapon]) -> None:
        self.weapons = dict(weapons)
        self.places: dict[tuple[EntryType, str], str] = {}
        self.notes: list[str] = []

    def build(self, row: Row, cells: Cells) -> Entry:
        fields = {**cells.fields, "stats": cells.stats, "extra": cells.extra}
        if "cartridge" in fields:
            cartridge = self._weapon(str(fields.pop("cartridge")), "cartridge")
            entry: Entry = Weapon(**_inheriting(fields, cartridge))
            self.notes += [f"{row.place}: {note}" for note in outranked(cartridge, entry)]
        else:
            entry = MODELS[row.entry_type](**fields)

        for key, name in {folded(name): name for name in (entry.name, *entry.aliases)}.items():
            if first := self.places.get((row.entry_type, key)):
                raise InputError(
                    f"The name {name!r} is also used at {first}. Rename or remove one."
                )
            self.places[row.entry_type, key] = row.place
            if isinstance(entry, Weapon):
                self.weapons[key] = entry
        if isinstance(entry, Armour) and entry.rated_against is not None:
            self._weapon(entry.rated_against, "rated_against")
        self.notes += [f"{_place(row, cells, path)}: {why}" for path, why in implausible(entry)]
        return entry

    def _weapon(self, name: str, key: str) -> Weapon:
        if weapon := self.weapons.get(folded(name)):
            return weapon
        names = {known: weapon.name for known, weapon in self.weapons.items()}
        raise InputError(f"{key}: {no_such('cartridge', name, names)}")


def _inheriting(fields: Mapping[str, Any], cartridge: Weapon) -> dict[str, Any]:
    """A gun's fields and stats, laid over those of its cartridge."""
    own = fields["stats"]
    return {
        "note": f"Fires {cartridge.name}.",
        **{field: getattr(cartridge, field) for field in _INHERITED},
        **fields,
        "stats": {
            system: {**cartridge.given(system), **own.get(system, {})}
            for system in (*cartridge.stats, *own)
        },
    }
