"""Makes a System of a game's names."""

import inspect
import logging
import re
from collections.abc import Mapping
from dataclasses import make_dataclass, replace
from difflib import get_close_matches
from functools import partial
from types import FunctionType
from typing import Any

from shootout.catalogue import Spec, checked
from shootout.catalogue.fields import KINDS, LIGHT
from shootout.catalogue.names import as_key
from shootout.compiler.sources import Place
from shootout.dice.rolls import Roll
from shootout.errors import InputError
from shootout.game.hooks import ARGUMENTS, Hooks
from shootout.game.preparing import Clock, Measure
from shootout.game.reading import Reach
from shootout.game.stated import OWNERS, Stated, fill
from shootout.game.states import FighterState, WoundState
from shootout.game.stats import Stats, declared_in, state_fields
from shootout.game.switches import Switches, situation
from shootout.game.system import System

ROUND = Spec("The seconds in a round", float, 0.1, 3600)
RESERVED = "all", "weapon", "armour", "fighter", "target", "shooter"  # they start settings too
MAX_ROLLS = 60
USUAL_TOP = 1000
BEFORE_PLAY = {
    "fill_weapon": "sheet, rules",
    "fill_armour": "sheet, stops, rules",
    "fill_fighter": "sheet, rules",
    "prepare": "matchup, rules",
    "prepare_fighter": "fighter, armour, scene, rules",
    "clock": "rules",
    "coverage": "rules",
    "population": "name",
}
# Any other name is the game's own helper, if one of these calls it.
ALWAYS_OURS = "attack", "turn", "ready", "initiative", "end_of_round", "bleed", "treat", "rest"
ANNEXED = "hooks", "prepare", "prepare_fighter", "measures", "labels", "kinds"


def system_of(name: str, names: Mapping[str, Any], place: str) -> System:
    """`place` is what a message calls the game."""
    functions, declared = functions_of(names, place), declared_in(names)
    played = {each: functions[each] for each in ARGUMENTS if each in functions}
    reach, guns = Reach(played.values()), "prepare" in functions
    state, fields = _state(names.get("State"), declared)
    rules = _rules(names.get("Rules", Switches), declared["Situation"])
    stated = Stated(declared, [*fields], rules, reach)
    measured = {} if "measure" in played else {n: h for n, h in fields.items() if h in (int, bool)}
    repeats = (
        "attacks" in declared["Weapon"] and "attack" in played and not reach.repeats_by("attacks")
    )
    halves = [Reach([played[each]]) for each in ("hits", "wound") if each in played]
    left = min(halves[0].written & halves[1].fields, default="") if halves else ""
    wound = names.get("Wound", WoundState)
    wound = wound if issubclass(wound, WoundState) else type("Wound", (wound, WoundState), {})
    key, title = key_of(name, place), str(names.get("TITLE", name.replace("_", " ").capitalize()))
    round_s = float(checked(ROUND, names.get("ROUND_S", 6), f"{place}: ROUND_S"))
    fills: dict[str, Any] = {
        f"fill_{each}": partial(fill, declared[owner], functions.get(f"fill_{each}"))
        for each, owner in OWNERS.items()
    }
    system = System(
        name=key,
        title=title,
        credit=str(names.get("CREDIT", title)),
        specs={
            each: {n: s.spec for n, s in declared[owner].items()} for each, owner in OWNERS.items()
        },
        rules=rules,
        hooks=Hooks(
            state, wound, _rolls(names, reach, place), tuple(measured), repeats, left, **played
        ),
        **fills,
        prepare=functions.get("prepare", stated.prepare),
        prepare_weapon=stated.prepare_weapon,
        prepare_fighter=functions.get("prepare_fighter", stated.prepare_fighter),
        clock=functions.get("clock", lambda _: Clock(f"{round_s:g} s rounds", round_s)),
        guns=guns,
        situation=tuple(declared["Situation"]),
        measures=names["MEASURES"]
        if "measure" in played
        else tuple(map(_measure, measured.items())),
        key_stats=frozenset(names.get("KEY_STATS", [*declared["Weapon"], *declared["Armour"]])),
        unread=frozenset(names.get("UNREAD", ())),
        scene_rules=names.get("SCENE", {}) if guns else dict.fromkeys(stated.scene),
        kinds=frozenset(names.get("KINDS", LIGHT) if guns else [*KINDS, "vehicle"]),
        labels=names.get("LABELS", {}),
        coverage=functions.get("coverage", lambda _: {}),
        population=functions.get("population", lambda _: None),
        quirks=(*names.get("QUIRKS", ()), *(() if guns else stated.quirks(key))),
        thrown=names.get("THROWN"),
    )
    if not (annex := names.get("ANNEX")):
        return system
    whole = system_of(name, {**names, **annex.names, "ANNEX": None}, place)
    return replace(system, annex=annex._replace(names={n: getattr(whole, n) for n in ANNEXED}))


