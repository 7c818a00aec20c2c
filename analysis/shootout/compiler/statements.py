"""Reads statements, and so whole programs."""

import ast
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from types import FunctionType
from typing import Any

from shootout.compiler.builder import Body, Exit, Scope, Unreachable
from shootout.compiler.calls import Calls
from shootout.compiler.expressions import SIGNS
from shootout.compiler.ir import Number, Program
from shootout.compiler.primitives import Mistake
from shootout.compiler.values import Deferred, Ref, Value
from shootout.errors import InputError

# What Python raises while the compiler works on a value that is put to an unforeseen use.
MISUSES = ArithmeticError, AttributeError, LookupError, TypeError, ValueError
DEPTH = 20_000  # of Python's stack, since every call and branch of the rules nests on it


def program_of(
    play: FunctionType,
    root: type,
    data: type,
    types: Mapping[Any, type] = {},
    steps: bool = False,
    checks_all: bool = False,
    known: Mapping[Any, float] = {},
) -> Program:
    """Of `play(record, data, key)`. The record lies first in the frame. `types` says what each
    TypeVar of the data stands for."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), DEPTH))
    reader = Statements(steps, types)
    reader.scope, reader.checks_all = Scope(play, None, False), checks_all
    reader.root, reader.known = reader.made(root), known
    with suppress(Unreachable):
        reader.inline(
            play, reader.root, Ref(reader.emit("data", int), data), reader.emit("key", int)
        )
    return reader.program


class Statements(Calls):
    def run(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.scope.line = statement.lineno
            try:
                self._statement(statement)
            except MISUSES as error:
                if isinstance(error, InputError) or self.is_in_our_code():
                    raise
                self.scope.line = statement.lineno
                raise self.refusal(statement) from error

    def _statement(self, node: ast.stmt) -> None:
        scope = self.scope
        match node:
            case ast.Assign(targets, source):
                value = self.value(source)
                for target in targets:
                    self.assign(target, value)
            case ast.If(test, body, otherwise):
                self.fork(self.test(test), lambda: self.run(body), lambda: self.run(otherwise))
            case ast.Expr(ast.Yield(item)) if scope.consumer and item:
                scope.consumer.take(self.value(item))
            case ast.Expr(ast.YieldFrom(items)) if scope.consumer:
                self.go_through(self.value(items), scope.consumer)
            case ast.Expr(ast.Compare()):
                raise self.fault("this compares, and changes nothing. To set it, write =.")
            case ast.Expr(source):
                self.value(source)
            case ast.AugAssign(target, sign, source) if type(sign) in SIGNS:
                read, write = self._place_of(target)
                write(self.combined(SIGNS[type(sign)], read(), self.value(source)))
            case ast.AnnAssign(target, _, source):
                if source:
                    self.assign(target, self.value(source))
            case ast.Return(source):
                value = source and self.value(source)
                self.leave(scope.returns, scope.answers(value) if scope.answers else value)
            case ast.For() | ast.While():
                self._loop(node)
            case ast.Continue() | ast.Break():
                self.leave(scope.loops[-1][isinstance(node, ast.Break)])
            case ast.Match(subject, cases):
                self._match(self.value(subject), cases)
            case ast.Assert(test):
                self.check(lambda: self.test(test), "this assertion failed.")
            case ast.Raise(ast.Call(error, [words])) if self.value(error) is Mistake:
                self.fail(self.value(words))
            case ast.Raise():
                self.fail("the rules have raised this error.")
            case ast.Global() | ast.Nonlocal():
                raise self.fault("a global never changes. Keep what does in the class State.")
            case ast.FunctionDef(name, given) if not (given.defaults or node.decorator_list):
                self.assign(ast.Name(name), Deferred((), "function", (node, scope)))
            case ast.Pass():
                pass
            case _:
                raise self.refusal(node)

    def _place_of(self, target: ast.expr) -> tuple[Callable[[], Value], Callable[[Value], None]]:
        """How to read it, and how to set it."""
        match target:
            case ast.Attribute(source, name):
                owner = self.value(source)
                read, write = self.attribute, self.set_attribute
                return partial(read, owner, name), partial(write, owner, name)
            case ast.Subscript(source, index):
                table, key = self.value(source), self.value(index)
                return partial(self.entry, table, key), partial(self.set_entry, table, key)
            case ast.Name(name):
                return lambda: self.variable(name), lambda value: self.assign(target, value)
        raise self.refusal(target)

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name) and (key := self.key(target.id)):
            self.variables[key] = self.kept(value)
        elif isinstance(target, ast.Tuple | ast.List):
            if any(isinstance(each, ast.Starred) for each in target.elts):
                raise self.fault("rules cannot gather the rest with *. Take a slice, as dice[1:].")
            items = self.each(value, lambda each: self.unpacked(each, len(target.elts)))
            if not isinstance(items, tuple) or len(items) != len(target.elts):
                raise self.fault(f"`{ast.unparse(target)}` needs {len(target.elts)} values.")
            for each, item in zip(target.elts, items, strict=True):
                self.assign(each, item)
        else:
            self._place_of(target)[1](value)

    def _loop(self, node: ast.For | ast.While) -> None:
        scope, breaks, ends = self.scope, list[Exit](), list[Exit]()

        def one_pass() -> None:
            scope.loops.append((onward := list[Exit](), breaks))
            self.follow(lambda: self.run(node.body), onward)
            scope.loops.pop()
            scope.line = node.lineno
            self.meet(onward)

        def take(item: Value) -> None:
            self.assign(node.target, item)  # type: ignore[union-attr]
            one_pass()

        def once() -> Number:
            self.fork(self.test(node.test), lambda: None, lambda: self.leave(ends))  # type: ignore[union-attr]
            one_pass()
            if scope.is_checked:
                self.burn()
            return True

        def whole_loop() -> None:
            if isinstance(node, ast.For):
                self.go_through(self.value(node.iter), Body(take, self.keys(node)))
            else:
                self.follow(lambda: self.loop({*self.keys(node)}, once), ends)
                self.meet(ends)
            self.run(node.orelse)

        self.follow(whole_loop, breaks)
        self.meet(breaks)

    def _match(self, subject: Value, cases: list[ast.match_case]) -> None:
        if not cases:
            return
        pattern, guard, body = cases[0].pattern, cases[0].guard, cases[0].body
        self.scope.line = pattern.lineno
        fits = self._fits(subject, pattern)
        if guard:
            fits = self.fork(fits, lambda: self.test(guard), lambda: False)
        self.fork(fits, lambda: self.run(body), lambda: self._match(subject, cases[1:]))

    def _fits(self, subject: Value, pattern: ast.pattern) -> Number:
        match pattern:
            case ast.MatchValue(source):
                return self.compare("==", subject, self.value(source))
            case ast.MatchOr(patterns):
                return self.some(*(self._fits(subject, each) for each in patterns))
            case ast.MatchAs(None, name):
                if name:
                    self.assign(ast.Name(name), subject)
                return True
        raise self.fault("a case may be numbers or words, joined by |, or else _.")
