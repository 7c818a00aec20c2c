"""From a game's classes and functions to a System."""

import inspect
import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import make_dataclass
from difflib import get_close_matches
from functools import lru_cache, partial
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from shootout.catalogue.fields import KINDS
from shootout.catalogue.stats import EntryType, Stat, Value
from shootout.dice.rolls import FineRoll
from shootout.dice.weighted import table_of
from shootout.engine.pinned import Pinned
from shootout.errors import NotCovered
from shootout.game import machine, turns
from shootout.game.expressions import AT, FIGHT, WEAPON
from shootout.game.instructions import OWN_ROLLS, WIDTH, Program, assembled, word_number
from shootout.game.machine import LATEST, NONE, PLACES, Cell, Condition
from shootout.game.statements import Statements, place_of
from shootout.game.stats import FLAGS, Declared, Stats
from shootout.game.trying import can_hit, has_many_paths
from shootout.options import CARE, SCENE
from shootout.results.tables import key_text
from shootout.systems.sheet import Sheet
from shootout.systems.switches import Switches, situation
from shootout.systems.system import (
    Clock,
    GameParts,
    Matchup,
    Measure,
    Origin,
    Pace,
    Quirk,
    System,
    Translation,
)

ENTRY_TYPES: dict[EntryType, str] = {"weapon": "Weapon", "armour": "Armour", "fighter": "Fighter"}
DEFAULT_WEAPON, DEFAULT_ARMOUR = "default weapon", "default armour"
UNNAMED = DEFAULT_WEAPON, DEFAULT_ARMOUR, "none", "average"
SEVERAL = "Weapon", "attacks"
OFTEN = 6  # throws of such a roll that lie side by side among the dice
USUAL_MOST = 1000
_DICE_TEXTS: dict[float, str] = {}  # by the address of their table


class Function(NamedTuple):
    arguments: str
    given: tuple[Any, ...] = ("fighter",)
    answers: bool = False


FUNCTIONS = {
    "attack": Function("me, foe, weapon, at", ("fighter", "fighter", WEAPON, AT), answers=True),
    "turn": Function("me, fight", ("fighter", FIGHT)),
    "ready": Function("me", answers=True),
    "initiative": Function("me", answers=True),
    "end_of_round": Function("me"),
    "bleed": Function("me"),
    "treat": Function("me, care", ("fighter", CARE[1:])),
    "rest": Function("me, seconds", ("fighter", "number")),
}


class Game(NamedTuple):
    """All that was read from a game's code, as plain data."""

    name: str
    title: str
    credit: str
    round_s: float
    declared: dict[str, Stats]
    program: Program
    repeats: bool  # one action may call for roll after roll


def program_of(declared: Mapping[str, Stats], namespace: Mapping[str, Any]) -> Program:
    own = {name: namespace[name] for name in FUNCTIONS if name in namespace}
    for name, function in own.items():
        wanted = FUNCTIONS[name]
        if len(inspect.signature(function).parameters) != len(wanted.given):
            raise place_of(function).fault(f"write it as {name}({wanted.arguments}).")
    if "ready" in own:  # alone first, since within ours a missing answer would pass for False
        Statements(declared).function("ready", own["ready"], *FUNCTIONS["ready"][1:])
    reader = Statements(declared)
    reader.function("attack", own.pop("attack"), *FUNCTIONS["attack"][1:])
    # A stat that the rules read for themselves is not counted again.
    counted = SEVERAL[1] in declared["Weapon"] and SEVERAL not in reader.program.stats
    for name, function in _with_defaults(own, counted).items():
        reader.function(name, function, *FUNCTIONS[name.removeprefix("lone_")][1:])
    reader.program.counted = counted and "turn" not in own
    _check_uncalled(namespace)
    return reader.program


def _check_uncalled(namespace: Mapping[str, Any]) -> None:
    """A function that nothing calls would be ignored, though it may be meant as one of ours."""
    functions = {k: v for k, v in namespace.items() if isinstance(v, FunctionType)}
    called = {name for each in functions.values() for name in _names_in(each.__code__)}
    free = [name for name in FUNCTIONS if name not in functions]
    for name in sorted(functions.keys() - called - FUNCTIONS.keys()):
        place = place_of(functions[name])
        if near := get_close_matches(name, free, 1, 0.8):
            raise place.fault(f"nothing calls {name}. Did you mean {near[0]}?")
        if functions[name].__code__.co_varnames[:1] == ("me",):
            words = f"nothing calls {name}. Shootout calls only these: {', '.join(FUNCTIONS)}."
            logging.getLogger("shootout").warning(place.fault(words))


