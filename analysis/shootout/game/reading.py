"""Finds which functions and names a game's rules reach, without running them."""

import ast
from collections.abc import Iterable, Iterator
from enum import EnumType
from types import FunctionType, ModuleType
from typing import Any

from shootout.compiler.sources import Place, assigned, definition, is_ours, is_pythons
from shootout.compiler.values import fixed, parts
from shootout.dice.rolls import MAX_DICE, roll
from shootout.game.choices import choose, choose_together, may

COUNTED = "a number of throws or passes"


class Reach:
    """Of some functions, and all of the designer's that they call."""

    def __init__(self, functions: Iterable[FunctionType]) -> None:
        self.trees: dict[FunctionType, ast.AST] = {}
        self.globals: dict[str, Any] = {}  # that they name
        waiting = list(functions)
        while waiting:
            function = waiting.pop(0)
            file = function.__code__.co_filename
            if function in self.trees or is_ours(file) or is_pythons(file):
                continue
            self.trees[function] = definition(function.__code__) or ast.Pass()
            for name, found in _named(self.trees[function], function.__globals__):
                self.globals[name] = found
                waiting += [found] * isinstance(found, FunctionType)
        self._nodes = [node for tree in self.trees.values() for node in ast.walk(tree)]
        attributes = [node for node in self._nodes if isinstance(node, ast.Attribute)]
        self.fields = {node.attr for node in attributes}
        self.written = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
        self.of_at = {n.attr for n in attributes if ast.unparse(n.value).split(".")[-1] == "at"}

    def written_to_others(self) -> set[str]:
        """The fields that may be set on anything but the first function's first argument."""
        own = {
            node
            for function, tree in [*self.trees.items()][:1]
            for node in ast.walk(tree)
            if isinstance(node, ast.Attribute)
            and ast.unparse(node.value) == function.__code__.co_varnames[0]
        }
        others = (n for n in self._nodes if isinstance(n, ast.Attribute) and n not in own)
        return {node.attr for node in others if isinstance(node.ctx, ast.Store)}

    def place_of(self, name: str) -> Place | None:
        """Where a global, or a field of `at`, is first named."""
        for function, tree in self.trees.items():
            for node in (n for n in ast.walk(tree) if isinstance(n, ast.Name | ast.Attribute)):
                if ast.unparse(node).rpartition("at.")[2] == name:
                    return Place(function.__code__.co_filename, node.lineno)
        return None

    @property
    def needs_foe(self) -> bool:
        """Does it use `fight.foe`, or attack without saying whom?"""
        calls = (node for node in self._nodes if isinstance(node, ast.Call) and not node.args)
        return "foe" in self.fields or any(getattr(n.func, "attr", "") == "attack" for n in calls)

    @property
    def written_to_oneself(self) -> set[str]:
        """The fields that are set on anybody who is not called `foe`."""
        return {
            node.attr
            for node in self._nodes
            if isinstance(node, ast.Attribute)
            and isinstance(node.ctx, ast.Store)
            and ast.unparse(node.value) != "foe"
        }

    def choices(self) -> tuple[str, ...]:
        """Their names. Where one is worked out, it may be any text in the rules."""
        places = {id(may): 1, id(choose): 1, id(choose_together): 2}
        if not places.keys() & {*map(id, self.globals.values())}:
            return ()
        names = []
        for call in (node for node in self._nodes if isinstance(node, ast.Call)):
            if place := places.get(id(self.globals.get(ast.unparse(call.func)))):
                name = call.args[place] if place < len(call.args) else None
                names += [str(name.value)] if isinstance(name, ast.Constant) else self.texts()
        return tuple(dict.fromkeys(names or self.texts() or [""]))

    def texts(self) -> list[str]:
        written = [node.value for node in self._nodes if isinstance(node, ast.Constant)]
        held = [[*each] if isinstance(each, EnumType) else each for each in self.globals.values()]
        every = (*written, *parts(fixed(held)))
        names = (each if isinstance(each, str) else getattr(each, "name", None) for each in every)
        return [str(each) for each in names if isinstance(each, str)]

    def words_sought(self, stat: str) -> dict[str, Place]:
        """Those that a stat, or a variable of its name, is tested for or looked up by."""
        found: dict[str, Place] = {}
        for function, tree in self.trees.items():
            for node in ast.walk(tree):
                sides = _sides(node)
                if any(ast.unparse(each).rpartition(".")[2] == stat for each in sides):
                    for word in (part for each in sides for part in ast.walk(each)):
                        if isinstance(word, ast.Constant) and isinstance(word.value, str):
                            place = Place(function.__code__.co_filename, word.lineno)
                            found.setdefault(word.value.casefold(), place)
        return found

    def repeats_by(self, stat: str) -> bool:
        """Does the stat count how often some dice are thrown, or a loop goes round?"""
        flows = [flow for tree in self.trees.values() for flow in self._flows(tree)]
        holders = {f".{stat}"}
        while more := {to for sources, to in flows if sources & holders} - holders:
            holders |= more
        return COUNTED in holders

    def _flows(self, tree: ast.AST) -> Iterator[tuple[set[str], str]]:
        """The names that each name's value is worked out from. Those of a variable begin with
        its function's."""
        own = getattr(tree, "name", "")
        parameters = {f.__name__: f.__code__.co_varnames for f in self.trees}
        for node in ast.walk(tree):
            match node:
                case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                    for target, value in zip(targets, values, strict=False):
                        yield from ((_amounts(own, value), to) for to in _amounts(own, target))
                case ast.Assign() | ast.AugAssign() | ast.AnnAssign() | ast.NamedExpr():
                    for name in assigned(node) if node.value else ():
                        yield _amounts(own, node.value), f"{own} {name}"
                case ast.Return(value):
                    yield _amounts(own, value), f"{own}()"
                case ast.While(test):
                    yield _amounts(own, test, tested=True), COUNTED
                case ast.Call(ast.Name(name), given, named) if name in parameters:
                    by_name = ((each.arg, each.value) for each in named)
                    for parameter, value in (*zip(parameters[name], given, strict=False), *by_name):
                        yield _amounts(own, value), f"{name} {parameter}"
                case ast.Call(ast.Name("range"), given):
                    yield from ((_amounts(own, each), COUNTED) for each in given)
                case ast.Call() if self._is_roll(node.func):
                    yield _amounts(own, _times(node)), COUNTED

    def _is_roll(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Name):
            return self.globals.get(node.id) is roll
        return isinstance(node, ast.Attribute) and node.attr == "roll"

    def most_times(self) -> int:
        """That one roll may throw its dice. Each number of throws costs a table."""
        calls = [n for n in self._nodes if isinstance(n, ast.Call) and self._is_roll(n.func)]
        if len(calls) < sum(map(self._is_roll, self._nodes)):  # it is passed about
            return MAX_DICE
        return max((_most(_times(each)) for each in calls), default=1)

    def table_keys(self) -> list[str]:
        """The texts in the rules' sets, and by which their tables are looked up."""
        tables = parts(fixed([*self.globals.values()]))
        keys = [key for each in tables if isinstance(each, dict | frozenset) for key in each]
        for node in self._nodes:
            if isinstance(node, ast.Dict | ast.Set):
                written = node.keys if isinstance(node, ast.Dict) else node.elts
                keys += [each.value for each in written if isinstance(each, ast.Constant)]
        return sorted(key for key in keys if isinstance(key, str))


