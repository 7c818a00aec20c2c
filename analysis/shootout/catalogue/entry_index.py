"""The entries of one type, found by name or alias."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic

from shootout.catalogue.names import folded, no_such
from shootout.catalogue.revising import E
from shootout.catalogue.stats import EntryType
from shootout.errors import InputError
from shootout.notes import Level, Note, NoteKind

REPLACES = NoteKind(
    "replaces", Level.WARNING, "{place}Your {type} {name!r} replaces the one of its name."
)
TAKES_ALIAS = NoteKind(
    "takes_alias", Level.WARNING, "{place}{name!r} now means your {type}, not {owner!r}."
)


@dataclass(frozen=True)
class EntryIndex(Generic[E]):
    """No two of its entries answer to the same name or alias."""

    entry_type: EntryType
    entries: tuple[E, ...] = ()

    @cached_property
    def index(self) -> dict[str, E]:
        """Each entry, under its folded name and each folded alias."""
        return {
            folded(name): entry for entry in self.entries for name in (entry.name, *entry.aliases)
        }

    def find(self, name: str, own: Iterable[str] = ()) -> E:
        """`own` are the folded names of the user's entries, which an error suggests."""
        if entry := self.index.get(folded(name)):
            return entry
        names = {key: e.name for key, e in self.index.items()}
        raise no_such(self.entry_type, name, names, [each for each in own if each in names])

    def adding(self, entries: Iterable[E], place: str) -> tuple["EntryIndex[E]", list[Note]]:
        """The index with `entries` in it, and a note for each name that changed hands.

        An entry replaces the one of its name and inherits its aliases. If it has the name of a
        mere alias, it takes only that: a user's "AK-47" does not displace the 7.62x39mm.
        """
        by_name = {folded(entry.name): entry for entry in self.entries}
        owners = {key: folded(entry.name) for key, entry in self.index.items()}
        notes = []
        for entry in entries:
            own = folded(entry.name)
            if old := by_name.get(own):
                notes.append(REPLACES(place=place, type=self.entry_type, name=entry.name))
                aliases = tuple(dict.fromkeys(entry.aliases + old.aliases))
                entry = entry.model_copy(update={"aliases": aliases})
            for name in (entry.name, *entry.aliases):
                owner = owners.get(folded(name), own)
                if owner != own:
                    by_name[owner] = _without_alias(by_name[owner], name, entry)
                    notes.append(
                        TAKES_ALIAS(
                            place=place, name=name, type=self.entry_type, owner=by_name[owner].name
                        )
                    )
                owners[folded(name)] = own
            by_name[own] = entry
        return EntryIndex(self.entry_type, tuple(by_name.values())), notes

    def swapping(self, old: E, new: E) -> "EntryIndex[E]":
        return EntryIndex(self.entry_type, tuple(new if e is old else e for e in self.entries))


def _without_alias(owner: E, alias: str, taker: E) -> E:
    if folded(alias) == folded(owner.name):
        raise InputError(
            f"{taker.name!r} has the alias {alias!r}, which is another {owner.entry_type}'s name. "
            "Drop the alias, or make it the name to replace that entry."
        )
    kept = tuple(other for other in owner.aliases if folded(other) != folded(alias))
    return owner.model_copy(update={"aliases": kept})
