"""Makes a Numba kernel, and what kernels need in order to reach compiled rules and their data."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import numba
from llvmlite import ir
from numba.extending import intrinsic

from shootout.runtime.kernels.cache import Cache

F = TypeVar("F", bound=Callable[..., Any])
WORD = ir.IntType(64)
OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    made = numba.njit(**OPTIONS)(function)
    with suppress(RuntimeError):  # nowhere to keep a cache
        made._cache = Cache(function)
    return made  # type: ignore[no-any-return]


def helper(function: F) -> F:
    """For kernels to call."""
    return numba.njit(**OPTIONS, no_cpython_wrapper=True, forceinline=True)(function)  # type: ignore[no-any-return]


@intrinsic  # type: ignore[untyped-decorator]
def call(typing: object, program: Any, frame: Any, key: Any) -> Any:
    """`program` is the addresses of the code, its data and its constants."""

    def emit(context: Any, builder: Any, signature: Any, given: Sequence[Any]) -> Any:
        code, data, constants = (builder.extract_value(given[0], place) for place in range(3))
        words = builder.ptrtoint(context.make_array(frame)(context, builder, given[1]).data, WORD)
        function = builder.inttoptr(code, ir.FunctionType(WORD, [WORD] * 4).as_pointer())
        return builder.call(function, [words, data, constants, given[2]])

    return numba.int64(program, frame, numba.int64), emit


def _reader(item: Any) -> Any:
    def read(typing: object, address: Any, place: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, given: Sequence[Any]) -> Any:
            start = builder.inttoptr(given[0], context.get_value_type(item).as_pointer())
            return builder.load(builder.gep(start, [given[1]]))

        return item(numba.int64, numba.int64), emit

    return intrinsic(read)


int_at, float_at = _reader(numba.int64), _reader(numba.float64)
