"""Reads the expressions of a game's rules into instructions."""

import ast
import math
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from shootout.catalogue import Spec
from shootout.dice.exact import odds
from shootout.dice.notation import parse
from shootout.errors import InputError, unknown
from shootout.game import instructions as do
from shootout.game import roll
from shootout.game.instructions import Kind, Label, Register, Writer, word_number
from shootout.game.machine import NO_ENTRY
from shootout.game.stats import FLAGS, MOST_STATS, Stats
from shootout.options import SCENE

ARITHMETIC = {
    ast.Add: do.ADD,
    ast.Sub: do.SUBTRACT,
    ast.Mult: do.MULTIPLY,
    ast.Div: do.DIVIDE,
    ast.FloorDiv: do.FLOOR_DIVIDE,
    ast.Mod: do.REMAINDER,
    ast.Pow: do.POWER,
}
# These say how the attack is resolved, and are the engine's to read.
SCENE_FIELDS = [name for name in SCENE if name not in ("given_hit", "hit_chance")]
FIGHT_FIELDS = "attack", "foe", "foes", "allies", "weapon", "at"
CALLS = "roll, min, max, sum, any, all, len, abs, int, round, bool, floor, ceil and your own"


class Part(NamedTuple):
    """One of the things that the engine hands to the rules, such as `weapon` or `fight.foes`."""

    name: str


WEAPON, AT, FIGHT = Part("weapon"), Part("at"), Part("fight")
FOES, ALLIES, ATTACK = Part("fight.foes"), Part("fight.allies"), Part("fight.attack")

# A Register if it is known only in play. Otherwise a Part, a tuple of values, or a Python object.
Value = Any


def kind_of(spec: Spec) -> Kind:
    return "dice" if spec.is_dice else "word" if spec.type is str else "number"


