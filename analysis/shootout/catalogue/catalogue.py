"""The catalogue: every entry that a question can name."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

from shootout.catalogue.cartridges import find_cartridge
from shootout.catalogue.entries import MODELS, Armour, Entry, Fighter, Weapon
from shootout.catalogue.entry_index import EntryIndex
from shootout.catalogue.fields import KINDS, meant, one_of
from shootout.catalogue.names import as_named, folded, no_such
from shootout.catalogue.plausibility import plausibility_notes
from shootout.catalogue.revising import address, conformed, revised
from shootout.catalogue.stats import EntryType, StatSpecs
from shootout.errors import InputError, unknown


@dataclass(frozen=True)
class Catalogue:
    """Immutable: `adding` and `with_setting` return a new catalogue. `load` makes the first."""

    shelves: Mapping[EntryType, EntryIndex[Any]] = field(repr=False)
    specs: StatSpecs = field(repr=False)
    # The user's entries, by folded name, each with its place in any file
    mine: Mapping[tuple[EntryType, str], str] = field(default_factory=dict, repr=False)
    notes: tuple[str, ...] = ()  # what the user should be told
    revisions: tuple[tuple[Entry, Entry], ...] = ()  # before and after the settings
    settings: tuple[tuple[str, str, str], ...] = ()  # each one's entry, path and value

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self.shelves["weapon"].entries

    @property
    def armours(self) -> tuple[Armour, ...]:
        return self.shelves["armour"].entries

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return self.shelves["fighter"].entries

    def weapon(self, name: str) -> Weapon:
        """One of `weapons`, or else a common cartridge, which only its name selects."""
        listed = self.shelves["weapon"]
        if folded(name) not in listed.index and (cartridge := find_cartridge(name)):
            # The listed one may have been revised or replaced.
            return cast(Weapon, listed.index.get(folded(cartridge.name), cartridge))
        return cast(Weapon, self._find("weapon", name))

    def armour(self, name: str) -> Armour:
        return cast(Armour, self._find("armour", name))

    def fighter(self, name: str) -> Fighter:
        return cast(Fighter, self._find("fighter", name))

    def _find(self, entry_type: EntryType, name: str) -> Entry:
        own = (each for sort, each in self.mine if sort == entry_type)
        return cast(Entry, self.shelves[entry_type].find(name, own))

    def select(self, entry_type: EntryType, names: Sequence[str]) -> list[Entry]:
        """The entries for each name, "all", "mine", "kind:rifle" or "tier:2", once each."""
        names = [names] if isinstance(names, str) else names
        chosen = {e.name: e for name in names for e in self._group(entry_type, str(name))}
        return list(chosen.values())

    def is_mine(self, entry: Entry) -> bool:
        return (entry.entry_type, folded(entry.name)) in self.mine

    def place(self, entry: Entry) -> str:
        """For a message, such as "heroes.csv, line 5 (fighter 'Wizard')"."""
        named = f"{entry.entry_type} {entry.name!r}"
        place = self.mine.get((entry.entry_type, folded(entry.name)))
        return f"{place} ({named})" if place else named

    def adding(self, entries: Iterable[Entry]) -> "Catalogue":
        """With the user's own entries, which replace any of the same names."""
        added = [conformed(entry, self.specs) for entry in entries]
        indexed = self.indexing(added)
        warnings = (note for entry in added for note in plausibility_notes(entry))
        return replace(indexed, notes=(*indexed.notes, *warnings))

    def indexing(
        self, added: Collection[Entry], file: str = "", places: Mapping[Entry, str] = {}
    ) -> "Catalogue":
        """`adding`, for entries that have been checked already."""
        shelves, notes = dict(self.shelves), list(self.notes)
        for entry_type in MODELS:
            new = [entry for entry in added if entry.entry_type == entry_type]
            if new:
                shelves[entry_type], changes = shelves[entry_type].adding(new, file and f"{file}: ")
                notes += changes
        mine = {**self.mine, **{(e.entry_type, folded(e.name)): places.get(e, "") for e in added}}
        changed = replace(self, shelves=shelves, mine=mine, notes=tuple(notes))
        return changed._with_ratings_checked(added)

    def with_setting(self, setting: str, value: object, specs: StatSpecs) -> "Catalogue":
        """With "NAME.SYSTEM.STAT" or "NAME.FIELD" changed to `value`, which may be text."""
        namesakes, path = self.addressed(setting, specs)
        errors = []
        for old in namesakes:  # a weapon and a fighter may share a name: the stat tells them apart
            try:
                new = revised(old, path, value, specs)
            except InputError as error:
                errors.append(error)
                continue
            of_type = self.shelves[old.entry_type].swapping(old, new)
            told = *plausibility_notes(new), *self._rerated(old)
            notes = dict.fromkeys((*self.notes, *told))
            first = next((before for before, after in self.revisions if after is old), old)
            others = (pair for pair in self.revisions if pair[1] is not old)
            setting = ".".join(filter(None, address(new, path, specs)))
            changed = replace(
                self,
                shelves={**self.shelves, old.entry_type: of_type},
                notes=tuple(notes),
                revisions=(*others, (first, new)),
                settings=(*self.settings, (new.name, setting, str(value))),
            )
            return changed._with_ratings_checked([new])
        raise errors[0]

    @property
    def _has_own_kinds(self) -> bool:
        """Such as spell."""
        return any(folded(column) == "kind" for each in self.weapons for column in each.extra)

    def _group(self, entry_type: EntryType, name: str) -> Sequence[Entry]:
        of_type, word = self.shelves[entry_type], folded(name)
        if word == "all":
            # One bomb would flatten every ranking of guns, so shipped heavy entries are left out.
            return [e for e in of_type.entries if not e.heavy or self.is_mine(e)]
        if (entry_type, word) in (("weapon", "kind:heavy"), ("fighter", "kind:vehicle")):
            return [e for e in of_type.entries if e.heavy]
        if word == "mine":
            if mine := [e for e in of_type.entries if self.is_mine(e)]:
                return mine
            raise InputError(f"'mine' selects no {entry_type}. Give a catalogue file that has one.")
        if word.startswith("kind:") and (meant(KINDS, name[5:]) or not self._has_own_kinds):
            if entry_type != "weapon":
                vehicles = ", or say kind:vehicle" if entry_type == "fighter" else ""
                raise InputError(
                    f"{name!r}: only weapons have kinds. Name the {entry_type}{vehicles}."
                )
            kind = one_of(KINDS, name.partition(":")[2], "kind")
            return [weapon for weapon in self.weapons if weapon.kind == kind]
        if ":" in name and word not in of_type.index:
            column, _, value = name.partition(":")
            if having := _having(of_type.entries, column, value):
                return having
        return [self.weapon(name) if entry_type == "weapon" else self._find(entry_type, name)]

    def addressed(self, setting: str, specs: StatSpecs) -> tuple[list[Entry], str]:
        """The entries that a setting may mean, and the path within them. Names contain dots."""
        parts = setting.split(".")
        splits = [(".".join(parts[:-n]), ".".join(parts[-n:])) for n in (1, 2) if any(parts[:-n])]
        if not splits:
            raise InputError(f"Cannot set {setting!r}. Write NAME.SYSTEM.STAT or NAME.FIELD.")
        if as_named(parts[-2], specs) in specs:
            splits.reverse()
        indexes = [of_type.index for of_type in self.shelves.values()]
        for name, path in splits:
            if found := [index[folded(name)] for index in indexes if folded(name) in index]:
                return found, path
        names = {key: entry.name for index in indexes for key, entry in index.items()}
        error = no_such("name", splits[0][0], names)
        raise InputError(f"Cannot set {setting!r} as NAME.SYSTEM.STAT or NAME.FIELD. {error}")

    def _rerated(self, changed: Entry) -> list[str]:
        names = [
            a.name
            for a in self.armours
            if a.rated_against and self.weapon(a.rated_against) is changed
        ]
        note = f"Armour that is rated against {changed.name} changes with it: {', '.join(names)}."
        return [note] if names else []

    def _with_ratings_checked(self, entries: Iterable[Entry]) -> "Catalogue":
        for entry in entries:
            if isinstance(entry, Armour) and entry.rated_against is not None:
                try:
                    self.weapon(entry.rated_against)
                except InputError as error:
                    raise InputError(f"{entry.name}: rated_against: {error}") from None
        return self


def _having(entries: Sequence[Entry], column: str, value: str) -> list[Entry]:
    """Those with this value in a column of the user's. Empty if there is no such column."""
    held = [
        (entry, str(own).removesuffix(".0"))
        for entry in entries
        for name, own in entry.extra.items()
        if folded(name) == folded(column)
    ]
    having = [entry for entry, own in held if folded(own) == folded(value)]
    if held and not having:
        raise unknown(column, value, list(dict.fromkeys(own for _, own in held))[:50])
    return having
