"""Reads a game's functions into a program. Each call of a helper is written out in its place."""

import ast
import builtins
import inspect
import linecache
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from textwrap import dedent
from types import FunctionType
from typing import Any

from shootout.errors import unknown
from shootout.game import instructions as do
from shootout.game.calls import CALLS, Calls
from shootout.game.expressions import ARITHMETIC, Part, Value, as_value
from shootout.game.instructions import Label, Place, Register
from shootout.game.machine import ASSERTED, RAISED
from shootout.game.stats import Stats


@dataclass
class Frame:
    """One call of a function."""

    function: FunctionType
    assigned: Counter[str]  # how often each name is
    read: Counter[str]
    in_passing: set[str]  # the names that := assigns
    names: dict[str, Value] = field(default_factory=dict)
    result: Value = None
    end: Label = field(default_factory=Label)
    loops: list[tuple[Label, Label]] = field(default_factory=list)  # the next pass, and the end


def place_of(function: Callable[..., Any], line: int | None = None) -> Place:
    file, line = function.__code__.co_filename, line or function.__code__.co_firstlineno
    name = Path(file).name if "ipy" not in file.lower() else f"the cell of {function.__name__}"
    return Place(name, line, linecache.getline(file, line).strip())


def _names(nodes: Iterable[ast.AST], use: type[ast.expr_context]) -> Counter[str]:
    within = (each for node in nodes for each in ast.walk(node))
    return Counter(n.id for n in within if isinstance(n, ast.Name) and isinstance(n.ctx, use))


