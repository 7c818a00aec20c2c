"""Reads the expressions of a game's rules into instructions."""

import ast
import operator
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from types import ModuleType
from typing import Any, NamedTuple

from shootout.catalogue import Spec
from shootout.dice.exact import odds
from shootout.dice.notation import parse
from shootout.errors import InputError, unknown
from shootout.game import instructions as do
from shootout.game.instructions import Kind, Label, Register, Writer, word_number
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
    ast.BitAnd: do.BIT_AND,
    ast.BitOr: do.BIT_OR,
}
# On fixed numbers these are done at once, so that `SIZE - 1` can be the length of a list.
AT_ONCE = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
}
# These say how the attack is resolved, and are the engine's to read.
SCENE_FIELDS = [name for name in SCENE if name not in ("given_hit", "hit_chance")]
FIGHT_FIELDS = "attack", "foe", "foes", "allies", "weapon", "at"
HOMES = {"Weapon": "weapon", "Situation": "at"} | dict.fromkeys(
    ("Fighter", "Armour", "State"), "me.{0} or foe"
)
MENDS = {  # by the kind that is needed, and the kind that is there
    ("number", "dice"): " Roll them first, with roll(...).",
    ("fighter", "number"): " None stands only for no fighter, so start a number at 0.",
    ("dice", "number"): ' Write dice as text, such as "d20".',
    ("dice", "word"): " A stat that holds dice is declared as Dice.",
}
TABLES = tuple, dict, range, frozenset


class Part(NamedTuple):
    """One of the things that the engine hands to the rules, such as `weapon` or `fight.foes`."""

    name: str


WEAPON, AT, FIGHT = Part("weapon"), Part("at"), Part("fight")
FOES, ALLIES, ATTACK = Part("fight.foes"), Part("fight.allies"), Part("fight.attack")

# A Register if it is known only in play. Otherwise a Part, a table of values, or a Python object.
Value = Any


def is_fixed(value: Value) -> bool:
    if type(value) in (tuple, dict, frozenset):
        return all(map(is_fixed, value.values() if type(value) is dict else value))
    return not isinstance(value, Register)


