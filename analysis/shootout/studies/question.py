"""A question: the options, checked and resolved against the catalogue."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, NamedTuple

from shootout.catalogue import Catalogue, Entry, Weapon, checked
from shootout.combat.aftermath import MAX_TIMES
from shootout.combat.attack import MAX_SALVO
from shootout.combat.translating import Translator
from shootout.errors import InputError, unknown
from shootout.game.system import System
from shootout.options import OPTIONS, ROLES, SCENE, WHO, Option
from shootout.registry import STUDIES
from shootout.spelling import how_to_simulate, option_text
from shootout.studies.arguments import several, stated
from shootout.studies.case import Case
from shootout.studies.games import all_games, check_weapons, own_defaults, situation_options
from shootout.studies.night_file import read_nights
from shootout.studies.play import check_limits, spelt
from shootout.studies.registry import Axes, StudySpec, Values, study_named
from shootout.studies.rulesets import systems_for
from shootout.studies.selection import chosen, entries_in, layered, refuse_own
from shootout.studies.sides import all_armed, first_listed, own_gear, read_side, sizes
from shootout.studies.sources import catalogue_for

MAX_CELLS = 250_000
CARTRIDGES = "9mm Parabellum", ".44 Magnum", "5.56x45mm NATO", "7.62x39mm"


class Run(NamedTuple):
    """How cases are to be played. With `exact` None, they are solved where that is cheap."""

    exact: bool | None
    trials: int
    characters: int
    seed: int
    threads: int | None
    progress: bool
    training: int | None = None


@dataclass(frozen=True)
class Question:
    study: StudySpec
    catalogue: Catalogue
    systems: list[System]
    axes: Axes  # who and what, the parts of the scene that are stated, and the study's own options
    stats: str
    run: Run
    given: Values  # the options as they were stated
    gear: tuple[Entry, ...] = ()  # more entries that it rests on, such as its fighters' own gear

    @property
    def options(self) -> dict[str, Option]:
        return OPTIONS | self.study.own | situation_options(self.systems)

    def cases(self) -> list[Case]:
        """Every combination of the axes' values. The systems of one match-up lie together."""
        size = len(self.systems) * prod(map(len, self.axes.values()))
        if size > MAX_CELLS:
            raise InputError(
                f"{size:,} cells is past the limit of {MAX_CELLS:,}. Run it as a sweep."
            )
        translators = self.translators()
        return [Case(self.study, each, values) for values in self._values() for each in translators]

    def translators(self) -> list[Translator]:
        """All who ask share them, so that each entry's stats are worked out once."""
        return self._translators

    @cached_property
    def _translators(self) -> list[Translator]:
        return [Translator(system, self.stats, self.catalogue.weapon) for system in self.systems]

    def _values(self) -> Iterator[Values]:
        return (dict(zip(self.axes, each, strict=True)) for each in product(*self.axes.values()))


def ask(options: Values, study: object = "compare", warn: bool = True, **defaults: Any) -> Question:
    """`defaults` stand in for the study's own. `warn` tells of settings that are outranked."""
    spec, given = study_named(study), stated(options)
    systems = systems_for(given.get("system", defaults.get("system")), given.get("rule"))
    known = spec.options | (situation := situation_options(systems))
    for name in (name for name in given if name not in known):
        if name in OPTIONS:
            studies = " or ".join(each for each in STUDIES if name in study_named(each).own)
            raise InputError(f"{option_text(name)} is for the study {studies}. Drop it.")
        raise unknown("option", name, known)
    every = {"trials": 1_000_000, **spec.defaults, **defaults, **given}
    run = Run(*(read_one(OPTIONS[name], every.get(name)) for name in Run._fields))
    if run.exact and "exact" in spec.refuses:
        raise InputError(
            f"Each {spec.name} can go too many ways to solve exactly. "
            f"{how_to_simulate()} to simulate it."
        )
    stats = read_one(OPTIONS["stats"], every.get("stats"))
    catalogue = catalogue_for(every | {"stats": stats}, systems, warn)
    every = usual_options(spec, systems, catalogue, given, **defaults) | given
    names = [*ROLES, *(n for n in (*SCENE, *situation) if n in every), *spec.own]
    picked = _picked(spec, given, defaults)
    axes = {
        n: read_values(known[n], every.get(n, known[n].default), catalogue, picked) for n in names
    }
    if "target_weapon" in spec.own and "weapon" not in picked and all_armed(axes):
        axes["weapon"] = axes["weapon"][:1]  # or the same duel is played once for each
    if "night" not in axes:
        may_be_own = spec.is_passive and all_games(systems)
        refuse_own([*(() if may_be_own else axes["weapon"]), *axes["armour"]])
    acting = axes["shooter"] if spec.is_passive else axes.values()
    check_weapons(entries_in(acting), systems, catalogue)
    check_limits(axes, systems, (each.name for each in entries_in(axes.values())))
    return Question(spec, catalogue, systems, {**axes, **spec.implied(axes)}, stats, run, given)