def _sides(node: ast.AST) -> list[ast.AST]:
    """What a test or a look-up sets against each other."""
    match node:
        case ast.Compare(left, _, others):
            return [left, *others]
        case ast.Subscript(table, key) | ast.Call(ast.Attribute(table, "get"), [key, *_]):
            return [table, key]
        case ast.Match(subject, cases):
            return [subject, *(each.pattern for each in cases)]
    return []


def _times(call: ast.Call) -> ast.expr:
    named = [each.value for each in call.keywords if each.arg == "times"]
    starred = [each for each in call.args if isinstance(each, ast.Starred)]
    return (*starred, *call.args[1:], *named, ast.Constant(1))[0]


def _most(times: ast.expr) -> int:
    match times:
        case ast.Constant(int(number)):
            return min(number, MAX_DICE)
        case ast.IfExp(_, yes, no):
            return max(_most(yes), _most(no))
    return MAX_DICE


def _amounts(function: str, node: ast.AST | None, tested: bool = False) -> set[str]:
    """The names in an expression, but for those that are only tested."""
    match node:
        case ast.Name(name):
            return {f"{function} {name}", f"{name}()"}
        case ast.Attribute(_, name):
            return {f".{name}"}
        case ast.IfExp(_, yes, no):
            return _amounts(function, yes) | _amounts(function, no)
    if node is None or (isinstance(node, ast.Compare) and not tested):
        return set()
    return set().union(*(_amounts(function, each, tested) for each in ast.iter_child_nodes(node)))


def _named(tree: ast.AST, names: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    own = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    own |= {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) if name in names and name not in own:
                yield name, names[name]
            case ast.Attribute(ast.Name(name), part) if isinstance(names.get(name), ModuleType):
                yield f"{name}.{part}", getattr(names[name], part, None)
