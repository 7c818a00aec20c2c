"""Stats that hold several things: sets, lists and small tables."""

from dataclasses import make_dataclass
from functools import cache
from typing import Any

from shootout.compiler.primitives import Mistake


class Lookup:
    """A table of a sheet's, which rules read as they would a dictionary."""

    _noun = "a table of names"
    names: tuple[str, ...]
    entries: tuple[Any, ...]

    def __getitem__(self, name: str) -> Any:
        for place in range(len(self.names)):
            if self.names[place] == name:
                return self.entries[place]
        raise Mistake("the table has no entry for this. Use .get, with a default.")

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __len__(self) -> int:
        return len(self.names)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self.names else default

    def keys(self) -> tuple[str, ...]:
        return self.names

    def values(self) -> tuple[Any, ...]:
        return self.entries

    def items(self) -> Any:
        return zip(self.names, self.entries)  # noqa: B905


@cache
def lookup_of(entry: Any) -> type:
    """The class of those whose entries have this type."""
    hints = {"names": tuple[str, ...], "entries": tuple[entry, ...]}
    return make_dataclass("Lookup", hints.items(), bases=(Lookup,), frozen=True)
