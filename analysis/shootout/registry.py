"""The studies and the analyses: each is one module, and one line here.

The module has a function of the same name, under `@command`. It loads when it is first used, so
that importing Shootout and listing its commands are quick.
"""

import ast
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from shootout.errors import unknown
from shootout.options import Option

STUDIES = {
    "compare": "shootout.studies.compare",
    "fight": "shootout.studies.fight",
    "duel": "shootout.studies.duel",
    "encounter": "shootout.studies.encounter",
    "aftermath": "shootout.studies.aftermath",
}
ANALYSES = {
    "diff": "shootout.balance.diff",
    "solve": "shootout.balance.solve",
    "rank": "shootout.balance.rank",
    "disagree": "shootout.balance.disagree",
    "sensitivity": "shootout.balance.sensitivity",
    "tactics": "shootout.balance.tactics.weighing",
    "tournament": "shootout.balance.armoury.tournament",
    "price": "shootout.balance.armoury.price",
    "army": "shootout.balance.armies.army",
    "rebalance": "shootout.balance.armoury.rebalance",
    "patch_notes": "shootout.balance.armoury.patch_notes",
    "roles": "shootout.balance.roles",
    "rate": "shootout.balance.rating.placing",
    "audit": "shootout.audit.auditing",
}


class Command(NamedTuple):
    """What a study or an analysis declares."""

    function: Callable[..., Any]
    answer: Any  # the class of what it gives, which has its summary, tables and charts
    own: tuple[Option, ...]
    shared: tuple[Option, ...]  # those that it takes from the table of options
    arguments: tuple[str, ...]  # the options that the command line takes by position
    explorer: str  # its place in the explorer's list of questions, if it has one

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def options(self) -> dict[str, Option]:
        return {each.name: each for each in (*self.shared, *self.own)}


def modules() -> dict[str, str]:
    return STUDIES | ANALYSES


def command(name: str) -> Command:
    if name not in modules():
        raise unknown("study", name, modules())
    declared: Command = getattr(import_module(modules()[name]), name).command
    return declared


def about(name: str) -> str:
    """The first paragraph of its docstring. Reading the source is quicker than importing it."""
    spec: Any = find_spec(modules()[name])
    body = ast.parse(spec.loader.get_source(spec.name)).body
    function = next(each for each in body if getattr(each, "name", None) == name)
    assert isinstance(function, ast.FunctionDef)
    return (ast.get_docstring(function) or "").partition("\n\n")[0]