def _seconds_to_score(system: System) -> float:
    """A game that is won on points must have the time to play its rounds."""
    clock = system.clock(system.rules)
    return float(system.hooks.rounds * clock.ticks * clock.tick_s)


def usual_options(
    spec: StudySpec, systems: list[System], catalogue: Catalogue, given: Values, **defaults: Any
) -> dict[str, Any]:
    """Who and what a question is about, unless it says. Who brings weapons means to try them."""
    brought = any(entry_type == "weapon" for entry_type, _ in catalogue.mine)
    gear = {"weapon": "mine" if brought else CARTRIDGES, "armour": ("none", "kevlar vest")}
    usual = {**{option.name: option.default for option in WHO}, **gear, **spec.defaults, **defaults}
    if "max_seconds" in spec.own and (longest := max(map(_seconds_to_score, systems), default=0)):
        limit: Any = OPTIONS["max_seconds"]
        usual["max_seconds"] = min(max(longest, limit.default), limit.spec.most)
    if all_games(systems):
        if brought and "weapon" not in (*given, *defaults) and "target_weapon" in spec.own:
            usual["target_weapon"] = None  # they all get one opponent, or each would be even
        usual = own_defaults(usual, systems, catalogue)
    # An analysis that compares gear hands out all of it.
    if _picked(spec, {}, defaults):
        return usual
    if "target_weapon" in spec.own:
        usual |= own_gear(given, catalogue, given)
    elif spec.is_passive and all_games(systems) and "shooter" in given:
        shooters = chosen(catalogue, "fighter", given["shooter"])
        if any(first_listed(each, catalogue) for each in shooters):
            usual["weapon"] = "own"
    return usual


def _picked(spec: StudySpec, given: Values, defaults: Values) -> set[str]:
    """The options that the user gave, and the gear that an analysis chose to compare."""
    gear = (name for name in ("weapon", "armour") if name in defaults)
    return {*given, *(name for name in gear if defaults[name] != spec.defaults.get(name))}


def _salvo(weapons: list[Weapon]) -> tuple[Weapon, ...]:
    if len(weapons) > MAX_SALVO:
        raise InputError(f"then has {len(weapons)} weapons, and the limit is {MAX_SALVO}.")
    refuse_own(weapons)
    return tuple(weapons)


def read_one(option: Option, given: object) -> Any:
    return option.default if given is None else checked(option.spec, given, option.name)


def read_values(
    option: Option, given: object, catalogue: Catalogue, picked: Container[str] = OPTIONS
) -> list[Any]:
    """What was given for an option, as the values of an axis. The members of a side have their
    own gear, unless the options that arm them are `picked`."""
    if given is None:
        return [None]
    match option.form:
        case "weapon" | "fighter":
            return chosen(catalogue, option.form, given)
        case "weapons":
            named = (chosen(catalogue, "weapon", each) for each in several(given, option.name))
            return [_salvo([weapon for each in named for weapon in each])]
        case "armour":
            return layered(catalogue, given)
        case "side":
            return [read_side(given, option.name, catalogue, picked)]
        case "night":
            return read_nights(given, catalogue)
        case "choices":
            return [tuple(sorted(map(spelt, several(given, option.name))))]
        case "sides":
            values: list[Any] = ["{}v{}".format(*sizes(each)) for each in several(given, "sides")]
        case _:
            unsaid = (None, "any") if option.default is None else ()
            values = [
                None if each in unsaid else checked(option.spec, each, option.name)
                for each in several(given, option.name)
            ]
    values = list(dict.fromkeys(values))
    if option.form != "times":
        return values
    if len(values) > MAX_TIMES:
        raise InputError(f"{option.name} has {len(values)} times, and the limit is {MAX_TIMES}.")
    return [tuple(sorted(values))]
