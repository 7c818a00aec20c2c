"""Reads calls: of `roll`, of Python's own functions, and of a table's methods."""

import ast
import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any

from shootout.errors import InputError
from shootout.game import instructions as do
from shootout.game import roll
from shootout.game.expressions import ATTACK, FIGHT, Value
from shootout.game.instructions import Label, Register
from shootout.game.machine import NO_ITEMS
from shootout.game.tables import Tables

CALLS = (
    "roll, min, max, sum, any, all, len, abs, int, float, round, bool, divmod, floor, ceil, sqrt, "
    "range, sorted, reversed, enumerate, zip"
)
GATHERING = min, max, sum, any, all, len
LISTING = list, tuple, sorted, reversed, enumerate, zip
LIBRARY = Path(ast.__file__).parent


class Calls(Tables):
    def called(self, function: FunctionType, given: list[Value], named: dict[str, Value]) -> Value:
        raise NotImplementedError

    def value(self, node: ast.expr) -> Value:
        if not isinstance(node, ast.Call):
            return super().value(node)
        if not isinstance(node.func, ast.Attribute):
            function = self.value(node.func)
        elif type(owner := self.value(node.func.value)) in (tuple, dict):
            return self._method(node, owner, node.func.attr)
        else:
            function = self.attribute(owner, node.func.attr)
        by_name = {each.arg or "": each.value for each in node.keywords}
        if function in (getattr, setattr):
            raise self.place.fault(
                "a stat or a field must be named in full, as foe.lost. Choose between them with if."
            )
        if function in GATHERING and len(node.args) == 1:
            return self._gathered(node, function, by_name)
        if function in LISTING:
            return self._relisted(node, function, by_name)
        given = list(map(self.value, node.args))
        return self._applied(node, function, given, {k: self.value(v) for k, v in by_name.items()})

    def _refusal(self, node: ast.Call) -> InputError:
        return self.place.fault(
            f"rules cannot call `{ast.unparse(node)}`. They may call {CALLS} and your own "
            "functions. All chance comes from roll. To see what they do, use `shootout explain`."
        )

    def _applied(
        self, node: ast.Call, function: Any, given: list[Value], named: dict[str, Value]
    ) -> Value:
        if function is roll:
            return self._roll(given, named)
        if isinstance(function, FunctionType) and not _is_a_librarys(function):
            return self.called(function, given, named)
        if named:
            raise self._refusal(node)
        if function is ATTACK and len(given) < 2:
            foe = given[0] if given else self.attribute(FIGHT, "foe")
            return self.made(do.ATTACK, "number", self.held(foe, "fighter"))
        if function in (min, max) and len(given) > 1:
            return self.joined(do.LEAST if function is min else do.MOST, given[1:], given[0])
        if function is divmod and len(given) == 2:
            return self.worked(do.FLOOR_DIVIDE, *given), self.worked(do.REMAINDER, *given)
        if function is range:
            with suppress(TypeError, ValueError):
                return range(*given)
            raise self.place.fault(
                "here a range needs fixed whole numbers. Any other belongs after for, or straight "
                "inside sum, min, max, any, all or len."
            )
        if len(given) == 1 and (found := self._of_number(function, given[0])):
            return found
        raise self._refusal(node)

    def _of_number(self, function: Any, number: Value) -> Register | None:
        def negated(value: Value) -> Register:
            return self.worked(do.SUBTRACT, 0, value)

        def ceiling(value: Value) -> Register:
            return negated(self.worked(do.FLOOR, negated(value)))

        if function in (int, math.trunc):  # toward zero
            above = self.worked(do.FLOOR, self.worked(do.MOST, number, 0))
            return self.worked(do.ADD, above, ceiling(self.worked(do.LEAST, number, 0)))
        if function is abs:
            return self.worked(do.MOST, number, negated(number))
        if function is bool:
            return self.worked(do.UNEQUAL, self.truth(number), 0)
        if function in (float, math.sqrt):
            return self.worked(do.POWER, number, 1 if function is float else 0.5)
        if function in (math.floor, round):
            return self.worked(do.ROUND if function is round else do.FLOOR, number)
        return ceiling(number) if function is math.ceil else None

    def _roll(self, given: list[Value], named: dict[str, Value]) -> Register:
        by_name = dict(zip(("dice", "times"), given, strict=False)) | named
        if {*by_name, "times"} != {"dice", "times"} or len(by_name) < len(given) + len(named):
            raise self.place.fault('write a roll as roll("2d6"), or roll("2d6", times=n).')
        number, self.rolls = self.rolls % do.OWN_ROLLS, self.rolls + 1
        held = self.held(by_name["dice"], "dice"), self.held(by_name.get("times", 1), "number")
        if self.looping or self.reading == "bleed":
            self.program.often.add(number)
        if self.reading == "attack":
            self.program.loops |= self.looping > 0
            self.write(do.PAUSE)
        else:
            self.program.lasting.add(number)
        return self.made(do.ROLL, "number", *held, d=number)

    def _method(self, node: ast.Call, table: Value, name: str) -> Value:
        match table, name, [*map(self.value, node.args)], node.keywords:
            case dict(), "items" | "keys" | "values", [], []:
                return self.kept(tuple(getattr(table, name)()))
            case dict(), "get", [key, default], []:
                return self.entry(table, [key], default)
            case tuple(), "count", [wanted], []:
                return self.joined(do.ADD, (self.equal(wanted, each) for each in table), 0)
        raise self.place.fault(
            f"rules cannot call `{ast.unparse(node)}`. A table never changes, and has only "
            "get(key, default), items(), keys(), values() and count(item)."
        )

    def _relisted(self, node: ast.Call, function: Any, by_name: dict[str, ast.expr]) -> Value:
        counts = function is enumerate  # whose second argument is no list
        given = [(self.value if counts and n else self.listed)(x) for n, x in enumerate(node.args)]
        named = {name: self.value(each) for name, each in by_name.items()}
        if function is not sorted:
            with suppress(TypeError, ValueError):
                return self.kept(tuple(function(*given, **named)))
        elif len(given) == 1 and type(falling := named.pop("reverse", False)) is bool and not named:
            items = [self.copied(self.held(each, "number")) for each in given[0]]
            for last in range(1, len(items)):  # by insertion, with no branch
                for at in range(last, 0, -1):
                    pair = items[at - 1 : at + 1]
                    items[at - 1 : at + 1] = (self.worked(op, *pair) for op in (do.LEAST, do.MOST))
            return tuple(items[::-1] if falling else items)
        raise self._refusal(node)

    def _gathered(self, node: ast.Call, function: Any, by_name: dict[str, ast.expr]) -> Value:
        if function in (min, max) and {*by_name} <= {"key", "default"}:
            return self._picked(node, function is min, **by_name)
        if by_name:
            raise self._refusal(node)
        end, result = Label(), self.copied(function is all)

        def take(item: Value, onward: Label) -> None:
            if function in (sum, len):
                self.copied(self.worked(do.ADD, result, 1 if function is len else item), result)
                return
            truth = self.worked(do.UNEQUAL, self.truth(item), 0)
            self.copied(
                self.worked(do.LEAST if function is all else do.MOST, result, truth), result
            )
            if not isinstance(node.args[0], ast.ListComp):  # which Python makes in full
                self.unless(result if function is all else self.negation(result), end)

        self.each(node.args[0], take, end)
        self.mark(end)
        return result

    def _picked(
        self, node: ast.Call, least: bool, key: ast.expr | None = None, default: Any = None
    ) -> Value:
        """The least or most of no fighters is None, and of no numbers a mistake."""
        end, found, best = Label(), self.copied(0), self.copied(0)
        result: Register = self.copied(0)
        kind: do.Kind | None = None
        score_of = self._scoring(node, key)

        def take(item: Value, onward: Label) -> None:
            nonlocal result, kind
            score = score_of(item := self.held(item, kind))
            worse = self.worked(do.NO_MORE, *((best, score) if least else (score, best)))
            self.unless(self.negation(self.worked(do.LEAST, worse, found)), onward)
            kind, result = item.kind, result._replace(kind=item.kind)
            self.copied((1, score, item), (found, best, result))

        self.each(node.args[0], take, end)
        self.mark(end)
        if default:
            otherwise = self.value(default)
            self.unless(self.negation(found), some := Label())
            self.copied(otherwise, result)
            self.mark(some)
        elif result.kind != "fighter":
            self.insist(found, NO_ITEMS)
        return result

    def _scoring(self, node: ast.Call, key: ast.expr | None) -> Callable[[Value], Value]:
        def score_of(item: Value) -> Value:
            match key:
                case None:
                    return item
                case ast.Lambda(ast.arguments(args=[only]), body):
                    with self.scope(ast.Name(only.arg), item):
                        return self.value(body)
            return self._applied(node, self.value(key), [item], {})

        return score_of


def _is_a_librarys(function: FunctionType) -> bool:
    """Its mistakes would name lines that the designer never wrote."""
    file = Path(function.__code__.co_filename)
    installed = file.is_relative_to(LIBRARY) or "site-packages" in file.parts
    return installed and file.parent != Path(__file__).parent
