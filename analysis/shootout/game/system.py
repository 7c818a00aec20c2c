"""A game, as the rest of Shootout sees it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from shootout.catalogue import checked
from shootout.catalogue.entries import Armour, Fighter, Weapon
from shootout.catalogue.scenario import Scene
from shootout.catalogue.stats import EntryType, Spec
from shootout.errors import unknown
from shootout.game.hooks import Hooks
from shootout.game.preparing import Annex, Clock, Matchup, Measure, Prepared, Quirk
from shootout.game.sheet import Sheet
from shootout.game.switches import Switches


class Origin(NamedTuple):
    """Of a system that came from its author's own code."""

    file: str | None  # none for a notebook
    digest: str
    lines: tuple[str, ...]  # which patch notes compare


@dataclass(frozen=True, eq=False)
class System:
    """`building` says which of a game's names gives each field."""

    name: str
    title: str
    credit: str
    specs: Mapping[EntryType, Mapping[str, Spec]]
    rules: Switches
    hooks: Hooks
    fill_weapon: Callable[[Sheet[Weapon], Any], None]
    fill_armour: Callable[[Sheet[Armour], Sheet[Weapon] | None, Any], None]  # and what it stops
    fill_fighter: Callable[[Sheet[Fighter], Any], None]
    prepare: Callable[[Matchup, Any], Prepared]
    prepare_weapon: Callable[[Sheet[Weapon]], Any]
    prepare_fighter: Callable[[Sheet[Fighter], tuple[Sheet[Armour], ...], Scene, Any], Any]
    clock: Callable[[Any], Clock]
    guns: bool  # it has its own `prepare`, and so magazines, ranges and closing to melee
    situation: tuple[str, ...]  # the switches that are options too
    measures: tuple[Measure, ...]
    key_stats: frozenset[str]  # those that decide a wound: their sources are reported
    unread: frozenset[str]  # fields of an entry that none of its rules read
    scene_rules: Mapping[
        str, tuple[str, ...] | None
    ]  # scene fields, and the values, or None for all
    kinds: frozenset[
        str
    ]  # of weapon that it has rules for, and "vehicle" if it has rules for those
    labels: Mapping[str, tuple[str, ...]]  # for `explain`, by field
    coverage: Callable[[Any], Mapping[str, float]]
    population: Callable[[str], Callable[[], Fighter] | None]  # how to make a character of a name
    quirks: tuple[Quirk, ...]
    thrown: Weapon | None  # whose attack roll places a thrown grenade, if it has explosives
    tactics: tuple[tuple[Mapping[str, Any], ...], ...]  # changes of scene: one may come from each
    annex: Annex | None = None  # here, its names are those of these fields
    origin: Origin | None = None
    remake: Callable[[], "System"] | None = None  # on a Dask worker, if it is not installed

    def with_switches(self, values: Mapping[str, object]) -> "System":
        specs = {switch.name: switch.spec for switch in self.rules.switches()}
        changes: dict[str, Any] = {}
        for name, value in values.items():
            if name not in specs:
                raise unknown(f"{self.name} switch", name, specs)
            changes[name] = checked(specs[name], value, f"{self.name}.{name}")
        return replace(self, rules=replace(self.rules, **changes)) if changes else self


@lru_cache(maxsize=256)
def annexed(system: System) -> System:
    """The system with its annex's rules in place of its own."""
    return replace(system, annex=None, **system.annex.names) if system.annex else system
