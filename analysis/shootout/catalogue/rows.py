"""From a file's raw rows to entries, gathering every fault on the way."""

from collections.abc import Mapping
from typing import Any

from shootout.catalogue.doubts import outranked
from shootout.catalogue.entries import MODELS, Armour, Entry, Weapon
from shootout.catalogue.fields import BALLISTICS
from shootout.catalogue.keys import Cells
from shootout.catalogue.names import folded, no_such
from shootout.catalogue.reading import Row, Sheet
from shootout.catalogue.stats import EntryType, StatSpecs
from shootout.errors import InputError

MAX_FAULTS = 20

_INHERITED = ("kind", "construction", "projectiles", *BALLISTICS)


def entries_of(
    sheet: Sheet, weapons: Mapping[str, Weapon], specs: StatSpecs | None
) -> tuple[list[Entry], list[str]]:
    """The sheet's entries in order, and notes on them; or one InputError with all its faults.

    Rows may refer to each other, and to `weapons`, which is keyed by folded name and alias.
    """
    builder = _Builder(weapons)
    rows = [(row, Cells.of(row, specs)) for row in sheet.rows]
    built: dict[int, Entry] = {}
    failures = 0
    for n, (row, cells) in sorted(enumerate(rows), key=lambda item: _turn(item[1][1])):
        try:
            built[n] = builder.build(row, cells)
        except InputError as error:
            cells.faults += str(error).splitlines()
            if (failures := failures + 1) > MAX_FAULTS:
                break

    faults = sheet.faults + [
        f"{_place(row, cells)}: {fault}" for row, cells in rows for fault in cells.faults
    ]
    if faults:
        more = ["There are more faults. Mend these first."] if len(faults) > MAX_FAULTS else []
        raise InputError("\n".join(faults[:MAX_FAULTS] + more))
    if strays := dict.fromkeys(repr(key) for _, cells in rows for key in cells.strays):
        builder.notes.append(f"Kept as your own columns, which no rule reads: {', '.join(strays)}.")
    return [built[n] for n in sorted(built)], builder.notes


def _turn(cells: Cells) -> tuple[bool, bool]:
    """Cartridges are built first, then guns, then armours, so a file's order does not matter."""
    return cells.entry_type != "weapon", "cartridge" in cells.fields


def _place(row: Row, cells: Cells) -> str:
    name = f" {str(cells.fields['name'])[:60]!r}" if "name" in cells.fields else ""
    return f"{row.place} ({row.entry_type}{name})"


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
            self.notes += outranked(cartridge, entry)
        else:
            entry = MODELS[row.entry_type](**fields)

        for key, name in {folded(name): name for name in (entry.name, *entry.aliases)}.items():
            if first := self.places.get((row.entry_type, key)):
                raise InputError(f"{name!r} is also used at {first}. Rename or remove one.")
            self.places[row.entry_type, key] = row.place
            if isinstance(entry, Weapon):
                self.weapons[key] = entry
        if isinstance(entry, Armour) and entry.rated_against is not None:
            self._weapon(entry.rated_against, "rated_against")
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
