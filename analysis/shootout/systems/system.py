"""What a rule system is: stats, switches, rolls, records, a translation and rules."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from shootout.catalogue import checked
from shootout.catalogue.entries import Armour, Fighter, Weapon
from shootout.catalogue.fields import LIGHT
from shootout.catalogue.scenario import Scene
from shootout.catalogue.stats import EntryType, Spec
from shootout.dice.rolls import Dice, Pool, Roll
from shootout.errors import unknown
from shootout.systems.records import Condition, Wound
from shootout.systems.sheet import Sheet
from shootout.systems.switches import Switches


class Matchup(NamedTuple):
    """A scenario in one system's stats."""

    weapon: Sheet[Weapon]
    armour: tuple[Sheet[Armour], ...]
    target: Sheet[Fighter]
    shooter: Sheet[Fighter]
    scene: Scene
    in_duel: bool = False  # the target is attacking in the same way
    shooter_armour: tuple[Sheet[Armour], ...] = ()  # where both sides fight


class Pace(NamedTuple):
    """What an attack fires and what it costs in time."""

    pattern: int = 1  # projectiles that strike when one round hits
    rounds: int = 1  # fired with each attack roll
    volleys: int = 1  # attack rolls in one action
    beats: tuple[int, ...] = (0,)  # of the round, on which the shooter acts
    target_beats: tuple[int, ...] = (0,)
    aim: int = 0  # actions spent before the first attack on each target
    reload: int = 1  # actions
    approach: int = 0  # actions spent in a duel before a melee weapon is in reach
    stride_m: float = 0.0  # that each of those covers; if 0, they share the range evenly
    sustained: int = 0  # in a duel, the action is so many attacks, each at the end of a beat
    unnerves: bool = False  # in a duel, the target must pass `holds` before they next act
    needs_both_hands: bool = False
    worse_one_handed: bool = False  # so it is translated again, for a shooter who has lost a hand
    repeats: bool = False  # one action may call for roll after roll, so it is traced in moves


class Translation(NamedTuple):
    cell: Any  # a NamedTuple of numbers and tables: all that the rules read
    pace: Pace = Pace()
    pools: Mapping[Roll, Pool] = {}  # dice that differ from the roll's usual ones
    house_rules: tuple[str, ...] = ()  # ours, that this cell leans on


class Clock(NamedTuple):
    about: str
    beat_s: float
    beats: int = 1  # in a round, at whose end fighters bleed and recover
    first_beat: int = 0


class Measure(NamedTuple):
    """A whole number counted for each trial. It is usually from 0 to `top`, but may be any."""

    name: str
    top: int
    labels: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, *labels: str) -> "Measure":
        return cls(name, len(labels) - 1, labels)


class Needs(NamedTuple):
    """What the rest of a trial asks about a fighter, beside whether they die."""

    attacked: bool = False  # they may yet be
    down: bool = False
    disabled: bool = False
    measures: bool = False  # `harmed`, `stunned`, and all that the `measure` hook reads
    fights_back: bool = False  # so the answers of `ready`, `initiative` and `hits` count
    morale: bool = False
    care: bool = False
    healing: bool = False


class Quirk(NamedTuple):
    """A rule whose results would surprise a player. A result that it bears on says so."""

    name: str  # a word or two, for the `caveats` column
    says: str  # it follows "In <the game>, ", and has no full stop
    bites: Callable[[Matchup, Any, Any], bool]  # given a match-up, its cell and the rules
    ours: bool = False  # the doing of whoever wrote the system up, not of its book


class Origin(NamedTuple):
    """Of a system that came from its author's own code."""

    file: str | None  # none for a notebook
    digest: str
    lines: tuple[str, ...]  # which patch notes compare


class GameParts(NamedTuple):
    """What a game of `shootout.game` has beside the rest. No gun rule is assumed for it: nobody
    closes in, reloads or is out of range."""

    swaps: tuple[tuple[Callable[..., Any], Callable[..., Any]], ...]  # as a study's
    tell: Callable[[int, float, float, float], str]  # a remark, for `explain`
    remake: Callable[[], "System"]  # on a Dask worker
    treats: bool  # it has a rule for care


class Annex(NamedTuple):
    """Rules that are compiled apart, so that the attacks that do not need them pay nothing.

    They must play any match-up, since one duel may mix both sorts.
    """

    needed: Callable[[Matchup], bool]
    parts: Mapping[str, Any]  # that replace the System's own, by field


@dataclass(frozen=True, eq=False)
class System:
    name: str
    title: str
    credit: str
    specs: Mapping[EntryType, Mapping[str, Spec]]
    fill_weapon: Callable[[Sheet[Weapon], Any], None]
    fill_armour: Callable[[Sheet[Armour], Sheet[Weapon] | None, Any], None]  # and what it stops
    fill_fighter: Callable[[Sheet[Fighter], Any], None]
    translate: Callable[[Matchup, Any], Translation]
    clock: Callable[[Any], Clock]
    rolls: tuple[Roll, ...]
    condition: type[Condition]
    wound: type[Wound]
    hooks: tuple[Callable[..., Any], ...]  # matched by name to those in `hooks.py`
    rules: Switches = field(default_factory=Switches)
    measures: tuple[Measure, ...] = ()
    key_stats: frozenset[str] = frozenset()  # those that decide a wound: their sources are reported
    scene_rules: Mapping[str, tuple[str, ...] | None] = field(default_factory=dict)
    """The scene fields that it has rules for: all their values (None), or only some."""
    kinds: frozenset[str] = frozenset(LIGHT)
    """The kinds of weapon that it has rules for, and "vehicle" if it has rules for those."""
    annex: Annex | None = None
    labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # for `explain`, by field
    coverage: Callable[[Any], Mapping[str, float]] = lambda _: {}
    population: Callable[[str], Callable[[Dice], Fighter] | None] = lambda _: None
    """How to make a character, if the name stands for a way of making them."""
    irrelevant: Callable[[Any, Needs], Iterable[str]] = lambda cell, needs: ()
    """The fields of a cell's target that cannot change what a study finds: "dp", one place of a
    table as "impairment[3]", or "wound.body" if no later projectile reads it. Fights then have
    fewer states, and so are faster and more often exact."""
    recalled: str | None = None
    """A table of the Condition with at most 21 places, which start at 0 and only rise, to at most
    3. It changes what happens to a target who does not fight back only through `recall`."""
    quirks: tuple[Quirk, ...] = ()
    thrown: Weapon | None = None
    """The weapon whose attack roll places a thrown grenade, if the system has explosives."""
    origin: Origin | None = None
    game: GameParts | None = None
    unread: frozenset[str] = frozenset()  # fields of an entry that none of its rules read

    @property
    def is_ours(self) -> bool:
        """Are its hooks Shootout's own code?"""
        return all(hook.__module__.startswith("shootout.") for hook in self.hooks)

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
    return replace(system, annex=None, **system.annex.parts) if system.annex else system