def as_value(given: object) -> Value:
    """One of the file's own objects. Rules change no table, so a list is as good as a tuple."""
    if type(given) is list or type(given) is tuple:
        return tuple(map(as_value, given))
    if type(given) is dict:
        return {key: as_value(each) for key, each in given.items()}
    return frozenset(given) if type(given) is set else given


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

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self.named(name)
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name)
            case ast.BinOp(left, sign, right) if type(sign) in ARITHMETIC:
                return self.arithmetic(sign, self.value(left), self.value(right))
            case ast.UnaryOp(ast.Not(), inner):
                return self.negation(self.value(inner))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, inner):
                factor = -1 if isinstance(sign, ast.USub) else 1
                return self.arithmetic(ast.Mult(), self.value(inner), factor)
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
            case ast.JoinedStr(parts):
                return "".join(map(self._text, parts))
        raise self.beyond(node)

    def _text(self, part: ast.expr) -> str:
        if isinstance(part, ast.FormattedValue) and not part.format_spec and part.conversion < 0:
            part = part.value
        if not is_fixed(value := self.value(part)):
            raise self.place.fault(
                'text cannot be put together in play. For so many dice, write roll("d6", times=n).'
            )
        return str(value)

    def arithmetic(self, sign: ast.operator, left: Value, right: Value) -> Value:
        if type(sign) in AT_ONCE and {type(left), type(right)} <= {int, float}:
            with suppress(ArithmeticError):  # which is told if play reaches it
                return AT_ONCE[type(sign)](left, right)
        return self.worked(ARITHMETIC[type(sign)], left, right)

    def beyond(self, node: ast.AST) -> InputError:
        return self.place.fault(
            f"rules cannot use `{ast.unparse(node).splitlines()[0]}`. They may use numbers, words, "
            "dice, tables, if, for, while and functions of their own."
        )

    def held(self, value: Value, kind: Kind | None = None) -> Register:
        """In a register. Text is dice if it reads as dice, and otherwise a word."""
        if isinstance(value, Register):
            result = value
        elif isinstance(value, str):
            dice = self._is_dice(value, insist=kind == "dice") and kind != "word"
            result = self._constant(*((value, "dice") if dice else (word_number(value), "word")))
        elif value is None:
            result = self._constant(do.NOBODY, "fighter")
        elif isinstance(value, int) and abs(value) > 2**53:
            raise self.place.fault("a whole number may have up to 15 digits.")
        elif isinstance(value, int | float):
            result = self._constant(float(value), "number")
        else:
            what = "a table" if type(value) in TABLES else f"a {type(value).__name__}"
            what = value.name if isinstance(value, Part) else what
            raise self.place.fault(f"{what} is used as if it were {_a(kind or 'number')}.")
        if kind and result.kind != kind:
            found = "None" if value is None else _a(result.kind)
            mend = MENDS.get((kind, result.kind), "")
            raise self.place.fault(f"this needs {_a(kind)}, and has {found}.{mend}")
        return result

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

    def made(self, operation: int, kind: Kind, *given: Register, d: int = 0) -> Register:
        b, c, *_ = *given, None, None
        self.write(operation, result := self.register(kind), b, c, d)
        return result

    def worked(self, operation: int, *values: Value) -> Register:
        return self.made(operation, "number", *(self.held(each, "number") for each in values))

    def copied(self, value: Value, into: Value = None) -> Value:
        """In new registers, or in those of `into`, which must be of the same kind."""
        if type(value) in (tuple, dict) or type(into) in (tuple, dict):
            if into is not None and _shape(value) != _shape(into):
                raise self.place.fault("this gives another number of values than before.")
            if type(value) is dict:
                return {key: self.copied(each, into and into[key]) for key, each in value.items()}
            return tuple(map(self.copied, value, into or (None,) * len(value)))
        source = self.held(value, into and into.kind)
        self.write(do.COPY, into := into or self.register(source.kind), source)
        return into

    def kept(self, value: Value) -> Value:
        """As it is now, whatever becomes of the variables in it. What is fixed stays so."""
        if type(value) in (tuple, frozenset):
            return type(value)(map(self.kept, value))
        if type(value) is dict:
            return {key: self.kept(each) for key, each in value.items()}
        if is_fixed(value):
            return value
        self.choices[copy := self.copied(value)] = self.choices.get(value, ())
        return copy

    def negation(self, value: Value) -> Register:
        return self.worked(do.EQUAL, self.truth(value), 0)

    def insist(self, value: Value, mistake: int) -> None:
        self.unless(self.negation(value), end := Label())
        self.write(do.FAIL, d=mistake)
        self.mark(end)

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
        if isinstance(owner, Register) and owner.kind == "fighter":
            if name in self.fields:
                return self.made(do.GET, "number", owner, d=self.fields.index(name))
            return self._stat(do.TRAIT, self.program.traits, ("Fighter", "Armour"), name, owner)
        if isinstance(owner, ModuleType) and hasattr(owner, name):
            return as_value(getattr(owner, name))
        if isinstance(owner, type) and owner.__name__ in self.declared:
            raise self.place.fault(
                f"{owner.__name__} only declares stats. Read them from me, foe, weapon or at."
            )
        raise self.place.fault(f"only a fighter, the weapon, at and fight have parts, as .{name}.")

    def _stat(
        self, operation: int, read: list[Any], owners: Sequence[str], name: str, *of: Register
    ) -> Register:
        scene = {each: SCENE[each] for each in SCENE_FIELDS}
        known = {k: (o, v.spec) for o in owners for k, v in self.declared.get(o, scene).items()}
        if name not in known:
            if home := next((each for each in HOMES if name in self.declared[each]), None):
                raise self.place.fault(
                    f"{name} is in {home}, so write {HOMES[home].format(name)}.{name}."
                )
            if of and name in ("weapon", "armour", "armor"):
                raise self.place.fault(
                    f"a fighter has no .{name}. Their armour's stats are their own, as in "
                    "foe.soak, and the only weapon that rules can see is the attacker's."
                )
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
        end, result, fighters = Label(), self.register(), True
        for part in parts:
            self.copied(self.truth(value := self.value(part)), result)
            fighters &= value is None or (isinstance(value, Register) and value.kind == "fighter")
            if part is not parts[-1]:
                self.unless(self.negation(result) if is_or else result, end)
        self.mark(end)
        return result._replace(kind="fighter") if fighters else result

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
            if type(right) not in TABLES:
                raise self.place.fault("`in` needs a table, such as (1, 2, 3).")
            # A set's order changes from run to run, and a program must not.
            items = sorted(right, key=repr) if type(right) is frozenset else right
            found = self.joined(do.MOST, (self.equal(left, each) for each in items), 0)
            return found if isinstance(sign, ast.In) else self.negation(found)
        if isinstance(sign, ast.Eq | ast.Is):
            return self.equal(left, right)
        if isinstance(sign, ast.NotEq | ast.IsNot):
            return self.negation(self.equal(left, right))
        operation = do.LESS if isinstance(sign, ast.Lt | ast.Gt) else do.NO_MORE
        rising = isinstance(sign, ast.Lt | ast.LtE)
        return self.worked(operation, *((left, right) if rising else (right, left)))

    def joined(self, operation: int, values: Iterable[Value], first: Value) -> Register:
        return reduce(lambda a, b: self.worked(operation, a, b), values, self.held(first, "number"))

    def equal(self, left: Value, right: Value) -> Register:
        if type(left) is tuple and type(right) is tuple:
            return self.joined(do.LEAST, map(self.equal, left, right), len(left) == len(right))
        if left is None or (right is not None and not isinstance(left, Register)):
            left, right = right, left
        first = self.held(left)
        if right is None and first.kind != "fighter":
            return self.held(False)
        if isinstance(right, str) and (words := self.choices.get(first)) and right not in words:
            raise self.place.fault(str(unknown("word", right, words)))
        return self.made(do.EQUAL, "number", first, self.held(right, first.kind))


def _a(kind: Kind) -> str:
    return kind if kind == "dice" else f"a {kind}"


def _shape(value: Value) -> object:
    """A dict's order counts, since a loop shows it."""
    return [*value] if type(value) is dict else len(value) if type(value) is tuple else None


def _place_in(items: list[Any], item: Any) -> int:
    if item not in items:
        items.append(item)
    return items.index(item)
