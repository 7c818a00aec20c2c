"""From one row's sorted cells to an entry, with what it lacks taken from entries already known."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from shootout.catalogue.cartridges import find_cartridge
from shootout.catalogue.entries import MODELS, Armour, Entry, Weapon
from shootout.catalogue.fields import BALLISTICS, FIREARMS, KINDS, meant
from shootout.catalogue.keys import Cells
from shootout.catalogue.kinds import is_misspelt_kind, kind_by_ballistics, kind_in
from shootout.catalogue.names import folded, no_such
from shootout.catalogue.raw import Row
from shootout.catalogue.shot import reloaded
from shootout.catalogue.stats import EntryType
from shootout.errors import InputError
from shootout.notes import listed
from shootout.spelling import option_text

_INHERITED = ("kind", "construction", "projectiles", *BALLISTICS)
_MAX_SUGGESTIONS = 100  # each takes milliseconds
_CALIBRE_ALONE = re.compile(r"\d*[.,]\d+")
_BY_WORDS = "Read these kinds by their words: {}."
_CHOOSE = "To choose, give each a kind such as handgun, smg or rifle."
_BY_CARTRIDGE = f"Took the kind from the cartridge: {{}}. {_CHOOSE}"
_BY_BALLISTICS = f"Took the kind from the ballistics: {{}}. {_CHOOSE}"
_NO_KIND = "These words name no kind that is known, and are kept as your own column: {}."
_CALIBRES = "Took the calibre from the known cartridge: {}."
_SHELLS = "Took these loads: {}. The cartridge's name, or a column 'Shot size', says which."
_CLASSES = "Took the stats from the NIJ class: {}."
_NO_CLASS = "These are no NIJ class, so they give no stats: {}. Give I, IIA, II, IIIA, III or IV."


class Builder:
    """Builds one file's entries, remembering the names met so far."""

    def __init__(self, weapons: Mapping[str, Weapon], armours: Mapping[str, Armour]) -> None:
        self.weapons, self.armours = dict(weapons), armours
        self._places: dict[tuple[EntryType, str], str] = {}
        self._assumed: dict[str, list[str]] = defaultdict(list)  # what fills each note's gap
        self._pending: list[tuple[str, str]] = []  # the same, for the row in hand
        self._unknown: dict[str, InputError] = {}
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    @property
    def notes(self) -> list[str]:
        return [note.format(listed(items, 8)) for note, items in self._assumed.items()]

    def build(self, row: Row, cells: Cells) -> tuple[Entry, Weapon | None]:
        """The entry, and the cartridge that it starts from."""
        fields = {**cells.fields, "stats": cells.stats, "extra": cells.extra}
        self._pending = []
        if cells.is_for_a_game and "kind" in fields:  # a spell need not be a kind of gun
            word, column = str(fields.pop("kind")), row.columns.get("kind", "kind").strip("'\"")
            fields["extra"] = {column: word, **fields["extra"]}
            fields |= {"kind": kind} if (kind := kind_in(word)) else {}
        if row.entry_type == "weapon":
            return self._weapon(row, fields)
        if row.like:
            fields["stats"] = self._of_class(row.like, fields)
        entry = MODELS[row.entry_type](**fields)
        name = entry.rated_against if isinstance(entry, Armour) else None
        if name is not None and folded(name) not in self.weapons:
            raise self._no_such_cartridge(name).at("rated_against")
        return entry, None

    def clash(self, entry: Entry) -> str | None:
        for name in (entry.name, *entry.aliases):
            if first := self._places.get((entry.entry_type, folded(name))):
                return f"The name {name!r} is also used at {first}. Rename or remove one."
        return None

    def told_apart(self, entry: Entry, reserved: set[str]) -> Entry:
        """With a number after its name if that is taken, and without the aliases that are."""
        name = entry.name
        while (entry.entry_type, folded(name)) in self._places or (
            name != entry.name and folded(name) in reserved
        ):
            name = f"{entry.name} ({next(self._numbers[folded(entry.name)])})"
        free = tuple(a for a in entry.aliases if (entry.entry_type, folded(a)) not in self._places)
        return entry.model_copy(update={"name": name, "aliases": free})

    def keep(self, entry: Entry, place: str) -> None:
        """Later rows may refer to the entry just built, and may not have its names."""
        for key in map(folded, (entry.name, *entry.aliases)):
            self._places[entry.entry_type, key] = place
            if isinstance(entry, Weapon):
                self.weapons[key] = entry
        for note, item in self._pending:
            self._assumed[note].append(item)

    def _weapon(self, row: Row, fields: dict[str, Any]) -> tuple[Weapon, Weapon | None]:
        if row.columns and "kind" in fields:
            self._read_kind(row, fields)
        kind_wanted = row.infer_kind and "kind" not in fields
        if "cartridge" in fields:
            named = str(fields.pop("cartridge"))
            cartridge = reloaded(self._cartridge(named), fields)
            if cartridge.kind == "shotgun" and folded(named) != folded(cartridge.name):
                self._pending.append((_SHELLS, f"{fields.get('name')!r} as {cartridge.name}"))
            weapon = Weapon(**_inheriting(fields, cartridge))
            if kind_wanted:
                self._pending.append((_BY_CARTRIDGE, f"{weapon.name!r} as {weapon.kind}"))
            return weapon, cartridge

        like = self._known(row.like) if row.like else None
        like = like if like and like.calibre_mm and like.kind in FIREARMS else None
        if row.like and [each for each in BALLISTICS if each not in fields] == ["calibre_mm"]:
            if like is None:
                raise InputError(
                    f"It has no calibre, and {row.like!r} is no known cartridge to take one from. "
                    "Give it in a column such as 'Calibre (mm)'."
                )
            fields["calibre_mm"] = like.calibre_mm
            self._pending.append((_CALIBRES, f"{like.calibre_mm:g} mm for {row.like!r}"))
        weapon = Weapon(**fields)
        if kind_wanted and (kind := kind_by_ballistics(weapon)):
            note, kind = (_BY_CARTRIDGE, like.kind) if like else (_BY_BALLISTICS, kind)
            self._pending.append((note, f"{weapon.name!r} as {kind}"))
            weapon = weapon.model_copy(update={"kind": kind})
        return weapon, None

    def _read_kind(self, row: Row, fields: dict[str, Any]) -> None:
        """A sheet's word for it is kept among the user's columns, if it is not one of ours."""
        word = str(fields["kind"])
        if meant(KINDS, word):
            return
        if kind := kind_in(word):
            fields["kind"] = kind
            self._pending.append((_BY_WORDS, f"{word!r} as {kind}"))
        elif is_misspelt_kind(word):
            return
        elif "cartridge" in fields or {"mass_g", "velocity_mps"} <= fields.keys():
            del fields["kind"]
            self._pending.append((_NO_KIND, repr(word)))
        else:
            raise InputError(
                f"{word[:60]!r} names no kind of weapon, and the row has no cartridge or "
                f"ballistics to tell it by. Give {', '.join(KINDS[:7])} or melee; or keep the "
                f"column as your own with {option_text('column', 'kind=none')}."
            ).at("kind")
        fields["extra"] = {row.columns["kind"].strip("'\""): word, **fields["extra"]}

    def _of_class(self, level: str, fields: Mapping[str, Any]) -> Any:
        """An armour that says nothing else of what it stops has the stats of its NIJ class."""
        if fields["stats"] or {"rated_against", "thickness_mm"} & fields.keys():
            return fields["stats"]
        key = re.sub("^(nij)?(class|level|type)?", "nij", folded(level), count=1)
        if vest := self.armours.get(key):
            self._pending.append((_CLASSES, f"{fields.get('name')!r} as {vest.name}"))
            return vest.stats
        self._pending.append((_NO_CLASS, repr(level)))
        return {}

    def _known(self, name: str) -> Weapon | None:
        return self.weapons.get(folded(name)) or find_cartridge(name)

    def _cartridge(self, name: str) -> Weapon:
        if cartridge := self._known(name):
            return cartridge
        if _CALIBRE_ALONE.fullmatch(name):
            raise InputError(
                f"{name!r} is a calibre without a unit. Name the cartridge, or give "
                "the calibre in mm or inches with the bullet's mass and velocity."
            ).at("cartridge")
        raise self._no_such_cartridge(name).at("cartridge")

    def _no_such_cartridge(self, name: str) -> InputError:
        if name not in self._unknown and len(self._unknown) < _MAX_SUGGESTIONS:
            names = {key: w.name for key, w in self.weapons.items() if w.kind in FIREARMS}
            self._unknown[name] = no_such("cartridge", name, names)
        plain = InputError(f"Unknown cartridge {name!r}. Add it in a catalogue file.")
        return self._unknown.get(name, plain)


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
