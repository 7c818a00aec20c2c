"""Reads calls. Every function is inlined, so none may call itself."""

import ast
import inspect
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from types import FunctionType
from typing import Any

from shootout.compiler import prelude, primitives
from shootout.compiler.builder import Answer, Body, Scope, Unreachable
from shootout.compiler.expressions import CALLS, FROM_THE_DICE, Expressions
from shootout.compiler.ir import QUESTION_WORDS, Register
from shootout.compiler.records import Data, fields, is_record, size
from shootout.compiler.sources import Place, assigned_in, definition, is_ours, is_pythons
from shootout.compiler.values import (
    Deferred,
    OneOf,
    Ref,
    Text,
    Value,
    described,
    fixed,
    is_fixed,
    is_number,
)
from shootout.errors import InputError

ROUNDING = {
    int: "trunc",
    round: "round",
    math.trunc: "trunc",
    math.floor: "floor",
    math.ceil: "ceil",
}
INSTEAD = {
    **dict.fromkeys(("append", "extend"), " Make a longer one, as in moves += [move]."),
    "remove": " Make a shorter one, as in [each for each in moves if each != move].",
    "sort": " Write sorted(dice).",
}
NO_RETURN = "may end without a return. It must return its answer."
_signature = lru_cache(maxsize=4096)(inspect.signature)