class Statements(Calls):
    def __init__(self, declared: Mapping[str, Stats]) -> None:
        super().__init__(declared)
        self._frames: list[Frame] = []

    def function(
        self, name: str, function: FunctionType, given: tuple[Any, ...], answers: bool
    ) -> None:
        """`given` are its arguments: each a Part, or for a register already set its kind or the
        words that it may hold."""
        self.begin(name)
        self.reading, self.choices, self.place = name, {}, place_of(function)
        result = self.called(function, list(map(self._argument, given)), {})
        self.place = place_of(function)
        if answers and result is None:
            raise self.place.fault(f"{function.__name__} must return its answer.")
        self.write(do.RETURN, None, self.held(result if answers else 0, "number"))
        self.end()

    def _argument(self, given: Any) -> Value:
        if type(given) is not tuple:
            return given if isinstance(given, Part) else self.register(given)
        self.choices[word := self.register("word")] = given
        return word

    def called(self, function: FunctionType, given: list[Value], named: dict[str, Value]) -> Value:
        if function.__name__ == "attack" and self.reading != "attack":
            raise self.place.fault("only a turn attacks, and it does so with fight.attack(foe).")
        tree, place = self._tree(function), self.place
        try:
            bound = inspect.signature(function).bind(*given, **named)
        except TypeError as error:
            raise place.fault(f"{function.__name__}: {error}.") from None
        bound.apply_defaults()
        passing = {each.target.id for each in ast.walk(tree) if isinstance(each, ast.NamedExpr)}
        frame = Frame(function, _names(tree.body, ast.Store), _names(tree.body, ast.Load), passing)
        for name, each in bound.arguments.items():
            value = as_value(each)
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
        if tree.decorator_list or hasattr(function, "__wrapped__"):
            raise place_of(inspect.unwrap(function)).fault("rules cannot have a decorator.")
        return tree

    @contextmanager
    def scope(self, target: ast.expr, value: Value) -> Iterator[None]:
        frame, names = self._frames[-1], dict[str, Value]()
        for each, part in self._unpacked(target, value):
            if not isinstance(each, ast.Name):
                raise self.beyond(each)
            names[each.id] = part
        self._frames.append(replace(frame, names=frame.names | names))
        yield
        self._frames.pop()

    def value(self, node: ast.expr) -> Value:
        place, self.place = self.place, place_of(self._frames[-1].function, node.lineno)
        if isinstance(node, ast.NamedExpr):
            self._assign(node.target, found := self.kept(self.value(node.value)))
        else:
            found = super().value(node)
        self.place = place
        return found

    def named(self, name: str) -> Value:
        frame = self._frames[-1]
        if name in frame.names:
            value = frame.names[name]
            return self.kept(value) if name in frame.in_passing else value
        if frame.assigned[name]:
            raise self.place.fault(f"{name} has no value yet. Give it one above.")
        own = {**frame.function.__globals__, **inspect.getclosurevars(frame.function).nonlocals}
        if name not in own and not hasattr(builtins, name):
            if name == "roll":
                raise self.place.fault("roll is missing. Write: from shootout.game import roll")
            if name == "random" or name in random.__all__:
                raise self.place.fault('all chance comes from roll. Write, say, roll("d6").')
            # Only near ones, since a notebook holds many names that are no part of the game.
            known = [*frame.names, *get_close_matches(name, own), *CALLS.split(", ")]
            raise self.place.fault(str(unknown("name", name, known)))
        return as_value(own[name]) if name in own else getattr(builtins, name)

    def _block(self, statements: list[ast.stmt]) -> None:
        for number, each in enumerate(statements, 1):
            self.place = place_of(self._frames[-1].function, each.lineno)
            self._statement(each, statements[number:])

    def _statement(self, node: ast.stmt, after: list[ast.stmt]) -> None:
        frame = self._frames[-1]
        match node:
            case ast.Pass():
                pass
            case ast.Expr(ast.Compare(_, [ast.Eq()])):
                raise self.place.fault("this compares, and changes nothing. To set it, write =.")
            case ast.Expr(value):
                self.value(value)
            case ast.Assign(targets, value):
                found = self._own(value)
                for target in targets:
                    self._assign(target, found, after)
            case ast.AnnAssign(target, _, value) if value:
                self._assign(target, self._own(value), after)
            case ast.AugAssign(ast.Attribute(of, name) as target, sign, value) if (
                type(sign) in ARITHMETIC
            ):
                now = self.attribute(owner := self.value(of), name)
                self._put(owner, name, self.arithmetic(sign, now, self.value(value)), target)
            case ast.AugAssign(target, sign, value) if type(sign) in ARITHMETIC:
                self._assign(target, self.arithmetic(sign, self.value(target), self.value(value)))
            case ast.Match(subject, cases):
                self._match(self.kept(self.value(subject)), cases)
            case ast.If(test, yes, no):
                other, end = Label(), Label()
                self.unless(self.value(test), other)
                self._block(yes)
                if no:
                    self.write(do.JUMP, d=end)
                self.mark(other)
                self._block(no)
                self.mark(end)
            case ast.While(test, body, otherwise):
                self.mark(again := Label())
                self.looping += 1
                self.unless(self.value(test), done := Label())
                self._pass(body, again, end := Label())
                self.looping -= 1
                self.write(do.JUMP, d=again)
                self.mark(done)
                self._block(otherwise)
                self.mark(end)
            case ast.For(target, items, body, otherwise):
                done, end = Label(), Label()

                def one(item: Value, onward: Label) -> None:
                    self._assign(target, self.kept(item), body)
                    self._pass(body, onward, end)

                if isinstance(items, ast.ListComp):  # which Python makes before the first pass
                    self.through(self.listed(items), one, done)
                else:
                    self.each(items, one, done)
                self.mark(done)
                self._block(otherwise)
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
                self.insist(self.value(test), ASSERTED)
            case ast.Raise():
                self.write(do.FAIL, d=RAISED)
            case ast.Global():
                raise self.place.fault("a global never changes. Keep what does in the class State.")
            case _:
                raise self.beyond(node)

    def _own(self, node: ast.expr) -> Value:
        """Its value, in registers that are no variable's: as `a, b = b, a` needs."""
        value = self.value(node)
        shares = isinstance(node, ast.Name | ast.NamedExpr) or not isinstance(value, Register)
        return self.kept(value) if shares else value

    def _match(self, subject: Value, cases: list[ast.match_case]) -> None:
        end = Label()
        for each in cases:
            self.place = place_of(self._frames[-1].function, each.pattern.lineno)
            self.unless(self._fits(subject, each.pattern), other := Label())
            self.unless(self.value(each.guard) if each.guard else True, other)
            self._block(each.body)
            self.write(do.JUMP, d=end)
            self.mark(other)
        self.mark(end)

    def _fits(self, subject: Value, pattern: ast.pattern) -> Value:
        match pattern:
            case ast.MatchValue(value):
                return self.equal(subject, self.value(value))
            case ast.MatchOr(patterns):
                return self.joined(do.MOST, (self._fits(subject, each) for each in patterns), 0)
            case ast.MatchAs(None, None):
                return True
        raise self.place.fault("a case may be numbers or words, joined by |, or else _.")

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
            for each in value.values() if isinstance(value, dict) else value:
                self._watch(each, words)

    def _unpacked(self, target: ast.expr, value: Value) -> Iterator[tuple[ast.expr, Value]]:
        if not isinstance(target, ast.Tuple | ast.List):
            yield target, value
        elif type(value) is tuple and len(value) == len(target.elts):
            for each in zip(target.elts, value, strict=True):
                yield from self._unpacked(*each)
        else:
            raise self.place.fault(f"`{ast.unparse(target)}` needs {len(target.elts)} values.")

    def _assign(self, targets: ast.expr, whole: Value, reach: Sequence[ast.stmt] = ()) -> None:
        """`reach` is what can run only after this. A name that is set nowhere else, and is read
        only there, simply stands for its value, which may then be anything."""
        frame, read = self._frames[-1], _names(reach, ast.Load)
        for target, value in self._unpacked(targets, whole):
            match target:
                case ast.Name(name) if reach and (frame.assigned[name], frame.read[name]) == (
                    1,
                    read[name],
                ):
                    frame.names[name] = value
                case ast.Name(name):
                    frame.names[name] = self.copied(value, frame.names.get(name))
                    self._watch(
                        frame.names[name], f"{name} may have no value here. Give it one above."
                    )
                case ast.Attribute(owner, name):
                    self._put(self.value(owner), name, value, target)
                case ast.Subscript():
                    raise self.place.fault("a table never changes. Use a variable for each entry.")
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
