"""Makes a System of a game's names."""

import inspect
import logging
import re
from collections.abc import Iterable, Mapping
from dataclasses import make_dataclass, replace
from difflib import get_close_matches
from functools import partial
from types import FunctionType
from typing import Any

from shootout.catalogue import Spec, checked
from shootout.catalogue.fields import KINDS, LIGHT
from shootout.catalogue.names import as_key
from shootout.compiler.sources import Place
from shootout.compiler.values import fixed, parts
from shootout.dice.rolls import Roll
from shootout.errors import InputError
from shootout.game.guarding import guarded
from shootout.game.hooks import ARGUMENTS, Hooks
from shootout.game.preparing import Clock, Measure
from shootout.game.reading import Reach
from shootout.game.state_class import State
from shootout.game.stated import OWNERS, Stated, fill
from shootout.game.states import WoundState
from shootout.game.stats import Misdeclared, Stats, declared_in, switch_fields
from shootout.game.switches import Switches, stated_switch
from shootout.game.system import System

ROUND = Spec("The seconds in a round", float, 0.1, 3600)
ROUNDS = Spec("The rounds that a fight lasts", int, 1, 10_000)
INITIATIVE = Spec("When initiative is found", str, words=("each round", "once"))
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
    functions |= {n: guarded(n, each) for n, each in functions.items() if n in BEFORE_PLAY}
    # In a game that has no `prepare`, such names as KINDS and Wound are the designer's own.
    told = names if guns else {}
    state = State.of(names, declared, reach)
    fields = state.measured
    rules = _rules(names.get("Rules"), declared["Situation"])
    stated = Stated(declared, state.names, rules, reach, state.stats)
    measures = _measures(names["MEASURES"] if "measure" in played else None, fields)
    has_attacks = "attack" in played and "attacks" in declared["Weapon"]
    repeats = has_attacks and not reach.repeats_by("attacks")
    halves = [Reach([played[each]]) for each in ("hits", "wound") if each in played]
    left = min(halves[0].written_to_others() & halves[1].fields, default="") if halves else ""
    wound = told.get("Wound", WoundState)
    wound = wound if issubclass(wound, WoundState) else type("Wound", (wound, WoundState), {})
    rolls, measured = _rolls(told, reach, place), tuple(each.name for each in measures)
    key, title = key_of(name, place), str(names.get("TITLE", name.replace("_", " ").capitalize()))
    round_s = float(_constant("ROUND_S", ROUND, names.get("ROUND_S", 6)))
    quirks = (q._replace(bites=guarded("bites", q.bites)) for q in told.get("QUIRKS", ()))
    course = _course(names, played, reach)
    scene = told.get("SCENE", ()) if guns else [*stated.scene, *["range_m"] * course["has_place"]]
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
            state.record,
            wound,
            rolls,
            measured,
            repeats,
            left,
            seen=tuple(told.get("SEEN", state.seen)),
            choices=(*reach.choices(), *(() if reach.trees else names.get("CHOICES", ()))),
            needs_foe="turn" not in played or reach.needs_foe,
            **course,
            **state.hooks(is_tallied="measure" not in played),
            **played,
        ),
        **fills,
        prepare=functions.get("prepare", stated.prepare),
        prepare_weapon=stated.prepare_weapon,
        prepare_fighter=functions.get("prepare_fighter", stated.prepare_fighter),
        clock=functions.get("clock", lambda _: Clock(f"{round_s:g} s rounds", round_s)),
        guns=guns,
        situation=tuple(declared["Situation"]),
        measures=measures,
        key_stats=frozenset(told.get("KEY_STATS", [*declared["Weapon"], *declared["Armour"]])),
        unread=frozenset(told.get("UNREAD", ())),
        scene_rules=scene if isinstance(scene, Mapping) else dict.fromkeys(scene),
        kinds=frozenset(told.get("KINDS", LIGHT) if guns else [*KINDS, "vehicle"]),
        labels=told.get("LABELS", {}),
        coverage=functions.get("coverage", lambda _: {}),
        population=functions.get("population", lambda _: None),
        quirks=tuple(quirks if guns else stated.quirks(key)),
        thrown=told.get("THROWN"),
        tactics=tuple(map(tuple, told.get("TACTICS", ()))),
    )
    if not (annex := told.get("ANNEX")):
        return system
    whole = system_of(name, {**names, **annex.names, "ANNEX": None}, place)
    return replace(system, annex=annex._replace(names={n: getattr(whole, n) for n in ANNEXED}))


def _constant(name: str, spec: Spec, given: object) -> Any:
    try:
        return checked(spec, given, name)
    except InputError as error:
        raise Misdeclared("", name, str(error)) from None