def _names_in(code: CodeType) -> Iterator[str]:
    """With those in its lambdas and generators."""
    yield from code.co_names
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _names_in(each)


def _with_defaults(own: Mapping[str, FunctionType], counted: bool) -> dict[str, Any]:
    """These are read as the game's own functions are."""

    def one_attack(me: Any, fight: Any) -> None:
        fight.attack(fight.foe)

    def each_attack(me: Any, fight: Any) -> None:
        for _ in range(fight.weapon.attacks):
            fight.attack(fight.foe)

    def unless_stunned(me: Any) -> bool:
        stunned, me.stunned = me.stunned, False
        return not stunned

    def nothing(me: Any) -> None:
        pass

    turn = own.get("turn", each_attack if counted else one_attack)
    free = own.get("ready", unless_stunned)
    end_of_round = own.get("end_of_round", nothing)

    def ready(me: Any) -> Any:
        return not me.down and not me.dead and free(me) and not me.down and not me.dead

    def lone_turn(me: Any, fight: Any) -> None:
        if ready(me):
            turn(me, fight)
        end_of_round(me)

    return {**own, "turn": turn, "ready": ready, "lone_turn": lone_turn}


@lru_cache(maxsize=256)
def _dice(text: str) -> Pinned:
    table = Pinned(table_of(text), text)
    _DICE_TEXTS[int(table)] = text
    return table


class _Rules:
    def __init__(self, game: Game) -> None:
        self.game, program = game, game.program
        self._dice = [_dice(each) if isinstance(each, str) else each for each in program.constants]
        code = Pinned(np.array(assembled(program), np.int64))
        constants = Pinned(np.array(self._dice, np.float64), repr(program.constants))
        PLACES[int(code)] = [each.place for each in program.instructions]
        starts = {name: WIDTH * start for name, start in program.entries.items()}
        self._common = code, constants, LATEST, *(starts.get(f, NONE) for f in Cell._fields[3:-3])
        times = [OFTEN if number in program.often else 1 for number in range(OWN_ROLLS)]
        self.rolls = tuple(
            FineRoll(f"roll {n + 1}", times=times[n], lasting=n in program.lasting)
            for n in range(OWN_ROLLS)
        )

    def fill(self, sheet: Sheet[Any], *_: object) -> None:
        stats = self.game.declared[ENTRY_TYPES[sheet.entry.entry_type]]
        bare = sheet.entry.name == "none" and sheet.entry.entry_type == "armour"
        for name, each in stats.items():
            if (value := _zero(each) if bare else each.default) is not None:
                sheet.offer(name, Stat(value, "published"))

    def translate(self, m: Matchup, rules: Any) -> Translation:
        def number(owner: str, name: str, fighter: Any = None, armour: Any = ()) -> float:
            if owner == "Scene":
                spec, value = SCENE[name].spec, getattr(m.scene, name)
                return word_number(value or "any") if spec.type is str else value or 0
            declared = self.game.declared[owner][name]
            if owner == "Armour":
                value = _layered(declared, [layer[name] for layer in armour])
            else:
                value = {"Weapon": m.weapon, "Fighter": fighter}.get(owner, vars(rules))[name]
            if declared.spec.is_dice:
                return _dice(value)
            return word_number(value) if isinstance(value, str) else value

        program, sides = self.game.program, ((m.shooter, m.shooter_armour), (m.target, m.armour))
        traits = (tuple(number(*each, *side) for each in program.traits) for side in sides)
        cell = Cell(*self._common, tuple(number(*each) for each in program.stats), *traits)  # type: ignore[call-arg, arg-type]
        if not m.scene.rolls_to_hit and not can_hit(cell, self.rolls):
            raise NotCovered("its attack next to never hits, so there is no hit to take as given")
        several = self.game.repeats or (program.counted and m.weapon["attacks"] != 1)
        repeats = several or program.loops or m.in_duel or not m.scene.rolls_to_hit
        return Translation(cell, Pace(reload=0, repeats=repeats or has_many_paths(cell)))

    def tell(self, at: int, value: float, dice: float, times: float) -> str:
        """A line for `explain`."""
        if at < 0:
            return "That is undone, since the hit is given."
        _, _, _, _, field, place, about = self.game.program.instructions[at]
        if dice:
            thrown = f"{_DICE_TEXTS[dice]}{f', {times:g} times' * (times != 1)}"
            return f"line {place.line}: ROLL {thrown}: {value:g}"
        kinds = [bool] * len(FLAGS) + [d.spec.type for d in self.game.declared["State"].values()]
        ours = place.file == place_of(program_of).file
        return f"{'' if ours else f'line {place.line}: '}{about} = {key_text(kinds[field](value))}"  # type: ignore[index]


