"""Reads a game's functions into a program. Each call of a helper is written out in its place."""

import ast
import builtins
import inspect
import linecache
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from textwrap import dedent
from types import FunctionType
from typing import Any

from shootout.errors import unknown
from shootout.game import instructions as do
from shootout.game.expressions import (
    ALLIES,
    ARITHMETIC,
    FOES,
    Expressions,
    Part,
    Value,
)
from shootout.game.instructions import Label, Place, Register
from shootout.game.machine import ASSERTED
from shootout.game.stats import Stats


@dataclass
class Frame:
    """One call of a function."""

    function: FunctionType
    assigned: Counter[str]  # how often each name is
    names: dict[str, Value] = field(default_factory=dict)
    result: Value = None
    end: Label = field(default_factory=Label)
    loops: list[tuple[Label, Label]] = field(default_factory=list)  # the next pass, and the end


def place_of(function: Callable[..., Any], line: int | None = None) -> Place:
    file, line = function.__code__.co_filename, line or function.__code__.co_firstlineno
    name = Path(file).name if "ipy" not in file.lower() else f"the cell of {function.__name__}"
    return Place(name, line, linecache.getline(file, line).strip())


class Statements(Expressions):
    def __init__(self, declared: Mapping[str, Stats]) -> None:
        super().__init__(declared)
        self._frames: list[Frame] = []

    def function(
        self, name: str, function: FunctionType, given: tuple[Any, ...], answers: bool
    ) -> None:
        """`given` are its arguments: each a Part, or the kind of a register already set."""
        self.begin(name)
        self.reading, self.choices, self.place = name, {}, place_of(function)
        values = [each if isinstance(each, Part) else self.register(each) for each in given]
        result = self.called(function, values, {})
        self.place = place_of(function)
        if answers and result is None:
            raise self.place.fault(f"{function.__name__} must return its answer.")
        self.write(do.RETURN, None, self.held(result if answers else 0, "number"))
        self.end()

    def called(self, function: Any, given: list[Value], by_name: dict[str, Value]) -> Value:
        if isinstance(function, ast.Lambda) and len(function.args.args) == len(given) == 1:
            with self._scope(ast.Name(function.args.args[0].arg), given[0]):
                return self.value(function.body)
        tree, place = self._tree(function), self.place
        try:
            bound = inspect.signature(function).bind(*given, **by_name)
        except TypeError as error:
            raise place.fault(f"{function.__name__}: {error}.") from None
        bound.apply_defaults()
        names = (each for each in ast.walk(tree) if isinstance(each, ast.Name))
        frame = Frame(function, Counter(n.id for n in names if isinstance(n.ctx, ast.Store)))
        for name, value in bound.arguments.items():
            frame.names[name] = self.copied(value) if frame.assigned[name] else value
        self._frames.append(frame)
        self._block(tree.body)
        self._frames.pop()
        self.mark(frame.end)
        self.place = place
        return frame.result

    def _tree(self, function: Any) -> ast.FunctionDef:
        if any(frame.function is function for frame in self._frames):
            raise self.place.fault(f"{function.__name__} calls itself. Use a loop.")
        try:
            lines, first = inspect.getsourcelines(function)
            (tree,) = ast.increment_lineno(ast.parse(dedent("".join(lines))), first - 1).body
        except (OSError, TypeError, SyntaxError, ValueError):
            tree = None
        if not isinstance(tree, ast.FunctionDef):
            raise self.place.fault("a rule must be written with def, in a file or a notebook.")
        return tree

    @contextmanager
    def _scope(self, target: ast.expr, value: Value) -> Iterator[None]:
        """For the variable of a lambda or a generator."""
        if not isinstance(target, ast.Name):
            raise self.beyond(target)
        frame = self._frames[-1]
        self._frames.append(replace(frame, names=frame.names | {target.id: value}))
        yield
        self._frames.pop()

    def named(self, name: str) -> Value:
        frame = self._frames[-1]
        if name in frame.names:
            return frame.names[name]
        if frame.assigned[name]:
            raise self.place.fault(f"{name} has no value yet. Give it one above.")
        own = {**frame.function.__globals__, **inspect.getclosurevars(frame.function).nonlocals}
        if name not in own and not hasattr(builtins, name):
            known = [*frame.names, *(each for each in own if not each.startswith("_"))]
            raise self.place.fault(str(unknown("name", name, known)))
        return own[name] if name in own else getattr(builtins, name)

    def _block(self, statements: list[ast.stmt]) -> None:
        for each in statements:
            self.place = place_of(self._frames[-1].function, each.lineno)
            self._statement(each)

    def _statement(self, node: ast.stmt) -> None:
        frame = self._frames[-1]
        match node:
            case ast.Pass():
                pass
            case ast.Expr(value):
                self.value(value)
            case ast.Assign(targets, value):
                found = self.value(value)
                unpacked = any(isinstance(each, ast.Tuple) for each in targets)
                found = self.copied(found) if unpacked else found  # as in a, b = b, a
                for target in targets:
                    self._assign(target, found)
            case ast.AnnAssign(target, _, value) if value:
                self._assign(target, self.value(value))
            case ast.AugAssign(target, sign, value) if type(sign) in ARITHMETIC:
                both = self.value(target), self.value(value)
                self._assign(target, self.worked(ARITHMETIC[type(sign)], *both))
            case ast.If(test, yes, no):
                other, end = Label(), Label()
                self.unless(self.value(test), other)
                self._block(yes)
                if no:
                    self.write(do.JUMP, d=end)
                self.mark(other)
                self._block(no)
                self.mark(end)
            case ast.While(test, body, []):
                self.mark(again := Label())
                self.looping += 1
                self.unless(self.value(test), end := Label())
                self._pass(body, again, end)
                self.looping -= 1
                self.write(do.JUMP, d=again)
                self.mark(end)
            case ast.For(target, items, body, []):
                end = Label()

                def one(item: Value, onward: Label) -> None:
                    self._assign(target, self.copied(item))
                    self._pass(body, onward, end)

                self.each(items, one, end)
                self.mark(end)
            case ast.Break() | ast.Continue():
                self.write(do.JUMP, d=frame.loops[-1][isinstance(node, ast.Break)])
            case ast.Return(value):
                if value:
                    frame.result = self.copied(self.value(value), frame.result)
                    name = frame.function.__name__
                    self._watch(frame.result, f"{name} may end without returning its answer.")
                self.write(do.JUMP, d=frame.end)
            case ast.Assert(test):
                self.unless(self.worked(do.EQUAL, self.truth(self.value(test)), 0), end := Label())
                self.write(do.FAIL, d=ASSERTED)
                self.mark(end)
            case _:
                raise self.beyond(node)

    def _pass(self, body: list[ast.stmt], onward: Label, end: Label) -> None:
        place, loops = self.place, self._frames[-1].loops
        loops.append((onward, end))
        self._block(body)
        loops.pop()
        self.place = place

    def _watch(self, value: Value, words: str) -> None:
        if isinstance(value, Register):
            self.unset[value.number] = words
        else:
            for each in value:
                self._watch(each, words)

    def _assign(self, target: ast.expr, value: Value) -> None:
        frame = self._frames[-1]
        match target:
            case ast.Name(name) if isinstance(value, Part | dict) and frame.assigned[name] == 1:
                frame.names[name] = value
            case ast.Name(name):
                frame.names[name] = self.copied(value, frame.names.get(name))
                self._watch(frame.names[name], f"{name} may have no value here. Give it one above.")
            case ast.Tuple(targets) if type(value) is tuple and len(value) == len(targets):
                for each in zip(targets, value, strict=True):
                    self._assign(*each)
            case ast.Attribute(owner, name):
                self._put(self.value(owner), name, value, target)
            case _:
                raise self.beyond(target)

    def _put(self, owner: Value, name: str, value: Value, target: ast.expr) -> None:
        if name not in self.fields or not isinstance(owner, Register):
            self.attribute(owner, name)
            raise self.place.fault(
                f"{name} is a stat, and stats never change. Keep what changes in the class State."
            )
        if self.reading == "initiative":
            raise self.place.fault("initiative only gives a number, and cannot change a fighter.")
        declared = self.declared["State"].get(name)
        if not declared or declared.spec.type is bool:
            value = self.worked(do.UNEQUAL, self.truth(value), 0)
        given = self.held(owner, "fighter"), self.held(value, "number")
        self.write(do.PUT, None, *given, d=self.fields.index(name), about=target)
        self.program.written.add(name)

    def each(self, node: ast.expr, body: Callable[[Value, Label], None], end: Label) -> None:
        match node:
            case ast.GeneratorExp(item, [loop]) | ast.ListComp(item, [loop]):

                def inner(value: Value, onward: Label) -> None:
                    with self._scope(loop.target, value):
                        for test in loop.ifs:
                            self.unless(self.value(test), onward)
                        found = self.value(item)
                    body(found, onward)

                self.each(loop.iter, inner, end)
            case ast.Call(ast.Name("range"), limits, []) if 1 <= len(limits) <= 3:
                self._counting(list(map(self.value, limits)), body, end)
            case _:
                self._going_through(node, body, end)

    def _counting(self, limits: list[Value], body: Callable[..., None], end: Label) -> None:
        first, stop, step = (*([0] * (len(limits) == 1)), *limits, 1)[:3]
        if type(step) is not int or not step:
            raise self.place.fault("the step of a range must be a fixed whole number.")
        count, stop, again, onward = self.copied(first), self.copied(stop), Label(), Label()
        self.mark(again)
        self.unless(self.worked(do.LESS, *((count, stop) if step > 0 else (stop, count))), end)
        body(count, onward)
        self.mark(onward)
        self.write(do.ADD, count, count, self.held(step))
        self.write(do.JUMP, d=again)

    def _going_through(self, node: ast.expr, body: Callable[..., None], end: Label) -> None:
        items = self.value(node)
        if items is FOES or items is ALLIES:
            fighter = self.copied(None)
            self.mark(again := Label())
            self.write(do.NEXT, fighter, fighter, d=int(items is ALLIES))
            self.unless(fighter, end)
            body(fighter, again)
            self.write(do.JUMP, d=again)
        elif type(items) in (tuple, list, dict, range):
            for item in items:
                body(item, onward := Label())
                self.mark(onward)
        else:
            raise self.beyond(node)