def _course(names: Mapping[str, Any], played: Mapping[str, Any], reach: Reach) -> Any:
    """The fields of Hooks that say how a fight goes. A name that the rules use is their own."""

    def stated(name: str, spec: Spec, usual: object) -> Any:
        given = names.get(name, usual)
        is_ours = name not in reach.globals or (name == "ROUNDS" and "points" in played)
        return _constant(name, spec, given) if is_ours and given else usual

    if "points" in played and "ROUNDS" not in names:
        raise Place.of(played["points"].__code__).fault("say when it counts, as in ROUNDS = 5.")
    moves = bool(reach.fields & {"approach", "withdraw"})
    if moves and "range_m" in reach.of_at and (read := reach.place_of("range_m")):
        raise read.fault("at.range_m never changes, and fighters move. Use fight.distance.")
    return {
        "keeps_order": stated("INITIATIVE", INITIATIVE, "") == "once",
        "rounds": stated("ROUNDS", ROUNDS, 0) * ("points" in played),
        "nests": "fight" in reach.fields and "attack" in reach.fields,
        "moves": moves,
        "has_place": moves or bool(reach.fields & {"distance", "adjacent", "within"}),
        "sees_weapon": bool(reach.fields & {"weapon", "weapons"}),
        "reads_weapons": "weapons" in reach.fields,
    }


def key_of(name: str, place: str) -> str:
    key = "_".join(re.findall(r"[a-z\d]+", name.casefold(), re.ASCII))
    if as_key(key) in RESERVED:
        raise InputError(f"{place}: {key} means something else in options. Rename the game.")
    return key if key[:1].isalpha() else f"game_{key}".rstrip("_")  # such as 2d20.py


def functions_of(names: Mapping[str, Any], place: str) -> dict[str, Any]:
    """Those that Shootout is to call."""
    every = {name: each for name, each in names.items() if isinstance(each, FunctionType)}
    reach = Reach(every[name] for name in ALWAYS_OURS if name in every)
    helpers = reach.globals
    if "attack" in every and "attack" in helpers and (called := reach.place_of("attack")):
        # Its hits would go uncounted.
        raise called.fault("attack with fight.attack(foe) in a turn, or else foe.fight.attack(me).")
    wanted = ARGUMENTS | BEFORE_PLAY
    found = {n: every[n] for n in wanted if n in every and (n in ALWAYS_OURS or n not in helpers)}
    if "attack" in found:
        found = {name: each for name, each in found.items() if name not in ("hits", "wound")}
    elif "hits" not in found or "wound" not in found:
        usage = f"attack({wanted['attack']})"
        raise InputError(f"{place} has no function {usage}. A game needs one, or hits and wound.")
    elif "prepare" not in found:
        raise Place.of(found["hits"].__code__).fault("hits and wound need a function prepare.")
    if "measure" in found and "MEASURES" not in names:
        raise Place.of(found["measure"].__code__).fault("list what it gives in MEASURES.")
    for name, function in found.items():
        parameters, needed = (
            [*inspect.signature(function).parameters.values()],
            wanted[name].count(",") + 1,
        )
        extras = [
            each
            for each in parameters[needed:]
            if name == "attack" and each.default is not each.empty
        ]
        if len(parameters) - len(extras) != needed:
            more = " Give any further argument a default." * (name == "attack")
            raise Place.of(function.__code__).fault(f"write it as {name}({wanted[name]}).{more}")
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


def _rules(declaring: Any, stated: Stats) -> Switches:
    """A class Rules needs no more than its fields. Those of Situation are added to them."""
    base, fields = Switches, []
    if isinstance(declaring, type) and issubclass(declaring, Switches):
        base = declaring
    elif isinstance(declaring, type):
        fields = [*switch_fields(declaring)]
    fields += [(n, spec.type, stated_switch(usual, spec)) for n, (spec, usual) in stated.items()]
    made = make_dataclass("Rules", fields, bases=(base,), frozen=True, eq=False) if fields else base
    return made()  # type: ignore[no-any-return]


def _rolls(names: Mapping[str, Any], reach: Reach, place: str) -> tuple[Roll, ...]:
    named = parts(fixed([names.get("ROLLS"), *reach.globals.values()]))
    rolls = tuple(dict.fromkeys(each for each in named if isinstance(each, Roll)))
    if len({each.name for each in rolls}) < len(rolls):
        raise InputError(f"{place}: two Rolls have one name. Rename one.")
    if len(rolls) > MAX_ROLLS:
        raise InputError(f"{place} has over {MAX_ROLLS} Rolls. Let one serve twice.")
    return rolls


def _measures(given: Iterable[Measure] | None, fields: Mapping[str, Any]) -> tuple[Measure, ...]:
    """Those that the game gives, or else its state's fields."""
    usual = (
        Measure.of(name, "no", "yes") if hint is bool else Measure(name, USUAL_TOP)
        for name, hint in fields.items()
        if hint in (int, bool)
    )
    return tuple(usual if given is None else given)
