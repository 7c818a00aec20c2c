"""What is given to the ordinary Python that runs before the dice, and what that gives."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from shootout.catalogue.entries import Armour, Fighter, Weapon
from shootout.catalogue.scenario import Scene
from shootout.game.sheet import Sheet

ATTACK_ROLL = "attack roll"  # the house rule of a game whose book has none


class Matchup(NamedTuple):
    """A scenario in one system's stats."""

    weapon: Sheet[Weapon]
    armour: tuple[Sheet[Armour], ...]
    target: Sheet[Fighter]
    shooter: Sheet[Fighter]
    scene: Scene
    in_duel: bool = False  # the target is attacking in the same way


class Pace(NamedTuple):
    """What an attack fires and what it costs in time."""

    pattern: int = 1  # projectiles that strike when one round hits
    rounds: int = 1  # fired with each attack roll
    volleys: int = 1  # attack rolls in one action
    aim: int = 0  # actions spent before the first attack on each target
    reload: int = 1  # actions
    approach: int = 0  # actions spent in a duel before a melee weapon is in reach
    stride_m: float = 0.0  # that each of those covers; if 0, they share the range evenly
    sustained: int = 0  # in a duel, the action is so many attacks, each at the end of a tick
    unnerves: bool = False  # in a duel, the target must pass `holds` before they next act
    exposes: bool = False  # it leaves the attacker easier to hit
    catches: int = 0  # so many of the target's neighbours are attacked too
    needs_both_hands: bool = False
    worse_one_handed: bool = False  # so it is prepared again, for a shooter who has lost a hand


class Prepared(NamedTuple):
    """What `prepare` gives: the rules' `at`, the `pace`, and any `house_rules` that it uses."""

    at: Any  # a NamedTuple of numbers, words, dice and tables, which the rules are given as `at`
    pace: Pace = Pace()
    house_rules: tuple[str, ...] = ()  # those that are not the book's, which this attack leans on


class Clock(NamedTuple):
    """What `clock` gives: its name, the seconds in a tick, and the ticks in a round."""

    about: str
    tick_s: float
    ticks: int = 1  # in a round, at whose end fighters bleed and recover
    first_tick: int = 0


class Measure(NamedTuple):
    """A whole number counted for each trial. It is usually from 0 to `top`, but may be any."""

    name: str
    top: int
    labels: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, *labels: str) -> "Measure":
        return cls(name, len(labels) - 1, labels)


class Quirk(NamedTuple):
    """A rule whose results would surprise a player. A result that it bears on says so."""

    name: str  # a word or two, for the `caveats` column
    says: str  # it follows "In <the game>, ", and has no full stop
    bites: Callable[[Matchup, Any, Any], bool]  # given a match-up, its `at` and the rules
    ours: bool = False  # the doing of whoever wrote the system up, not of its book


class Annex(NamedTuple):
    """Rules that are compiled apart, so that the attacks that do not need them pay nothing.

    They must play any match-up, since one duel may mix both sorts.
    """

    needed: Callable[[Matchup], bool]
    names: Mapping[str, Any]  # that replace the game's own