class Calls(Expressions):
    root: Ref
    checks_all = False
    _inner_calls: tuple[tuple[ast.FunctionDef, Scope], ...] = ()

    def run(self, statements: list[ast.stmt]) -> None:
        raise NotImplementedError

    def call(self, node: ast.Call) -> Value:
        function, given = self.value(node.func), self.values(node.args)
        named: dict[str, Value] = {}
        for each in node.keywords:
            if not (each.arg or self.is_in_our_code()):
                raise self.refusal(node)
            named |= {each.arg: self.value(each.value)} if each.arg else self.value(each.value)
        return self.each(function, lambda each: self._applied(node, each, given, named))

    def _applied(self, node: ast.Call, function: Any, given: Any, named: dict[str, Value]) -> Value:
        if isinstance(function, Deferred) and function.sort == "method":
            function, given = function.code, (*function.parts, *given)
            if isinstance(function, str):
                return self._table_method(node, function, *given)
        if isinstance(function, Deferred) and function.sort == "function" and not named:
            node_, outer = function.code
            arguments = {
                each.arg: value for each, value in zip(node_.args.args, given, strict=True)
            }
            return self._inner_call(node_, outer, arguments)
        if isinstance(function, Deferred) and function.sort == "lambda" and not named:
            return self._lambda(function, given)
        if function is primitives.answer:
            return self.called(given[0], given[1:], named, self.number)
        if callable(function) and not named:
            found = self._built_in(function, given)
            if found is not NotImplemented:
                return found
        function = prelude.BUILT_IN.get(function, function) if callable(function) else function
        if isinstance(function, FunctionType) and not is_pythons(function.__code__.co_filename):
            with self._naming_the_call(function):
                return self.called(function, given, named)
        if isinstance(function, type) and hasattr(function, "_fields"):
            with suppress(TypeError):
                return function(*given, **named)
        if is_number(function) or described(function) == "a table":
            name = ast.unparse(node.func)
            raise self.fault(f"{name} is {described(function)}. Leave out the brackets after it.")
        if function in (getattr, setattr):
            raise self.fault("a stat or a field must be named in full, as foe.lost.")
        raise self.fault(
            f"rules cannot call `{ast.unparse(node)}`. They may call {CALLS} and your own "
            f"functions. {FROM_THE_DICE} To see what they do, use `shootout explain`."
        )

    @contextmanager
    def _naming_the_call(self, function: FunctionType) -> Iterator[None]:
        """A fault in a designer's function may lie in what it was given."""
        try:
            yield
        except InputError as error:
            if self.is_in_our_code() or is_ours(function.__code__.co_filename) or error.path:
                raise
            _, line = place = self.place()
            words = f"{error}\nIt was called from line {line}:\n    {place.text}"
            raise InputError(words, path=function.__name__) from None

    def misused(self, value: Value) -> InputError:
        """Of an argument that a designer gave to a function of ours."""
        scope = self.scope
        while scope.caller and is_ours(scope.caller.function.__code__.co_filename):
            scope = scope.caller
        words = f"this needs a fighter, and has {described(value)}."
        return self.fault(f"{words} Write it as {_usage(scope.function)}.")

    def _table_method(self, node: ast.Call, name: str, table: Value, *given: Value) -> Value:
        match table, name, given:
            case dict(), "items" | "keys" | "values", ():
                return tuple(getattr(table, name)())
            case dict(), "get", (key, *default) if len(default) < 2:
                return self.entry(table, key, lambda: default[0] if default else None)
        raise self.fault(
            f"rules cannot call `{ast.unparse(node)}`. A table never changes, and has only get, "
            f"items, keys, values, count and index.{INSTEAD.get(name, '')}"
        )

    def _inner_call(
        self, tree: ast.FunctionDef, outer: Scope, arguments: dict[str, Value]
    ) -> Value:
        """Of a function that is defined within another, and sees its variables."""
        if (tree, outer) in self._inner_calls:
            raise self.fault(f"{tree.name} calls itself. Use a loop.")
        scope = self.inner(outer, assigned_in(tree).union(arguments))
        self._inner_calls += ((tree, outer),)
        try:
            return self._played(scope, tree, arguments)
        finally:
            self._inner_calls = self._inner_calls[:-1]

    def _lambda(self, function: Deferred, given: tuple[Value, ...]) -> Value:
        node, outer = function.code
        names = [each.arg for each in node.args.args]
        if len(names) != len(given):
            raise self.fault(f"`{ast.unparse(node)}` is given {len(given)} values.")
        with self.inside(scope := self.inner(outer, frozenset(names))):
            self.variables |= {(scope, name): each for name, each in zip(names, given, strict=True)}
            return self.value(node.body)

    def _built_in(self, function: Any, given: tuple[Value, ...]) -> Value:
        """NotImplemented for a function that is not an instruction, or not with these values."""
        if getattr(function, "__module__", None) == primitives.__name__:
            return getattr(self, f"_{function.__name__}")(*given)
        if is_record(function) and not given:
            self.fill(ref := self.made(function), None)
            return ref
        if isinstance(function, type) and issubclass(function, Data) and is_fixed(given):
            return self._early(function, *given)
        if function is range and 1 <= len(given) <= 3:
            return self._range(*map(self.whole, given))
        if not given:
            return NotImplemented
        is_laid_out = isinstance(given[0], tuple) and is_fixed(given[1:])
        if function in (enumerate, reversed) and is_laid_out:
            return tuple(function(*given))
        if function is zip and all(isinstance(each, tuple) for each in given):
            return tuple(zip(*given, strict=False))
        if len(given) == 1:
            return self._of_one(function, given[0])
        if function in (min, max, prelude.least, prelude.most) and all(map(is_number, given)):
            best, sign = given[0], "<" if function in (min, prelude.least) else ">"
            for other in given[1:]:
                best = self.select(self.compare(sign, other, best), other, best)
            return best
        if function is setattr and self.is_in_our_code():
            return self.set_attribute(*given)
        if function is getattr and len(given) == 3 and self.is_in_our_code():
            owner, name, default = given
            return self.each(
                owner, lambda x: self.attribute(x, name) if _has_field(x, name) else default
            )
        return self._of_two(function, *given) if len(given) == 2 else NotImplemented

    def _of_one(self, function: Any, value: Value) -> Value:
        if function in ROUNDING:
            return self.rounded(ROUNDING[function], value)
        if function is abs:
            below = self.compare("<", number := self.number(value), 0)
            return self.select(below, self.operate("-", 0, number), self.operate("+", 0, number))
        ways: dict[Any, Callable[[Value], Value]] = {
            **{
                len: self.length,
                bool: self.truth,
                math.sqrt: self.square_root,
                math.log: self.logarithm,
            },
            **{list: self.listed, tuple: self.listed},
            float: lambda each: self.as_float(self.number(each)),
        }
        return ways[function](value) if function in ways else NotImplemented

    def _of_two(self, function: Any, one: Value, other: Value) -> Value:
        if function is divmod:
            return self.operate("//", one, other), self.operate("%", one, other)
        if function is math.fmod and self.is_in_our_code():
            return self.emit("remainder", float, self.as_float(one), self.as_float(other))
        if function is isinstance and self.is_in_our_code():
            return self.each(one, lambda each: issubclass(_class_of(each), other))
        if function is getattr and isinstance(other, str):
            return self.attribute(one, other)
        return self.operate("**", one, other) if function is pow else NotImplemented

    def _range(self, *limits: Value) -> Value:
        start, stop, step = (*[0] * (len(limits) == 1), *limits, 1)[:3]
        if not is_fixed(step) or not step:
            raise self.fault("the step of a range must be a fixed whole number, and not 0.")
        if is_fixed(limits):
            return range(start, stop, step)
        return Deferred((start, stop), "range", step)

    def _early(self, function: Callable[..., Any], *given: Value) -> Value:
        try:
            return fixed(function(*given))
        except InputError as error:
            raise self.fault(error) from None

    # The primitives.

    def _current(self, otherwise: Value = None) -> Value:
        return self.root

    def _random_word(self, *place: Value) -> Value:
        return self.emit("random", int, *place)

    def _ask(self, *question: Value, pause: str = "ask") -> Value:
        """A record of the frame that is among the question is read in its whole."""
        words = [self.each(each, self.as_word) for each in question]
        records = (each for each in question if isinstance(each, Ref) and each.starts)
        read = sum(each.starts * (2 ** size(each.kind) - 1) for each in records)
        found = self.emit(pause, int, *words, *[0] * (QUESTION_WORDS - len(words)), words=read)
        self.go_on()
        return found

    def _wait(self, *question: Value) -> Value:
        return self._ask(*question, pause="wait")

    def _name_of(self, value: Value) -> Value:
        if isinstance(value, OneOf):
            return self.each(value, self._name_of)
        if _has_field(value, "name"):
            return self.attribute(value, "name")
        return value if isinstance(value, Register) else primitives.name_of(value)

    def _key_of(self, value: Value) -> Value:
        if isinstance(value, OneOf):
            return self.each(value, self._key_of)
        if _has_field(value, "_who"):
            raise self.fault("fighters cannot be mixed with other options. Ask `may` first.")
        if not isinstance(value, str | Text) and not is_number(value):
            raise self.fault(
                f"options are words, numbers, weapons or fighters, and this is {described(value)}."
            )
        return (
            self.rounded("round", self.operate("*", 1000, value))
            if is_number(value)
            else self.as_word(value)
        )

    def _variables(self) -> Value:
        """Where one holds a word of a few, it is which."""
        own = [
            v
            for (scope, name), v in self.variables.items()
            if isinstance(name, str) and not is_ours(scope.function.__code__.co_filename)
        ]
        numbers = (each.which if isinstance(each, OneOf) else each for each in own)
        held = (each for each in numbers if isinstance(each, Register | Ref))
        distinct = {id(each.address if isinstance(each, Ref) else each): each for each in held}
        return tuple(distinct.values())

    def _clear(self, record: Ref) -> None:
        self.fill(record, None)

    def _overwrite(self, record: Ref, source: Ref) -> None:
        self.fill(record, source)

    def _typed(self, value: Value, kind: type, convert: Callable[[Any], Any]) -> Value:
        if isinstance(value, OneOf):
            return self.each(value, lambda each: self._typed(each, kind, convert))
        if isinstance(value, Ref) and value.kind is kind:
            return value
        found = value if isinstance(value, kind) else self._early(convert, value)
        return self.constant(found) if isinstance(found, Data) else found

    def _depth_of(self, rule: FunctionType) -> Value:
        scope: Scope | None = self.scope
        depth = 0
        while scope:
            depth, scope = depth + (scope.function is rule), scope.caller
        return depth

    def _whole_answer(self, rule: FunctionType, *given: Value) -> Value:
        return self.called(rule, given, {}, self.field_number)

    def _blame(self, rule: FunctionType, words: str) -> None:
        with self.inside(Scope(rule, None, True, rule.__code__.co_firstlineno)):
            self.fail(words)

    def _whole(self, number: Value) -> Value:
        return self.whole(number)

    def _changeable(self, items: Value) -> Value:
        return self.listed(items, is_open=True)

    def inline(self, function: Any, *given: Value) -> Value:
        return self.called(function, given, {})

    def called(
        self, function: FunctionType, given: Any, named: dict[str, Value], answers: Answer = None
    ) -> Value:
        code = function.__code__
        if named or len(given) != code.co_argcount or code.co_kwonlyargcount or _is_starred(code):
            try:
                bound = _signature(function).bind(*given, **named)
            except TypeError as error:
                raise self.fault(f"{error}. Write it as {_usage(function)}.") from None
            stated = dict(bound.arguments)
            bound.apply_defaults()
            arguments = {name: fixed(each) for name, each in bound.arguments.items()} | stated
        else:
            arguments = dict(zip(code.co_varnames, given, strict=False))
        if not is_ours(code.co_filename):
            arguments = {name: self.kept(each) for name, each in arguments.items()}
        if code.co_flags & inspect.CO_GENERATOR:
            return Deferred(arguments, "generator", function)
        return self._body(function, arguments, answers)

    def deferred_items(self, items: Deferred, body: Body) -> None:
        consumer = self.scope

        def take(item: Value) -> None:
            with self.inside(consumer, ends=False):
                body.take(item)

        if items.sort == "generator":
            self._body(items.code, items.parts, None, Body(take, body.sets))
        elif items.sort == "comprehension":
            node, outer = items.code
            self.comprehension(node, outer, body)
        else:
            raise self.fault(f"rules can go through a list, and this is {described(items)}.")

    def _body(
        self, function: FunctionType, arguments: Any, answers: Answer, consumer: Body | None = None
    ) -> Value:
        code, tree = function.__code__, definition(function.__code__)
        if tree is None:
            raise self.fault("a rule must be written with def, in a file or a notebook.")
        if not is_ours(code.co_filename):
            self._check_callable(function, tree)
        inherits = function.__module__ == prelude.__name__ and self.scope.is_checked
        is_checked = self.checks_all or inherits or not is_ours(code.co_filename)
        names = assigned_in(tree).union(arguments)
        scope = Scope(function, self.scope, is_checked, tree.lineno, None, names, answers, consumer)
        return self._played(scope, tree, arguments)

    def _played(self, scope: Scope, tree: ast.FunctionDef, arguments: dict[str, Value]) -> Value:
        with self.inside(scope):
            self.variables |= {(scope, name): value for name, value in arguments.items()}
            with suppress(Unreachable):
                self.run(tree.body)
                if scope.answers:
                    scope.line = tree.lineno
                    raise self.fault(f"{tree.name} {NO_RETURN}")
                self.leave(scope.returns)
        found = self.meet(scope.returns)
        for name in scope.names:
            self.variables.pop((scope, name), None)
        return found

    def _check_callable(self, function: FunctionType, tree: ast.FunctionDef) -> None:
        if tree.decorator_list or hasattr(function, "__wrapped__"):
            place = Place.of(inspect.unwrap(function).__code__)
            raise place.fault("rules cannot have a decorator.")
        scope = self.scope
        while scope.caller and not is_ours(scope.function.__code__.co_filename):
            if scope.function is function:
                raise self.fault(f"{function.__name__} calls itself. Use a loop.")
            scope = scope.caller


def _is_starred(code: Any) -> bool:
    return bool(code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS))


def _has_field(value: Value, name: str) -> bool:
    return isinstance(value, Ref) and isinstance(value.kind, type) and name in fields(value.kind)


def _class_of(value: Value) -> Any:
    kind = value.kind if isinstance(value, Ref | Register) else type(value)
    return kind if isinstance(kind, type) else type(kind)


def _usage(function: FunctionType) -> str:
    """How a designer calls it."""
    known_as = next((key for key, each in prelude.BUILT_IN.items() if each is function), function)
    parameters = _signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return f"{known_as.__name__}{inspect.Signature(bare)}".replace("=Ellipsis", "")