def key_of(name: str, place: str) -> str:
    key = "_".join(re.findall(r"[a-z\d]+", as_key(name), re.ASCII))
    if key in RESERVED:
        raise InputError(
            f"{place}: {key} already means something else in options. Rename the game."
        )
    return key if key[:1].isalpha() else f"game_{key}".rstrip("_")  # such as 2d20.py


def functions_of(names: Mapping[str, Any], place: str) -> dict[str, Any]:
    """Those that Shootout is to call."""
    every = {name: each for name, each in names.items() if isinstance(each, FunctionType)}
    helpers = Reach(every[name] for name in ALWAYS_OURS if name in every).globals
    wanted = ARGUMENTS | BEFORE_PLAY
    found = {n: every[n] for n in wanted if n in every and (n in ALWAYS_OURS or n not in helpers)}
    if "attack" in found:
        found = {name: each for name, each in found.items() if name not in ("hits", "wound")}
    elif not {"hits", "wound", "prepare"} <= found.keys():
        raise InputError(
            f"{place} has no function attack({wanted['attack']}). Every game needs one."
        )
    if "measure" in found and "MEASURES" not in names:
        raise Place.of(found["measure"].__code__).fault("list what it gives in MEASURES.")
    for name, function in found.items():
        if len(inspect.signature(function).parameters) != len(wanted[name].split(",")):
            raise Place.of(function.__code__).fault(f"write it as {name}({wanted[name]}).")
    _check_uncalled(every, found)
    return found


def _check_uncalled(every: Mapping[str, FunctionType], ours: Mapping[str, Any]) -> None:
    """A function that nothing calls would be ignored, though it may be meant as one of ours."""
    reach, free = Reach(every.values()), [name for name in ARGUMENTS if name not in every]
    for name, function in every.items():
        if function in reach.trees and name not in ours and name not in reach.globals:
            place = Place.of(function.__code__)
            if near := get_close_matches(name, free, 1, 0.8):
                raise place.fault(f"nothing calls {name}. Did you mean {near[0]}?")
            if function.__code__.co_varnames[:1] == ("me",):
                words = f"nothing calls {name}. Shootout calls only these: {', '.join(ARGUMENTS)}."
                logging.getLogger("shootout").warning(place.fault(words))


def _state(
    declaring: type | None, declared: Mapping[str, Stats]
) -> tuple[type[FighterState], dict[str, Any]]:
    """And the types of the game's own fields."""
    if declaring and issubclass(declaring, FighterState):
        return declaring, dict(declaring.__annotations__)
    fields = state_fields(declaring, declared)
    return type("State", (FighterState,), {"__annotations__": fields}), fields


def _rules(declaring: Any, stated: Stats) -> Switches:
    """A class Rules needs no more than its fields. Those of Situation are added to them."""
    own = [] if issubclass(declaring, Switches) else declaring.__annotations__.items()
    fields = [(name, hint, getattr(declaring, name)) for name, hint in own]
    fields += [(name, spec.type, situation(usual, spec)) for name, (spec, usual) in stated.items()]
    base = declaring if issubclass(declaring, Switches) else Switches
    made = make_dataclass("Rules", fields, bases=(base,), frozen=True, eq=False) if fields else base
    return made()  # type: ignore[no-any-return]


def _rolls(names: Mapping[str, Any], reach: Reach, place: str) -> tuple[Roll, ...]:
    named = (*names.get("ROLLS", ()), *reach.globals.values())
    rolls = tuple(dict.fromkeys(each for each in named if isinstance(each, Roll)))
    if len({each.name for each in rolls}) < len(rolls):
        raise InputError(f"{place}: two Rolls have one name. Rename one.")
    if len(rolls) > MAX_ROLLS:
        raise InputError(f"{place} has over {MAX_ROLLS} Rolls. Let one serve twice.")
    return rolls


def _measure(field: tuple[str, Any]) -> Measure:
    name, hint = field
    return Measure.of(name, "no", "yes") if hint is bool else Measure(name, USUAL_TOP)