class Expressions(Writer):
    def __init__(self, declared: Mapping[str, Stats]) -> None:
        super().__init__()
        self.declared, self.fields = declared, [*FLAGS, *declared["State"]]
        self.choices: dict[Register, tuple[str, ...]] = {}  # of a stat that is one of some words
        self.reading, self.looping = "", 0  # which function, and within how many while loops

    def named(self, name: str) -> Value:
        raise NotImplementedError

    def called(self, function: Any, given: list[Value], by_name: dict[str, Value]) -> Value:
        raise NotImplementedError

    def each(self, node: ast.expr, body: Callable[[Value, Label], None], end: Label) -> None:
        """Writes `body` for each item, giving it the label of the next."""
        raise NotImplementedError

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self.named(name)
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return tuple(map(self.value, items))
            case ast.Dict(keys, items) if None not in keys:
                return {self.value(k): self.value(v) for k, v in zip(keys, items, strict=True) if k}
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name)
            case ast.Subscript():
                return self._entry(node)
            case ast.BinOp(left, sign, right) if type(sign) in ARITHMETIC:
                return self.worked(ARITHMETIC[type(sign)], self.value(left), self.value(right))
            case ast.UnaryOp(ast.Not(), inner):
                return self.worked(do.EQUAL, self.truth(self.value(inner)), 0)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, inner):
                value, factor = self.value(inner), -1 if isinstance(sign, ast.USub) else 1
                known = type(value) in (int, float)
                return factor * value if known else self.worked(do.MULTIPLY, value, factor)
            case ast.BoolOp(sign, parts):
                return self._either(isinstance(sign, ast.Or), parts)
            case ast.Compare(left, signs, rights):
                return self._compared(self.value(left), signs, rights)
            case ast.IfExp(test, yes, no):
                other, end = Label(), Label()
                self.unless(self.value(test), other)
                result = self.copied(self.value(yes))
                self.write(do.JUMP, d=end)
                self.mark(other)
                self.copied(self.value(no), result)
                self.mark(end)
                return result
            case ast.Call():
                return self._call(node)
        raise self.beyond(node)

    def beyond(self, node: ast.AST) -> InputError:
        return self.place.fault(
            f"rules cannot use `{ast.unparse(node).splitlines()[0]}`. They may use numbers, words, "
            "dice, tables, if, for, while and functions of their own."
        )

    def held(self, value: Value, kind: Kind | None = None) -> Register:
        """In a register. Text is dice if it reads as dice, and otherwise a word."""
        if isinstance(value, str):
            dice = self._is_dice(value, insist=kind == "dice") and kind != "word"
            constant = value if dice else word_number(value)
            value = self._constant(constant, "dice" if dice else "word")
        elif value is None:
            value = self._constant(do.NOBODY, "fighter")
        elif isinstance(value, int | float):
            value = self._constant(float(value), "number")
        elif not isinstance(value, Register):
            what = value.name if isinstance(value, Part) else f"a {type(value).__name__}"
            raise self.place.fault(f"{what} is used as if it were a number.")
        if kind and value.kind != kind:
            mend = " Roll them first, with roll(...)." * (value.kind == "dice")
            found, wanted = (each if each == "dice" else f"a {each}" for each in (value.kind, kind))
            raise self.place.fault(f"this needs {wanted}, and has {found}.{mend}")
        return value  # type: ignore[no-any-return]

    def _is_dice(self, text: str, insist: bool) -> bool:
        try:
            odds(parse(text))
        except InputError as error:
            if insist:
                raise self.place.fault(str(error)) from None
            return False
        return True

    def _constant(self, constant: float | str, kind: Kind) -> Register:
        return self.made(do.CONSTANT, kind, d=_place_in(self.program.constants, constant))

    def made(self, operation: int, kind: Kind, *given: Register, **rest: Any) -> Register:
        self.write(operation, result := self.register(kind), *given, **rest)
        return result

    def worked(self, operation: int, *values: Value) -> Register:
        return self.made(operation, "number", *(self.held(each, "number") for each in values))

    def copied(self, value: Value, into: Value = None) -> Value:
        """In new registers, or in those of `into`, which must be of the same kind."""
        if type(value) is tuple or type(into) is tuple:
            places = (None,) * len(value) if into is None else into
            if type(value) is not type(places) or len(value) != len(places):
                raise self.place.fault("this gives another number of values than before.")
            return tuple(map(self.copied, value, places))
        source = self.held(value, into and into.kind)
        self.write(do.COPY, into := into or self.register(source.kind), source)
        return into

    def truth(self, value: Value) -> Register:
        if isinstance(value, Register) and value.kind == "fighter":
            return value._replace(kind="number")
        return self.held(value or 0, "number")

    def unless(self, value: Value, label: Label) -> None:
        if not isinstance(value, int):
            self.write(do.UNLESS, None, self.truth(value), d=label)
        elif not value:
            self.write(do.JUMP, d=label)

    def attribute(self, owner: Value, name: str) -> Value:
        if owner is FIGHT:
            if name not in FIGHT_FIELDS:
                raise self.place.fault(str(unknown("part of the fight", name, FIGHT_FIELDS)))
            if name == "foe":
                return self.made(do.USUAL, "fighter")
            parts = ATTACK, FOES, ALLIES, WEAPON, AT
            return next(each for each in parts if each.name.removeprefix("fight.") == name)
        if owner is WEAPON:
            return self._stat(do.STAT, self.program.stats, ("Weapon",), name)
        if owner is AT:
            return self._stat(do.STAT, self.program.stats, ("Situation", "Scene"), name)
        if isinstance(owner, Register):
            fighter = self.held(owner, "fighter")
            if name in self.fields:
                return self.made(do.GET, "number", fighter, d=self.fields.index(name))
            return self._stat(do.TRAIT, self.program.traits, ("Fighter", "Armour"), name, fighter)
        if isinstance(owner, ModuleType) and hasattr(owner, name):
            return getattr(owner, name)
        raise self.place.fault(f"only a fighter, the weapon, at and fight have parts, as .{name}.")

    def _stat(
        self, operation: int, read: list[Any], owners: Sequence[str], name: str, *of: Register
    ) -> Register:
        scene = {each: SCENE[each] for each in SCENE_FIELDS}
        known = {k: (o, v.spec) for o in owners for k, v in self.declared.get(o, scene).items()}
        if name not in known:
            names = [*known, *(self.fields if of else ())]
            classes = "Fighter, Armour or State" if of else owners[0]
            guess = f"{unknown('stat', name, names)} " if names else f"Unknown stat {name!r}. "
            raise self.place.fault(f"{guess}A new one is declared in the class {classes}.")
        owner, spec = known[name]
        if (place := _place_in(read, (owner, name))) >= MOST_STATS:
            raise self.place.fault(f"the limit is {MOST_STATS} stats.")
        result = self.made(operation, kind_of(spec), *of, d=place)
        self.choices[result] = spec.words
        return result

    def _either(self, is_or: bool, parts: list[ast.expr]) -> Register:
        end, result = Label(), self.register()
        for part in parts:
            self.copied(self.truth(self.value(part)), result)
            if part is not parts[-1]:
                self.unless(self.worked(do.EQUAL, result, 0) if is_or else result, end)
        self.mark(end)
        return result

    def _compared(self, left: Value, signs: list[ast.cmpop], rights: list[ast.expr]) -> Value:
        if len(signs) == 1:
            return self._test(left, signs[0], self.value(rights[0]))
        end, result = Label(), self.register()
        for sign, right in zip(signs, map(self.value, rights), strict=True):
            self.unless(self.copied(self._test(left, sign, right), result), end)
            left = right
        self.mark(end)
        return result

    def _test(self, left: Value, sign: ast.cmpop, right: Value) -> Register:
        if isinstance(sign, ast.In | ast.NotIn):
            if type(right) not in (tuple, list, set, frozenset, dict, range):
                raise self.place.fault("`in` needs a table, such as (1, 2, 3).")
            tests = (self._equal(do.EQUAL, left, each) for each in right)
            found = reduce(lambda a, b: self.worked(do.MOST, a, b), tests, self.held(0))
            return found if isinstance(sign, ast.In) else self.worked(do.EQUAL, found, 0)
        if isinstance(sign, ast.Eq | ast.Is | ast.NotEq | ast.IsNot):
            same = isinstance(sign, ast.Eq | ast.Is)
            return self._equal(do.EQUAL if same else do.UNEQUAL, left, right)
        operation = do.LESS if isinstance(sign, ast.Lt | ast.Gt) else do.NO_MORE
        rising = isinstance(sign, ast.Lt | ast.LtE)
        return self.worked(operation, *((left, right) if rising else (right, left)))

    def _equal(self, operation: int, left: Value, right: Value) -> Register:
        left, right = (left, right) if isinstance(left, Register) else (right, left)
        first = self.held(left)
        if isinstance(right, str) and (words := self.choices.get(first)) and right not in words:
            raise self.place.fault(str(unknown("word", right, words)))
        second = self.held(right, "fighter" if right is None else first.kind)
        return self.made(operation, "number", first, second)

    def _entry(self, node: ast.Subscript) -> Value:
        keys, inner = list[Value](), node
        while isinstance(inner, ast.Subscript):
            keys, inner = [inner.slice, *keys], inner.value  # type: ignore[assignment]
        table, end, result = self.value(inner), Label(), None

        def look_up(table: Value, keys: list[Value]) -> None:
            nonlocal result
            if not keys:
                result = self.copied(tuple(table) if type(table) is list else table, result)
                self.write(do.JUMP, d=end)
                return
            if type(table) not in (tuple, list, dict) or not table:
                raise self.place.fault(f"{ast.unparse(inner)} is no table with so many levels.")
            entries = dict(table if isinstance(table, dict) else enumerate(table))
            if not isinstance(table, dict) and type(keys[0]) is int and keys[0] < 0:
                keys = [keys[0] + len(table), *keys[1:]]
            for key, entry in entries.items():
                self.unless(self._equal(do.EQUAL, keys[0], key), other := Label())
                look_up(entry, keys[1:])
                self.mark(other)

        look_up(table, list(map(self.value, keys)))
        self.write(do.FAIL, d=NO_ENTRY)
        self.mark(end)
        return result

    def _call(self, node: ast.Call) -> Value:
        function, by_name = self.value(node.func), {k.arg or "": k.value for k in node.keywords}
        gathers = any(function is each for each in (min, max, sum, any, all, len))
        if gathers and len(node.args) == 1 and {*by_name} <= {"key"}:
            return self._gathered(function, node.args[0], by_name.get("key"))
        given = list(map(self.value, node.args))
        named = {name: self.value(each) for name, each in by_name.items()}
        if function is roll:
            return self._roll(node, **dict(zip(("dice", "times"), given, strict=False)) | named)
        if isinstance(function, FunctionType):
            return self.called(function, given, named)
        match [function, *given]:
            case [Part("fight.attack"), foe] if not named:
                return self.made(do.ATTACK, "number", self.held(foe, "fighter"))
            case [_, _, _, *_] if (function is min or function is max) and not named:
                operation = do.LEAST if function is min else do.MOST
                return reduce(lambda a, b: self.worked(operation, a, b), given)
            case [_, number] if not named and (found := self._of_number(function, number)):
                return found
        raise self.place.fault(
            f"rules cannot call `{ast.unparse(node)}`. They may call {CALLS} functions. To see "
            "what they do, use `shootout explain`."
        )

    def _of_number(self, function: Any, number: Value) -> Register | None:
        def negated(value: Value) -> Register:
            return self.worked(do.SUBTRACT, 0, value)

        def ceiling(value: Value) -> Register:
            return negated(self.worked(do.FLOOR, negated(value)))

        if function is int:  # toward zero
            above = self.worked(do.FLOOR, self.worked(do.MOST, number, 0))
            return self.worked(do.ADD, above, ceiling(self.worked(do.LEAST, number, 0)))
        if function is abs:
            return self.worked(do.MOST, number, negated(number))
        if function is bool:
            return self.worked(do.UNEQUAL, self.truth(number), 0)
        if function is math.floor or function is round:
            return self.worked(do.ROUND if function is round else do.FLOOR, number)
        return ceiling(number) if function is math.ceil else None

    def _roll(self, node: ast.Call, dice: Value = None, times: Value = 1, **rest: Any) -> Register:
        if rest or dice is None or len(node.args) > 2:
            raise self.place.fault('write a roll as roll("2d6"), or roll("2d6", times=n).')
        number, self.rolls = self.rolls % do.OWN_ROLLS, self.rolls + 1
        given = self.held(dice, "dice"), self.held(times, "number")
        if self.looping or self.reading == "bleed":
            self.program.often.add(number)
        if self.reading == "attack":
            self.program.loops |= self.looping > 0
            self.write(do.PAUSE)
        else:
            self.program.lasting.add(number)
        return self.made(do.ROLL, "number", *given, d=number)

    def _gathered(self, function: Any, items: ast.expr, key: ast.expr | None) -> Register:
        """The least or most of no fighters is None, and of no numbers a mistake."""
        picks, end, found = function in (min, max), Label(), self.copied(0)
        result: Register = self.copied(function is all)
        best, kind = self.copied(0), result.kind

        def take(item: Value, onward: Label) -> None:
            nonlocal kind
            if picks:
                item = self.held(item)
                score = self.called(self._key(key), [item], {}) if key else item
                in_order = (best, score) if function is min else (score, best)
                worse = self.worked(do.NO_MORE, *in_order)
                self.unless(self.worked(do.EQUAL, self.worked(do.LEAST, worse, found), 0), onward)
                self.copied((1, score, item), (found, best, result._replace(kind=item.kind)))
                kind = item.kind
            elif function in (any, all):
                self.copied(self.worked(do.UNEQUAL, self.truth(item), 0), result)
                self.unless(result if function is all else self.worked(do.EQUAL, result, 0), end)
            else:
                self.copied(self.worked(do.ADD, result, 1 if function is len else item), result)

        self.each(items, take, end)
        self.mark(end)
        if picks and kind != "fighter":
            self.unless(self.worked(do.EQUAL, found, 0), some := Label())
            self.write(do.FAIL, d=NO_ENTRY)
            self.mark(some)
        return result._replace(kind=kind)

    def _key(self, key: ast.expr) -> Any:
        return key if isinstance(key, ast.Lambda) else self.value(key)


def _place_in(items: list[Any], item: Any) -> int:
    if item not in items:
        items.append(item)
    return items.index(item)
