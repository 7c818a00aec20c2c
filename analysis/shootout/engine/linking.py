"""Joins a driver to one system's rules and one kind of dice, by copying the functions it calls."""

import dis
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import sha256
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from shootout.systems import hooks
from shootout.systems.system import System


class Linked(NamedTuple):
    value: Any
    digest: str  # of the code and of every function, table and constant that it reaches


def hook_swaps(system: System) -> dict[Any, Any]:
    return {getattr(hooks, hook.__name__): hook for hook in system.hooks}


def link(
    function: Callable[..., Any],
    swaps: Mapping[Any, Any],
    finish: Callable[[FunctionType, str], Any] = lambda copy, _: copy,
) -> Linked:
    """Copy a function and all that it calls, with `swaps` made. Callees go through `finish`."""
    swapped = {id(old): new for old, new in swaps.items()}
    done: dict[int, Linked] = {}

    def resolve(value: Any) -> Linked:
        value = swapped.get(id(value), value)
        if not isinstance(value, FunctionType):
            return Linked(value, _describe(value))
        if id(value) not in done:
            copied = copy(value)
            done[id(value)] = Linked(finish(*copied), copied.digest)
        return done[id(value)]

    def copy(original: Any) -> Linked:
        code, scope = original.__code__, original.__globals__
        used = {name: resolve(scope[name]) for name in _globals(code) if name in scope}
        free = [resolve(cell.cell_contents) for cell in original.__closure__ or ()]
        modules = [each.value for each in used.values() if isinstance(each.value, ModuleType)]
        through_modules = [vars(module).get(name) for module in modules for name in code.co_names]
        reached = [each.digest for each in (*used.values(), *free)]
        contents = (code, original.__defaults__, *through_modules)
        digest = sha256(repr([*map(_describe, contents), *reached]).encode()).hexdigest()[:16]

        namespace = scope | {name: each.value for name, each in used.items()}
        closure = tuple(CellType(each.value) for each in free)
        clone = FunctionType(code, namespace, original.__name__, original.__defaults__, closure)
        clone.__doc__ = original.__doc__
        return Linked(clone, digest)

    return copy(function)


@cache
def _globals(code: CodeType) -> list[str]:
    names = {each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"}
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return sorted(names.union(*map(_globals, inner)))


def _describe(value: Any) -> str:
    """Text that changes when the value does, and is the same in every process."""
    if isinstance(value, CodeType):
        constants = [_describe(constant) for constant in value.co_consts]
        return repr((value.co_code, value.co_names, value.co_varnames, constants))
    if isinstance(value, np.ndarray):
        return repr((value.dtype, value.shape, value.tobytes()))
    if isinstance(value, tuple):
        return repr([_describe(item) for item in value])
    if isinstance(value, frozenset):
        return repr(sorted(map(_describe, value)))
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, type):
        members = {name: each.value for name, each in getattr(value, "__members__", {}).items()}
        return repr((value, getattr(value, "_fields", ()), members))
    if isinstance(getattr(value, "digest", None), str):
        return str(value.digest)
    if hasattr(value, "__wrapped__") or isinstance(value, FunctionType):
        return _describe(getattr(getattr(value, "__wrapped__", value), "__code__", None))
    return repr(value)
