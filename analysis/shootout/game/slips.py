"""Slips in a game file that Python lets pass, and that would leave a part of it unplayed."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from shootout.game.stats import CLASSES
from shootout.spelling import british

OURS = *CLASSES, "Rules", "TITLE", "CREDIT", "INITIATIVE", "HEALTH", "ROUNDS", "ROUND_S"


def slips_in(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Each with its line."""
    bodies = (each.body for each in tree.body if isinstance(each, ast.ClassDef))
    for body in (tree.body, *bodies):
        lines: dict[str, int] = {}
        for name, line in _declared(body):
            if name in lines:
                yield line, f"this {name} replaces that of line {lines[name]}. Keep one."
            lines[name] = line
    used = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Load}
    stated = names_in(tree)
    free = [name for name in OURS if name not in map(british, stated)]
    for name in (name for name in stated if name not in used and british(name) not in OURS):
        if near := get_close_matches(name, free, 1, 0.8):
            yield stated[name], f"nothing reads {name}. Did you mean {near[0]}?"
    if "ROUNDS" in stated and "ROUNDS" not in used and "points" not in stated:
        yield stated["ROUNDS"], "ROUNDS ends a fight only if there is a function points(me)."


def names_in(tree: ast.Module) -> dict[str, int]:
    """The line of each class, function and constant."""
    assigned = (each for each in tree.body if isinstance(each, ast.Assign))
    constants = {ast.unparse(target): each.lineno for each in assigned for target in each.targets}
    return constants | dict(_declared(tree.body))


def _declared(body: list[ast.stmt]) -> Iterator[tuple[str, int]]:
    for each in body:
        match each:
            case ast.ClassDef(name) | ast.FunctionDef(name) | ast.AnnAssign(ast.Name(name)):
                yield name, each.lineno
