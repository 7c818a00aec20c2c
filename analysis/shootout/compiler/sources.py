"""Finds a function's syntax tree, and names a line of it in an error."""

import ast
import linecache
import re
import sys
from functools import lru_cache
from inspect import getblock
from pathlib import Path
from textwrap import dedent
from types import CodeType
from typing import NamedTuple

from shootout.errors import InputError

PACKAGE = Path(__file__).parents[1]
LIBRARY = Path(ast.__file__).parent
GIVEN = {  # to some of a game's functions, and how the others come by each
    "fight": "Write me.fight.",
    "weapon": "Write me.weapon, or pick one of me.weapons.",
    "foe": "Write me.fight.foe, or pick one of me.fight.foes.",
    "at": "Write me.fight.at.",
}


class Place(NamedTuple):
    file: str
    line: int

    @classmethod
    def of(cls, code: CodeType) -> "Place":
        return cls(code.co_filename, code.co_firstlineno)

    @property
    def text(self) -> str:
        return linecache.getline(self.file, self.line).strip()

    def fault(self, words: str) -> InputError:
        where = Path(self.file).name
        if _is_cell(self.file):
            defined = sorted(_definitions("".join(linecache.getlines(self.file))))
            above = [name for line, name in defined if line <= self.line]
            where = f"the cell of {above[-1]}" if above else "a cell"
        return InputError(f"{where}, line {self.line}: {words}\n    {self.text}".rstrip())


def how_to_get(name: str) -> str:
    """Advice on a name that rules use and lack, if it is a usual one."""
    offered = {
        "shootout.game": getattr(sys.modules.get("shootout.game"), "__all__", ()),
        "typing": ("Annotated", "Literal", "NamedTuple"),
        "math": ("floor", "ceil", "sqrt"),
    }
    for module, names in offered.items():
        if name in names:
            return f"{name} is missing. Write: from {module} import {name}"
    if re.fullmatch(r"d\d+", name):
        return f'dice are text, so write "{name}" in quotes.'
    return f"this function is not given {name}. {GIVEN[name]}" if name in GIVEN else ""


@lru_cache(maxsize=1024)
def _is_cell(file: str) -> bool:
    """Of a notebook, whose name would mean nothing to its author."""
    return file.startswith("<ipython-input") or Path(file).parent.name.startswith("ipykernel_")


@lru_cache(maxsize=1024)
def is_ours(file: str) -> bool:
    return Path(file).is_relative_to(PACKAGE)


@lru_cache(maxsize=1024)
def is_pythons(file: str) -> bool:
    within = file.startswith("<frozen") or Path(file).is_relative_to(LIBRARY)
    return within and "site-packages" not in file


def definition(code: CodeType) -> ast.FunctionDef | None:
    lines, first = linecache.getlines(code.co_filename), code.co_firstlineno
    found = _definitions("".join(lines))
    if lines and not found:  # the text around it is not Python, as on a page or in a cell's magics
        found = _definitions("\n" * (first - 1) + dedent("".join(getblock(lines[first - 1 :]))))
    return found.get((first, code.co_name))


@lru_cache(maxsize=256)
def _definitions(text: str) -> dict[tuple[int, str], ast.FunctionDef]:
    try:
        found, nodes = {}, list[ast.AST]([ast.parse(text)])
    except SyntaxError:
        return {}
    while nodes:
        node = nodes.pop()
        nodes += (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.stmt))
        if isinstance(node, ast.FunctionDef):
            first = node.decorator_list[0] if node.decorator_list else node
            found[first.lineno, node.name] = node
    return found


@lru_cache(maxsize=4096)
def assigned(node: ast.AST) -> frozenset[str]:
    """The variables that it may set."""
    if isinstance(node, ast.Name):
        return frozenset([node.id] if isinstance(node.ctx, ast.Store) else ())
    if isinstance(node, ast.comprehension):  # whose own variable is not the function's
        return frozenset().union(*map(assigned, (node.iter, *node.ifs)))
    if isinstance(node, ast.FunctionDef):
        return frozenset([node.name])
    own = [node.name] if isinstance(node, ast.MatchAs) and node.name else []
    return frozenset(own).union(*(assigned.__wrapped__(n) for n in ast.iter_child_nodes(node)))


@lru_cache(maxsize=4096)
def assigned_in(function: ast.FunctionDef) -> frozenset[str]:
    return frozenset().union(*map(assigned, function.body))
