"""Joins a driver to one system's rules and one kind of dice, by copying the functions it calls."""

import dis
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from hashlib import sha256
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from shootout.engine.job import Job
from shootout.systems import hooks
from shootout.systems.system import System

LIBRARIES = {"numba", "numpy", *sys.stdlib_module_names}  # Numba knows their functions by identity
OUT_OF_LINE: set[CodeType] = set()
F = TypeVar("F", bound=Callable[..., Any])


def out_of_line(function: F) -> F:
    """Kernels inline all that they call, except this: it is large, and called from many places."""
    OUT_OF_LINE.add(function.__code__)
    return function


class Linked(NamedTuple):
    value: Any
    digest: str  # of the code and of every function, table and constant that it reaches


def hook_swaps(system: System) -> dict[Any, Any]:
    own = dict(system.game.swaps) if system.game else {}
    return {getattr(hooks, hook.__name__): hook for hook in system.hooks} | own


def job_swaps(job: Job) -> dict[Any, Any]:
    return hook_swaps(job.system) | dict(job.study.swaps)


def link(
    function: Callable[..., Any],
    swaps: Mapping[Any, Any],
    finish: Callable[[FunctionType, str], Any] = lambda copy, _: copy,
    meet: Callable[[object], object] = lambda value: None,
) -> Linked:
    """Copy a function and all that it calls, with `swaps` made. Callees go through `finish`, and
    `meet` is shown every value that any of them names."""
    swapped = {id(old): new for old, new in swaps.items()}
    done: dict[int, Linked] = {}

    def resolve(value: object) -> Linked:
        value = swapped.get(id(value), value)
        meet(value)
        if not isinstance(value, FunctionType):
            return Linked(value, describe(value))
        if id(value) not in done:
            copied = copy(value)
            done[id(value)] = Linked(finish(*copied), copied.digest)
        return done[id(value)]

    def follow(value: object, paths: list[tuple[str, ...]]) -> Linked:
        """A module gets a stand-in, so that `records.ATTACK` is linked as `ATTACK` would be."""
        if not isinstance(value, ModuleType) or value.__name__.partition(".")[0] in LIBRARIES:
            return resolve(value)
        members, stand_in = within(vars(value), paths), ModuleType(value.__name__)
        vars(stand_in).update(vars(value) | {name: each.value for name, each in members.items()})
        return Linked(stand_in, repr([each.digest for each in members.values()]))

    def within(scope: Mapping[str, Any], paths: list[tuple[str, ...]]) -> dict[str, Linked]:
        return {
            name: follow(scope[name], [path[1:] for path in paths if path[:1] == (name,)])
            for name in sorted({path[0] for path in paths if path} & scope.keys())
        }

    def describe(value: object) -> str:
        """A function that its author jitted is not copied, but its globals are compiled in."""
        if not hasattr(value, "py_func"):
            return _describe(value)
        if id(value) not in done:
            done[id(value)] = Linked(value, "itself")  # it may be recursive
            done[id(value)] = Linked(value, copy(value.py_func).digest)
        return done[id(value)].digest

    def copy(original: Any) -> Linked:
        code, scope = original.__code__, original.__globals__
        used = within(scope, _globals(code))
        free = [resolve(cell.cell_contents) for cell in original.__closure__ or ()]
        through_modules = _members((each.value for each in (*used.values(), *free)), _names(code))
        reached = [each.digest for each in (*used.values(), *free)]
        contents = (code, original.__defaults__, *through_modules)
        digest = sha256(repr([*map(describe, contents), *reached]).encode()).hexdigest()[:16]

        namespace = scope | {name: each.value for name, each in used.items()}
        closure = tuple(CellType(each.value) for each in free)
        clone = FunctionType(code, namespace, original.__name__, original.__defaults__, closure)
        clone.__doc__ = original.__doc__
        return Linked(clone, digest)

    return copy(function)


@cache
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


@cache
def _globals(code: CodeType) -> list[tuple[str, ...]]:
    """Each global that it reads, with the attributes that follow: ("records", "ATTACK")."""
    paths: list[tuple[str, ...]] = []
    dotted = False
    for each in _instructions(code):
        if each.opname == "LOAD_GLOBAL":
            paths.append((each.argval,))
            dotted = True
        elif dotted and each.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            paths[-1] += (each.argval,)
        elif each.opname != "EXTENDED_ARG":
            dotted = False
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return paths + [path for each in inner for path in _globals(each)]


def _names(code: CodeType) -> list[str]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names(each))]


def _members(values: Iterable[object], names: list[str]) -> list[object]:
    """All that these names could reach in the modules among `values`, and in their submodules."""
    modules = [value for value in values if isinstance(value, ModuleType)]
    members = []
    for module in modules:  # it grows
        for member in map(vars(module).get, names):
            members.append(member)
            if isinstance(member, ModuleType) and member not in modules:
                modules.append(member)
    return members


@cache
def _describe_code(code: CodeType) -> str:
    """Constants go by value and not by place, so that a docstring leaves no mark."""
    steps = [
        (op, _describe(code.co_consts[arg or 0]) if op in dis.hasconst else arg)
        for op, arg in ((each.opcode, each.arg) for each in _instructions(code))
    ]
    return repr((steps, code.co_names, code.co_varnames))


def _describe(value: Any) -> str:
    """Text that changes when the value does, and is the same in every process."""
    if isinstance(value, CodeType):
        return _describe_code(value)
    if isinstance(value, np.ndarray):
        return repr((value.dtype, value.shape, value.tobytes()))
    if isinstance(value, tuple):
        return repr([*map(_describe, value), *getattr(value, "_fields", ())])
    if isinstance(value, frozenset):
        return repr(sorted(map(_describe, value)))
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, WeakValueDictionary):  # of pinned arrays, for which their cells speak
        return "pinned"
    if isinstance(value, type):
        members = {name: each.value for name, each in getattr(value, "__members__", {}).items()}
        return repr((value, getattr(value, "_fields", ()), members))
    if isinstance(getattr(value, "digest", None), str):
        return str(value.digest)
    if hasattr(value, "__wrapped__") or isinstance(value, FunctionType):
        return _describe(getattr(getattr(value, "__wrapped__", value), "__code__", None))
    return repr(value)
