"""Reads expressions."""

import ast
import builtins
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from types import FunctionType
from typing import Any, TypeVar

from shootout.compiler import prelude
from shootout.compiler.builder import Body, Key, Scope
from shootout.compiler.ir import Number
from shootout.compiler.memory import MAX_UNROLLED, Memory
from shootout.compiler.records import Table
from shootout.compiler.sources import Place, assigned, how_to_get, is_ours
from shootout.compiler.values import (
    Deferred,
    OneOf,
    Ref,
    Text,
    Unset,
    Value,
    described,
    fixed,
    is_fixed,
    is_number,
    options,
)
from shootout.errors import InputError, unknown

SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<"},
    **{ast.RShift: ">>", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">"},
    ast.GtE: ">=",
}
UNARY: dict[type, tuple[str, int]] = {ast.UAdd: ("+", 0), ast.USub: ("-", 0), ast.Invert: ("-", -1)}
CALLS = (
    "roll, min, max, sum, any, all, len, abs, int, float, round, bool, divmod, floor, ceil, sqrt, "
    "range, sorted, reversed, enumerate, zip, next"
)
FROM_THE_DICE = 'All chance comes from roll. Write, say, roll("d6").'


class Expressions(Memory):
    def call(self, node: ast.Call) -> Value:
        raise NotImplementedError

    def assign(self, target: ast.expr, value: Value) -> None:
        raise NotImplementedError

    def place(self) -> Place:
        """The designer's own line, where one led here."""
        scope: Scope | None = self.scope
        while scope and is_ours(scope.function.__code__.co_filename):
            scope = scope.caller
        scope = scope or self.scope
        return Place(scope.function.__code__.co_filename, scope.line)

    def is_in_our_code(self) -> bool:
        return is_ours(self.scope.function.__code__.co_filename)

    def refusal(self, node: ast.AST) -> InputError:
        return self.fault(
            f"rules cannot use `{ast.unparse(node).splitlines()[0]}`. They may use numbers, words, "
            "dice, tables, if, for, while and functions of their own."
        )

    @contextmanager
    def inside(self, scope: Scope, ends: bool = True) -> Iterator[None]:
        before, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope, scope.is_over = before, ends

    def inner(self, outer: Scope, names: frozenset[str]) -> Scope:
        """Of a lambda or a comprehension."""
        return Scope(outer.function, outer.caller, outer.is_checked, outer.line, outer, names)

    def key(self, name: str) -> Key | None:
        scope: Scope | None = self.scope
        while scope and name not in scope.names:
            scope = scope.outer
        return (scope, name) if scope else None

    def keys(self, node: ast.AST) -> frozenset[Key]:
        """The variables that a loop may set, with those of whatever takes the items it yields."""
        own = frozenset(filter(None, map(self.key, assigned(node))))
        return own | self.scope.consumer.sets if self.scope.consumer else own

    def variable(self, name: str) -> Value:
        if key := self.key(name):
            if key not in self.variables:
                raise self.fault(f"{name} has no value yet. Give it one above.")
            if self.variables[key] is Unset:
                raise self.fault(f"{name} may have no value here. Give it one on every path.")
            return self.variables[key]
        function = self.scope.function
        if name in function.__code__.co_freevars:
            cell = function.__closure__[function.__code__.co_freevars.index(name)]
            return fixed(cell.cell_contents)
        for names in (function.__globals__, vars(builtins)):
            if name in names:
                return fixed(names[name])
        if advice := how_to_get(name):
            raise self.fault(advice)
        if name == "random" or name in random.__all__:
            raise self.fault(FROM_THE_DICE)
        near = get_close_matches(name, function.__globals__)
        raise self.fault(unknown("name", name, [*self.scope.names, *near, *CALLS.split(", ")]))

    def value(self, node: ast.expr) -> Value:
        scope, line = self.scope, self.scope.line
        scope.line = node.lineno
        found = self._value(node)
        scope.line = line
        return found

    def values(self, nodes: Sequence[ast.expr]) -> tuple[Value, ...]:
        found: list[Value] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                found += self.unpacked(self.value(node.value))
            else:
                found.append(self.value(node))
        return tuple(found)

    def _written_out(self, nodes: Sequence[ast.expr]) -> Value:
        """Unlike a call's arguments, it may take in a list whose length depends on play."""
        if not any(isinstance(node, ast.Starred) for node in nodes):
            return self.values(nodes)
        runs = [
            self._as_list(self.value(node.value))
            if isinstance(node, ast.Starred)
            else (self.value(node),)
            for node in nodes
        ]
        if all(isinstance(run, tuple) for run in runs):
            return tuple(item for run in runs for item in run)
        return self.inline(prelude.joined, *runs)

    def _as_list(self, items: Value) -> Value:
        return items if isinstance(items, tuple) else self.listed(items)

    def unpacked(self, items: Value, wanted: int | None = None) -> tuple[Value, ...]:
        found = self._as_list(items)
        if isinstance(found, tuple):
            return found
        if wanted is None:
            raise self.fault("this needs a list whose length is fixed.")
        self.insist(self.compare("==", found.length, wanted), f"this needs {wanted} values.")
        return tuple(self.entry(found, place) for place in range(wanted))

    def kept(self, value: Value) -> Value:
        """For a designer's variable, which may be read again when a generator is spent."""
        if self.is_in_our_code() or not isinstance(value, Deferred):
            return value
        if value.sort == "generator" and value.code in prelude.BUILT_IN.values():
            return self.listed(value)
        if value.sort in ("generator", "comprehension"):
            raise self.fault("a generator cannot be kept. Make it a list, in square brackets.")
        return value

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Name(name):
                return self.variable(name)
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name)
            case ast.Constant(constant):
                return self.number(constant) if is_number(constant) else constant
            case ast.Call():
                return self.call(node)
            case ast.BinOp(left, sign, right) if type(sign) in SIGNS:
                return self.combined(SIGNS[type(sign)], self.value(left), self.value(right))
            case ast.Compare(left, signs, rights):
                return self._chained(self.value(left), [*zip(signs, rights, strict=True)])
            case ast.BoolOp(sign, operands):
                return self._either(isinstance(sign, ast.And), operands)
            case ast.UnaryOp(ast.Not(), operand):
                return self.negation(self.test(operand))
            case ast.UnaryOp(sign, operand):
                number = self.number(self.value(operand))
                if isinstance(number, float) and isinstance(sign, ast.USub):
                    return -number  # which may be infinite
                return self.operate(*UNARY[type(sign)], number)
            case ast.IfExp(test, yes, no):
                return self.fork(self.test(test), lambda: self.value(yes), lambda: self.value(no))
            case ast.Subscript(table, ast.Slice(start, stop, step)):
                items = self.value(table)
                limits = [each and self.value(each) for each in (start, stop, step)]
                return self.each(items, lambda each: self._slice(each, *limits))
            case ast.Subscript(table, key):
                return self.entry(self.value(table), self.value(key))
            case ast.Tuple(items) | ast.List(items):
                return self._written_out(items)
            case ast.NamedExpr(target, source):
                self.assign(target, found := self.value(source))
                return found
            case ast.Set(items):
                return frozenset(map(self._fixed_key, items))
            case ast.Dict(keys, items) if None not in keys:
                pairs = zip(keys, items, strict=True)
                return {self._fixed_key(key): self.value(item) for key, item in pairs if key}
            case ast.ListComp():
                return self.listed(Deferred((), "comprehension", (node, self.scope)))
            case ast.GeneratorExp() | ast.Lambda():
                sort = "lambda" if isinstance(node, ast.Lambda) else "comprehension"
                return Deferred((), sort, (node, self.scope))
            case ast.JoinedStr(pieces):
                return "".join(map(self._piece, pieces))
        raise self.refusal(node)

    def test(self, node: ast.expr) -> Number:
        """Where only its truth matters, `and` and `or` need not keep their operands' values."""
        if isinstance(node, ast.BoolOp):
            return self._either(isinstance(node.op, ast.And), node.values, self.test)  # type: ignore[no-any-return]
        found = self.value(node)
        is_method = isinstance(found, Deferred) and found.sort == "method"
        if (is_method or isinstance(found, FunctionType)) and not self.is_in_our_code():
            raise self.fault(f"{ast.unparse(node)} is a function. Call it, with brackets.")
        return self.truth(found)

    def _either(self, needs_all: bool, operands: list[ast.expr], read: Any = None) -> Value:
        first = (read or self.value)(operands[0])
        if len(operands) == 1:
            return first

        def kept() -> Value:
            if read:
                return not needs_all
            is_narrowed = isinstance(first, OneOf) and not needs_all
            return self.each(first, self._present) if is_narrowed else first

        paths = lambda: self._either(needs_all, operands[1:], read), kept
        return self.fork(self.truth(first), *(paths if needs_all else paths[::-1]))

    def _present(self, value: Value) -> Value:
        """Of what is known to be true, None is no option."""
        return self.fail("this is None here.") if value is None else value

    def _chained(self, left: Value, rest: list[tuple[ast.cmpop, ast.expr]]) -> Value:
        sign, right = rest[0][0], self.value(rest[0][1])
        if not self.is_in_our_code() and (words := _never_alike(left, sign, right)):
            raise self.fault(words)
        if type(sign) in SIGNS:
            holds = self.compare(SIGNS[type(sign)], left, right)
        elif isinstance(sign, ast.In | ast.NotIn):
            holds = self.contains(right, left)
        else:
            holds = self.identical(left, right)
        if isinstance(sign, ast.NotIn | ast.IsNot):
            holds = self.negation(holds)
        if not rest[1:]:
            return holds
        return self.fork(holds, lambda: self._chained(right, rest[1:]), lambda: False)

    def combined(self, sign: str, left: Value, right: Value) -> Value:
        sorts = {described(each) for side in (left, right) for each in options(side)}
        if sign == "+" and sorts == {"a table"}:
            return self.inline(prelude.joined, left, right)
        if sign == "*" and isinstance(right, tuple):
            left, right = right, left
        if sign == "*" and isinstance(left, tuple) and type(right) is int and right <= MAX_UNROLLED:
            return left * right
        return self.operate(sign, left, right)

    def _slice(self, items: Value, start: Value, stop: Value, step: Value) -> Value:
        limits = start, stop, step
        if all(each is None or type(each) is int for each in limits) and step != 0:
            if isinstance(items, tuple | range):
                return items[slice(*limits)]
            if limits == (None, None, -1):
                return self.listed(self.inline(prelude.backward, items))
        if step is not None:
            raise self.fault("this slice cannot have a step.")
        ends = (each if each is None else self.whole(each) for each in (start, stop))
        return self.inline(prelude.sliced, items, *ends)

    def _fixed_key(self, node: ast.expr) -> Value:
        if not is_fixed(key := self.value(node)) or isinstance(key, dict):
            raise self.fault("a set, or the keys of a table, must be fixed numbers or words.")
        return key

    def _piece(self, node: ast.expr) -> str:
        plain = isinstance(node, ast.FormattedValue) and not node.format_spec
        if not is_fixed(found := self.value(node.value if plain else node)):  # type: ignore[attr-defined]
            raise self.fault(
                'text cannot be put together in play. For so many dice, write roll("d6", times=n).'
            )
        return str(found)

    def comprehension(self, node: ast.GeneratorExp, outer: Scope, body: Body) -> None:
        consumer = self.scope
        names = frozenset().union(*(assigned(loop.target) for loop in node.generators))

        def give() -> None:
            item = self.value(node.elt)
            with self.inside(consumer, ends=False):
                body.take(item)

        def passes(tests: list[ast.expr], loops: list[ast.comprehension]) -> None:
            if tests:
                self.fork(self.test(tests[0]), lambda: passes(tests[1:], loops), lambda: None)
            elif loops:
                go_through(self.value(loops[0].iter), loops)
            else:
                give()

        def go_through(items: Value, loops: list[ast.comprehension]) -> None:
            def take(item: Value) -> None:
                self.assign(loops[0].target, item)
                passes(loops[0].ifs, loops[1:])

            if isinstance(items, range) and len(items) <= 16:
                items = tuple(items)
            self.go_through(items, Body(take, body.sets | self.keys(node)))

        with self.inside(self.inner(outer, frozenset())):
            source = self.value(node.generators[0].iter)
        with self.inside(self.inner(outer, names)):
            go_through(source, node.generators)


def _never_alike(left: Value, sign: ast.cmpop, right: Value) -> str:
    """Python would let a word be held against a table or a weapon, and always find them unlike."""
    if isinstance(sign, ast.In | ast.NotIn) and isinstance(left, str | Text):
        table = right.kind if isinstance(right, Ref) else None
        if isinstance(table, Table) and isinstance(table.item, TypeVar):
            return 'these are not words. Write, say, any(w.name == "bow" for w in me.weapons).'
    for word, other in ((left, right), (right, left)):
        if isinstance(sign, ast.Eq | ast.NotEq) and isinstance(word, str | Text):
            if described(other) == "a table":
                return 'a set or a list never equals a word. Write, say, "brave" in me.traits.'
            if isinstance(other, Ref) and not isinstance(other.kind.__eq__, FunctionType):
                return f"{described(other)} is not a word. Compare a stat, such as weapon.name."
    return ""
