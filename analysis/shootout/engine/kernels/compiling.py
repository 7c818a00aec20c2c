"""Compiles linked functions, and caches them on disk under a digest of all that they depend on.

Numba's own cache misses edits to a callee in another file, and would run stale rules.
"""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from types import FunctionType
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, errors, event
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import intrinsic, register_jitable

from shootout.engine import job as engine
from shootout.engine import pinned, rounds
from shootout.engine.job import Job, rolls_of
from shootout.engine.kernels.cache import Cache
from shootout.engine.linking import OUT_OF_LINE, job_swaps, link
from shootout.engine.packing import dtype_of
from shootout.errors import InputError
from shootout.systems import records

# Nothing calls these from C, and that wrapper is slow to compile.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_callees: dict[str, FunctionType] = {}
_kernels: dict[str, Any] = {}
_lock = Lock()


def _wipe(_: object, record: numba.types.Record) -> tuple[Signature, Callable[..., ir.Value]]:
    def emit(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Sequence[ir.Value]
    ) -> ir.Value:
        cgutils.memset(builder, args[0], context.get_constant(numba.intp, record.size), 0)
        return context.get_dummy_value()

    return numba.none(record), emit


def _trailing_zeros(
    _: object, bits: numba.types.Integer
) -> tuple[Signature, Callable[..., ir.Value]]:
    def emit(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Sequence[ir.Value]
    ) -> ir.Value:
        return builder.cttz(args[0], cgutils.false_bit)

    return numba.int64(numba.int64), emit


def _pointer_to(item: numba.types.Type) -> Any:
    def at(_: object, address: numba.types.Number) -> tuple[Signature, Callable[..., ir.Value]]:
        def emit(
            context: BaseContext, builder: ir.IRBuilder, made: Signature, args: Sequence[ir.Value]
        ) -> ir.Value:
            whole = context.cast(builder, args[0], address, numba.int64)
            return builder.inttoptr(whole, context.get_value_type(made.return_type))

        return numba.types.CPointer(item)(address), emit

    return intrinsic(at)


def _on_the_stack(_: object) -> tuple[Signature, Callable[..., ir.Value]]:
    def emit(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Sequence[ir.Value]
    ) -> ir.Value:
        return cgutils.alloca_once(builder, ir.DoubleType(), pinned.SCRATCH)

    return numba.types.CPointer(numba.float64)(), emit


# Helpers that Numba cannot compile, and the machine does in an instruction or a few.
INSTRUCTIONS = {
    records.clear: intrinsic(_wipe),
    rounds.first_of: intrinsic(_trailing_zeros),
    pinned.floats_at: _pointer_to(numba.float64),
    pinned.ints_at: _pointer_to(numba.int64),
    pinned.scratch: intrinsic(_on_the_stack),
}


def compiled(
    function: Callable[..., Any], swaps: Mapping[Any, Any] = {}, layout: object = None
) -> Any:
    """`layout` describes the records that it will be called with."""
    with _lock:
        kernel, digest = link(function, {**INSTRUCTIONS, **swaps}, _callee)
        digest = sha256(f"{digest}{layout}".encode()).hexdigest()[:16]
        if digest not in _kernels:
            kernel.__qualname__ = f"{kernel.__name__}_{digest}"
            _kernels[digest] = numba.njit(nogil=True, **OPTIONS)(kernel)
            with suppress(RuntimeError):  # nowhere to write a cache
                _kernels[digest]._cache = Cache(kernel)
        return _kernels[digest]


class Ruled:
    """A kernel that plays a job's study by its system's rules, with one kind of dice."""

    def __init__(self, job: Job, kernel: Callable[..., Any], dice: Mapping[Any, Any]) -> None:
        self._system = system = job.system
        # Not plain ints, or Numba would compile `under` and the like once for each roll.
        numbers = {what: np.int64(index) for index, what in enumerate(rolls_of(system))}
        swaps = {engine.step: job.study.step, **job_swaps(job), **numbers, **dice}
        kinds = job.cells[0], job.terms[0], job.plan
        held = *map(type, kinds), job.study.bout, job.study.member, system.condition, system.wound
        self._kernel = compiled(kernel, swaps, [dtype_of(record) for record in held])

    def __call__(self, *given: object) -> Any:
        try:
            return self._kernel(*given)
        except (errors.NumbaError, errors.UnsupportedBytecodeError) as error:
            raise InputError(
                f"The rules of {self._system.name} cannot be compiled. {_gist(error)}"
            ) from error

    @property
    def is_cold(self) -> bool:
        """Has it yet to be compiled into a cache?"""
        kept = self._kernel._cache
        return not self._kernel.signatures and isinstance(kept, Cache) and kept.is_empty()


def _gist(error: Exception) -> str:
    """Numba's report nests once for each caller. The innermost part names the line at fault."""
    text = re.sub(r"\x1b\[\d*m", "", str(error))
    reason = re.split(r"Failed in nopython mode pipeline.*\n", text)[-1].strip().partition("\n")[0]
    places = re.findall(r'File "(.+)", line (\d+)', text)
    own = (
        f"{Path(file).name}, line {n}: " for file, n in places if "numba" not in Path(file).parts
    )
    where = next(own, "")
    return f"{where}{reason}\nRules may use numbers, tuples, records, dice, ifs and loops."


def _callee(function: FunctionType, digest: str) -> FunctionType:
    if digest not in _callees:
        # Machine code is shared by name, so two bodies must never have the same one.
        function.__qualname__ = f"{function.__name__}_{digest}"
        inline = function.__code__ not in OUT_OF_LINE
        options = {"forceinline": inline, **OPTIONS}
        _callees[digest] = register_jitable(**options)(function)
    return _callees[digest]


@cache
def announce_compiling() -> None:
    logging.getLogger("shootout").warning("Compiling the rules. Later runs skip this.")


class _Notice(event.Listener):  # type: ignore[misc]
    def on_start(self, compiling: event.Event) -> None:
        if compiling.data["dispatcher"] in _kernels.values():
            announce_compiling()

    def on_end(self, compiling: event.Event) -> None:
        pass


event.register("numba:compile", _Notice())
