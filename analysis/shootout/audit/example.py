"""A figure that a book prints, and how to work it out again."""

from collections.abc import Callable
from typing import Any, NamedTuple

from shootout.audit.bench import Bench
from shootout.catalogue import REGIONS, Armour, Entry, Fighter, Stat, Value, Weapon, load
from shootout.engine.translating import Translator
from shootout.systems import registry
from shootout.systems.system import System

Figure = Value | tuple[Value, ...]


class Book:
    """A system under the rulings being audited, and the shipped entries."""

    def __init__(self, system: System) -> None:
        self.system, self.catalogue = system, load([], registry.specs())
        self.rules: Any = system.rules

    def play(self, **options: Any) -> Bench:
        return Bench(self.system, **options)

    def stats(self, entry: str | Entry, prefer: str = "published") -> dict[str, Stat]:
        """A name is a weapon's."""
        entry = self.catalogue.weapon(entry) if isinstance(entry, str) else entry
        return Translator(self.system, prefer, self.catalogue.weapon).sheet(entry).stats

    def weapon(self, kind: Any = "handgun", **stats: Value) -> Weapon:
        return Weapon(name="weapon", kind=kind, stats=self._stated(stats))

    def armour(self, stats: dict[str, Value]) -> Armour:
        return Armour(name="armour", covers=REGIONS, stats=self._stated(stats))

    def fighter(self, mass_kg: float = 75, **stats: Value) -> Fighter:
        return Fighter(name="fighter", mass_kg=mass_kg, stats=self._stated(stats))

    def _stated(self, stats: dict[str, Value]) -> dict[str, dict[str, Stat]]:
        return {self.system.name: {name: Stat(value, "user") for name, value in stats.items()}}


class Erratum(NamedTuple):
    gives: Figure  # under the default rulings. Only the tests read it: the audit computes its own
    cause: str


class Example(NamedTuple):
    section: str
    what: str
    printed: Figure
    compute: Callable[[Book], Any] | None
    erratum: Erratum | None = None
    fitted: str = ""  # what we took from this very example, so that it cannot but agree
    lost: str = ""  # why there is nothing to compute
    about: float = 0  # the share by which a figure that the book calls rough may be out


def matches(printed: Figure, computed: Any, about: float = 0) -> bool:
    """A fraction matches if it rounds to the digits that are printed."""
    if isinstance(printed, tuple):
        return all(matches(*each, about) for each in zip(printed, computed, strict=True))
    if isinstance(printed, str) or not isinstance(computed, float):
        return bool(printed == computed)
    last_digit = 10.0 ** -len(str(printed).partition(".")[2])
    return abs(computed - printed) <= max(last_digit / 2 + 1e-9, about * abs(printed))
