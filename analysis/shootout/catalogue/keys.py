"""Sorting a row's cells into fields, stats and the user's own columns."""

import datetime
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from shootout.catalogue.entries import MODELS
from shootout.catalogue.names import as_key, as_named
from shootout.catalogue.raw import UNUSED, Row
from shootout.catalogue.revising import checked_stat
from shootout.catalogue.sheets.units import unit_named
from shootout.catalogue.stats import EntryType, Source, Spec, Stat, StatSpecs, Value
from shootout.errors import InputError

_LABELS: tuple[Source, ...] = ("house", "published")  # weakest first


@dataclass
class Cells:
    """A row, sorted. Without `specs`, stats are taken on trust: tests check the shipped ones."""

    entry_type: EntryType
    specs: StatSpecs | None
    reads: Callable[[str], bool]  # whether the run reads a path
    fields: dict[str, Any] = field(default_factory=dict)
    stats: dict[str, dict[str, Stat]] = field(default_factory=dict)
    extra: dict[str, Value] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)  # unknown keys that were kept in `extra`
    faults: list[InputError] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)  # by path

    @classmethod
    def of(cls, row: Row, specs: StatSpecs | None, reads: Callable[[str], bool] = bool) -> "Cells":
        self = cls(row.entry_type, specs, reads, notes=dict(row.notes))
        cells = dict(self._items(row.cells, "the entry", specs or ()))
        for label in _LABELS:
            for system, table in self._items(cells.pop(label, {}), label, specs or ()):
                self._take_stats(system, table, label)
        if self._is_table(own := cells.pop("extra", {}), "extra"):
            for key, value in own.items():
                self._take_extra(key, value)

        known = [key for key in MODELS[row.entry_type].model_fields if key != "stats"]
        known += ["cartridge"] if row.entry_type == "weapon" else []
        as_written = {as_named(key, specs or ()): key for key in row.cells}
        # Beside `name`, a key such as `game` is no misspelling of it.
        absent = [key for key in (*known, *(specs or ())) if key not in cells and reads(key)]
        for key, value in cells.items():
            if games := self._games_with(key) * (not row.columns):
                for game in games:
                    self._take_stats(game, {key: value}, "user")
            if key in known and (not games or key == "price"):
                self.fields[key] = value
            elif games:
                continue
            elif key in (specs or ()):
                self._take_stats(key, value, "user")
            else:
                self._take_stray(as_written[key], value, absent)
        return self

    @property
    def is_for_a_game(self) -> bool:
        return any(self._games_with(stat) for stats in self.stats.values() for stat in stats)

    def keep_as_text(self, path: str, value: object, error: InputError) -> None:
        self.extra.setdefault(path, str(value))
        self.notes[path] = UNUSED.format(error.fault)

    def _fault(self, message: str, suggestion: str = "") -> None:
        self.faults.append(InputError(message, suggestion=suggestion))

    def _stats_of(self, system: str) -> Mapping[str, Spec]:
        return (self.specs or {}).get(system, {}).get(self.entry_type, {})

    def _games_with(self, key: str) -> list[str]:
        return [
            system
            for system in self.specs or ()
            for stat, spec in self._stats_of(system).items()
            if spec.heads_column and as_key(stat) == as_key(key)
        ]

    def _is_table(self, table: object, name: str) -> bool:
        if not isinstance(table, Mapping):
            self._fault(f"{name} is not a table. Write {name} = {{ key = value, ... }}.")
        return isinstance(table, Mapping)

    def _items(self, table: Any, name: str, known: Iterable[str] = ()) -> Iterator[tuple[str, Any]]:
        """A table's items under their standard keys, or under the `known` names that they mean."""
        seen = set()
        for written, value in table.items() if self._is_table(table, name) else ():
            if (key := as_named(written, known)) in seen:
                self._fault(f"{key} is given twice in {name}. Keep one.")
            seen.add(key)
            yield key, value

    def _take_stats(self, system: str, table: object, source: Source) -> None:
        for stat, value in self._items(table, system, self._stats_of(system)):
            try:
                if self.specs is not None:
                    value = checked_stat(self.entry_type, system, stat, value, self.specs)
                self.stats.setdefault(system, {})[stat] = Stat(value, source)
            except InputError as error:
                if self.reads(system):
                    self.faults += error.each
                else:
                    self.keep_as_text(f"{system}.{stat}", value, error)

    def _take_extra(self, key: str, value: object) -> None:
        if isinstance(value, datetime.date | datetime.time):
            value = value.isoformat()
        if key in self.extra:
            self._fault(f"{key} is given both in and outside extra. Keep one.")
        elif isinstance(value, int | str) or (isinstance(value, float) and math.isfinite(value)):
            self.extra[key] = value
        else:
            self._fault(f"{key} cannot be a column. Give one number, text, true or false.")

    def _take_stray(self, key: str, value: object, known: list[str]) -> None:
        if meant := " or ".join(map(repr, self._meant(as_key(key), known))):
            mend = "If it is a column of your own, put it in extra = { ... }."
            self._fault(f"Unknown key {key!r}. Did you mean {meant}? {mend}", meant)
        elif isinstance(value, Mapping):
            self.notes[key] = f"No game in this run is called {key!r}, so its stats are left out."
        else:
            self._take_extra(key, value)
            self.strays.append(key)

    def _meant(self, key: str, known: list[str]) -> list[str]:
        """The known keys that `key` may be: a stat out of its table, another unit, or a typo."""
        stats = [
            f"{system}.{key}"
            for system in self.specs or ()
            if key in self._stats_of(system) and self.reads(system)
        ]
        by_stem = {_without_unit(other): other for other in known}
        stem = _without_unit(key)
        near = get_close_matches(stem[:100], by_stem, n=1, cutoff=0.8)
        jumbled = [other for other in by_stem if sorted(other) == sorted(stem)]
        slips = [other for other in by_stem if _one_letter_apart(stem, other)]
        return stats or [by_stem[other] for other in (near or jumbled or slips)]


def _without_unit(key: str) -> str:
    stem, _, last = key.rpartition("_")
    return stem if stem and unit_named(last) else key


def _one_letter_apart(one: str, other: str) -> bool:
    return len(one) == len(other) and sum(a != b for a, b in zip(one, other, strict=True)) == 1