def _zero(declared: Declared) -> Value:
    spec = declared.spec
    if spec.type is not str:
        return spec.type(0)
    usual = spec.words and "none" not in spec.words
    return "0" if spec.is_dice else (declared.default or spec.words[0]) if usual else "none"


def _layered(declared: Declared, values: Sequence[Any]) -> Any:
    """Layers add their numbers and dice. Of words, the first layer's counts."""
    if len(values) < 2 or (declared.spec.type is str and not declared.spec.is_dice):
        return values[0] if values else _zero(declared)
    if declared.spec.is_dice:
        return "+".join(f"({each})" for each in values)
    return any(values) if declared.spec.type is bool else sum(values)


def _quirks(game: Game) -> Iterator[Quirk]:
    def unstated(entry_type: EntryType, m: Matchup, *_: object) -> bool:
        entries = (each.entry for each in (m.weapon, *m.armour, m.target, m.shooter))
        named = (e for e in entries if e.entry_type == entry_type and e.name not in UNNAMED)
        stats = game.declared[ENTRY_TYPES[entry_type]]
        felt = {name for name, each in stats.items() if each.default not in (None, _zero(each))}
        return any(felt - each.given(game.name).keys() for each in named)

    for entry_type in ENTRY_TYPES:
        says = f"a stat that {'an' if entry_type == 'armour' else 'a'} {entry_type} leaves out "
        says += "is the game's default, and not zero"
        yield Quirk(f"default {entry_type}", says, partial(unstated, entry_type))
    if "harmed" not in game.program.written:
        yield Quirk("no harm", "no rule sets harmed, so a lesser wound counts as none", _always)
    if not game.program.written & {"down", "dead"}:
        yield Quirk("no end", "no rule sets down or dead, so nobody ever drops", _always)
    elif "dead" not in game.program.written:
        yield Quirk("no death", "no rule sets dead, so nobody dies", _always)


def _always(*_: object) -> bool:
    return True


def _measure(name: str, field: Declared) -> Measure:
    is_flag = field.spec.type is bool
    return Measure.of(name, "no", "yes") if is_flag else Measure(name, USUAL_MOST)


def system_of(game: Game, origin: Origin) -> System:
    rules, declared, program = _Rules(game), game.declared, game.program
    switches = [
        (name, spec.type, situation(default, spec))
        for name, (spec, default) in declared["Situation"].items()
    ]
    clock, starts = Clock(f"{game.round_s:g} s rounds", game.round_s), program.entries
    return System(
        name=game.name,
        title=game.title,
        credit=game.credit,
        specs={
            entry_type: {name: each.spec for name, each in declared[owner].items()}
            for entry_type, owner in ENTRY_TYPES.items()
        },
        fill_weapon=rules.fill,
        fill_armour=rules.fill,
        fill_fighter=rules.fill,
        translate=rules.translate,
        clock=lambda _: clock,
        rolls=rules.rolls,
        condition=Condition,
        wound=machine.Wound,
        hooks=machine.HOOKS,
        rules=make_dataclass("Situation", switches, bases=(Switches,), frozen=True, eq=False)(),
        measures=tuple(_measure(name, each) for name, each in declared["State"].items()),
        key_stats=frozenset([*declared["Weapon"], *declared["Armour"]]),
        scene_rules={name: None for owner, name in program.stats if owner == "Scene"},
        kinds=frozenset([*KINDS, "vehicle"]),
        quirks=tuple(_quirks(game)),
        origin=origin,
        game=GameParts(
            turns.SWAPS, rules.tell, partial(system_of, game, origin), "treat" in starts
        ),
    )
