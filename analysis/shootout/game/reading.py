"""Finds which functions and names a game's rules reach, without running them."""

import ast
from collections.abc import Iterable, Iterator
from types import FunctionType, ModuleType
from typing import Any

from shootout.compiler.sources import definition, is_ours, is_pythons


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

    def repeats_by(self, stat: str) -> bool:
        """Does the stat say how often some dice are thrown, or a loop goes round?"""
        holders = {f".{stat}"}

        def holds(node: ast.AST) -> bool:
            named = (getattr(n, "id", f".{getattr(n, 'attr', '')}") for n in ast.walk(node))
            return not holders.isdisjoint(named)

        for node in self._nodes:
            match node:
                case ast.Assign([ast.Name(name)], value) if holds(value):
                    holders.add(name)
        for node in self._nodes:
            match node:
                case ast.Call(ast.Name("roll" | "range" as name), given, named):
                    if any(map(holds, (*given[name == "roll" :], *named))):
                        return True
        return False


def _named(tree: ast.AST, names: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    own = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    own |= {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) if name in names and name not in own:
                yield name, names[name]
            case ast.Attribute(ast.Name(name), part) if isinstance(names.get(name), ModuleType):
                yield f"{name}.{part}", getattr(names[name], part, None)
