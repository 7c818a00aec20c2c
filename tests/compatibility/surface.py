"""What docs/compatibility.md calls public: each name, with the arguments that it takes.

As in Python, "path" is required, "show=" is not, and those after "*" go by name.
"""

import inspect
from importlib import import_module
from pkgutil import iter_modules
from typing import NewType, Unpack, get_args, get_origin, get_type_hints

from typer.main import get_command

import shootout as so
from shootout import catalogue, kit
from shootout.charts.usual import CHARTS, chart_for
from shootout.cli import app
from shootout.game.building import FUNCTIONS
from shootout.systems import hooks, registry

# What functions give back. These members are public, but the classes' homes are not.
RETURNED = {
    "results.result.Result": "study frame cells counts provenance exact measures where "
    "distribution table render save plot method house_rules notes",
    "results.comparison.Comparison": "outcomes",
    "results.fights.Fights": "survival",
    "results.duels.Duels": "fighters",
    "results.encounters.Encounters": "characters",
    "results.aftermaths.Aftermaths": "by_time",
    "results.tables.Table": "title frame notes provenance render save",
    "results.finding.Finding": "study details table render save plot method house_rules",
    "dice.exact.Odds": "least chances cut_off by_total mean at_least at_most",
    "studies.explain.Replay": "lines results",
    "studies.conformance.Conformance": "passed faults",
    "report.reproducing.Reproduction": "rows differences notes",
    "sweep.forecast.Forecast": "cells cells_to_run trials_to_run seconds disk_bytes threads",
    "sweep.standing.Status": "study goal state cells cells_done cells_stored trials disk_bytes "
    "damaged",
}
SHIPPED = "asmrb", "leadchrome", "dkon"


def surface():
    return dict(sorted([*_python(), *_returned(), *_names(), *_commands(get_command(app))]))


def breaks(released, today):
    """Each way in which a program written against `released` could fail."""
    for name, then in released.items():
        if name not in today:
            yield f"{name} is gone"
            continue
        now = today[name]
        for argument in sorted(_taken(then) - _taken(now)):
            yield f"{name} no longer takes {argument}"
        for argument in sorted(_required(now) - _required(then)):
            yield f"{name} now requires {argument}"
        if _in_order(now)[: len(_in_order(then))] != _in_order(then):
            yield f"{name} takes its arguments in another order"


def _taken(arguments):
    return {each.rstrip("=") for each in arguments} - {"*"}


def _required(arguments):
    return {each for each in arguments if not each.endswith("=") and not each.startswith("*")}


def _in_order(arguments):
    return [each.rstrip("=") for each in arguments[: [*arguments, "*"].index("*")]]


def _python():
    modules = [so, kit, so.sweep, so.game]
    for system in SHIPPED:
        package = import_module(f"shootout.systems.{system}.calculators")
        modules += [
            import_module(f"{package.__name__}.{m.name}") for m in iter_modules(package.__path__)
        ]
    for module in modules:
        for name in module.__all__:
            yield f"{module.__name__}.{name}", _arguments(getattr(module, name))
    for name in ("formula", "figured", "house", "get"):
        yield f"shootout.kit.Sheet.{name}", _arguments(getattr(kit.Sheet, name))
    for record in (kit.Condition, kit.Wound):
        yield f"fields {record.__name__}", _by_name(get_type_hints(record))
    for hook in (*hooks.REQUIRED, *hooks.OPTIONAL):
        yield f"hook {hook.__name__}", _arguments(hook)
    for name, function in FUNCTIONS.items():
        yield f"game function {name}", function.arguments.split(", ")
    for study, charts in CHARTS.items():
        for chart in (each.partition(".")[2] for each in charts):
            _, *options = _arguments(chart_for(study, chart))
            yield f"chart {study} {chart}", _by_name(_taken(options))


def _returned():
    for path, members in RETURNED.items():
        home, _, name = path.rpartition(".")
        kind = getattr(import_module(f"shootout.{home}"), name)
        fields = {*get_type_hints(kind), *inspect.signature(kind).parameters}
        for member in members.split():
            if hasattr(kind, member) or member in fields:
                yield f"{name}.{member}", _arguments(getattr(kind, member, None))


def _names():
    """The words that arguments and users' files hold."""
    for system in map(registry.find, SHIPPED):
        yield f"switches {system.name}", _by_name(each.name for each in system.rules.switches())
        for entry_type, specs in system.specs.items():
            yield f"stats {system.name} {entry_type}", _by_name(specs)
    for entry_type, shelf in catalogue.load([], registry.specs()).shelves.items():
        names = (name for entry in shelf.entries for name in (entry.name, *entry.aliases))
        yield f"entries {entry_type}", _by_name(names)


def _commands(command, name="shootout"):
    placed = [(p.name, p) for p in command.params if p.param_type_name == "argument"]
    flags = [
        (flag, p)
        for p in command.params
        if p.param_type_name == "option"
        for flag in (*p.opts, *p.secondary_opts)
    ]
    first, rest = ([word + "=" * (not p.required) for word, p in each] for each in (placed, flags))
    yield name, [*first, "*", *rest]
    for word, each in getattr(command, "commands", {}).items():
        yield from _commands(each, f"{name} {word}")


def _by_name(names):
    return ["*", *(f"{name}=" for name in sorted(names))]


def _arguments(thing):
    if (
        not callable(thing)
        or isinstance(thing, NewType)
        or (isinstance(thing, type) and issubclass(thing, Exception))
    ):
        return []
    placed, named = [], []
    for name, p in inspect.signature(thing).parameters.items():
        if get_origin(p.annotation) is Unpack:
            named += [f"{key}=" for key in get_args(p.annotation)[0].__annotations__]
        elif p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            named.append("*args" if p.kind is p.VAR_POSITIONAL else "**options")
        else:
            spelled = name + "=" * (p.default is not p.empty)
            (named if p.kind is p.KEYWORD_ONLY else placed).append(spelled)
    return placed + ["*"] * bool(named) + named
