"""Turns straight-line arithmetic into a loop of vector instructions.

LLVM's own vectoriser gives these loops half the width, or none, from one edit to the next. So the
function is run once on stand-ins that emit LLVM's portable vector operations, which become
AVX-512, AVX2, SSE or NEON as the machine allows.
"""

from collections.abc import Callable, Sequence
from typing import Any, SupportsInt, TypeAlias

import numba
from llvmlite import ir
from numba.core import cgutils, codegen
from numba.core.base import BaseContext
from numba.extending import intrinsic

from shootout.engine.linking import link

WIDTH = 32  # lanes; arrays must be a multiple of it long
MOST_ROWS = 10
_FEATURES = numba.config.CPU_FEATURES
_AVX512 = "+avx512f" in (codegen.get_host_cpu_features() if _FEATURES is None else _FEATURES)
LONG_WIDTH = WIDTH if _AVX512 else 8  # for 64-bit lanes: more would spill out of the registers


Operand: TypeAlias = "Vector | SupportsInt"


class Vector:
    """Unsigned integers. A result is as wide as the vector on its left."""

    __array_ufunc__ = None

    def __init__(self, builder: ir.IRBuilder, value: ir.Value, array: Any = None) -> None:
        self.builder, self.value, self._array = builder, value, array

    def at(self, places: "Vector") -> "Vector":
        """For an array argument: its items at these places, which are under 2**31."""
        builder, kind = self.builder, self.value.type
        count, bits = kind.count, kind.element.width
        addresses = builder.gep(self._array, [places.value], source_etype=kind.element)
        addresses.type = ir.VectorType(self._array.type, count)  # llvmlite takes it for one
        every = ir.Constant(ir.VectorType(ir.IntType(1), count), [1] * count)
        given = addresses, ir.IntType(32)(1), every, ir.Constant(kind, None)
        signature = ir.FunctionType(kind, [each.type for each in given])
        name = f"llvm.masked.gather.v{count}i{bits}.v{count}p0"
        gather = cgutils.get_or_insert_function(builder.module, signature, name)
        return Vector(builder, builder.call(gather, given))

    def choose(self, yes: "Vector", no: Operand) -> "Vector":
        """By the answer of a comparison."""
        return Vector(self.builder, self.builder.select(self.value, yes.value, yes._like(no)))

    def sized(self, bits: int) -> "Vector":
        kind = ir.VectorType(ir.IntType(bits), self.value.type.count)
        resize = self.builder.zext if bits > self.value.type.element.width else self.builder.trunc
        return Vector(self.builder, resize(self.value, kind))

    def _like(self, other: Operand) -> ir.Value:
        if isinstance(other, Vector):
            return other.sized(self.value.type.element.width).value
        return ir.Constant(self.value.type, [int(other)] * self.value.type.count)

    def _with(self, operation: str, other: Operand) -> "Vector":
        return Vector(self.builder, getattr(self.builder, operation)(self.value, self._like(other)))

    def __add__(self, other: Operand) -> "Vector":
        return self._with("add", other)

    def __mul__(self, other: Operand) -> "Vector":
        return self._with("mul", other)

    def __and__(self, other: Operand) -> "Vector":
        return self._with("and_", other)

    def __xor__(self, other: Operand) -> "Vector":
        return self._with("xor", other)

    def __rshift__(self, other: Operand) -> "Vector":
        return self._with("lshr", other)

    def times_over(self, other: "Vector") -> "Vector":
        """The half of a product that overflows."""
        bits = self.value.type.element.width
        return self.sized(2 * bits)._with("mul", other.sized(bits))._with("lshr", bits).sized(bits)

    def at_most(self, other: "Vector") -> "Vector":
        return (self > other).choose(other.sized(self.value.type.element.width), self)

    def __or__(self, other: Operand) -> "Vector":
        return self._with("or_", other)

    def __lshift__(self, other: Operand) -> "Vector":
        return self._with("shl", other)

    def equals(self, other: Operand) -> "Vector":
        return Vector(self.builder, self.builder.icmp_unsigned("==", self.value, self._like(other)))

    def __sub__(self, other: Operand) -> "Vector":
        return self._with("sub", other)

    def __gt__(self, other: Operand) -> "Vector":
        return Vector(self.builder, self.builder.icmp_unsigned(">", self.value, self._like(other)))


def over_lanes(function: Callable[..., tuple[Vector, ...]], width: int = WIDTH) -> Any:
    """Gives a compiled `loop(lanes, outputs, inputs)`: a tuple of arrays, and one of arguments.

    An array argument stands for its item in each lane, and a number for itself in all. A 2-D
    array is a list of constants, each written WIDTH times; LLVM multiplies by those far better.
    An output that is a comparison fills an array of bytes with a bit for each lane.
    """

    def loop(
        _: object,
        lanes: numba.types.Type,
        outputs: numba.types.BaseTuple,
        inputs: numba.types.BaseTuple,
    ) -> Any:
        def emit(
            context: BaseContext, builder: ir.IRBuilder, signature: object, args: Sequence[ir.Value]
        ) -> ir.Value:
            def place(kind: numba.types.Type, array: ir.Value, lane: ir.Value) -> ir.Value:
                item = builder.gep(context.make_array(kind)(context, builder, array).data, [lane])
                vector = ir.VectorType(ir.IntType(kind.dtype.bitwidth), width)
                return builder.bitcast(item, vector.as_pointer())

            def read(kind: numba.types.Type, value: ir.Value, lane: ir.Value) -> Any:
                if isinstance(kind, numba.types.BaseTuple):
                    items = cgutils.unpack_tuple(builder, value)
                    return [read(*each, lane) for each in zip(kind, items, strict=True)]
                if isinstance(kind, numba.types.Array) and kind.ndim == 2:
                    rows = (place(kind, value, lane.type(WIDTH * row)) for row in range(MOST_ROWS))
                    return [Vector(builder, builder.load(row, align=1)) for row in rows]
                if isinstance(kind, numba.types.Array):
                    whole = context.make_array(kind)(context, builder, value).data
                    return Vector(builder, builder.load(place(kind, value, lane), align=1), whole)
                empty = ir.Constant(ir.VectorType(value.type, width), None)
                first = builder.insert_element(empty, value, ir.IntType(32)(0))
                everywhere = ir.Constant(ir.VectorType(ir.IntType(32), width), None)
                return Vector(builder, builder.shuffle_vector(first, empty, everywhere))

            written = cgutils.unpack_tuple(builder, args[1])
            start, step = (context.get_constant(numba.intp, each) for each in (0, width))
            with cgutils.for_range_slice(builder, start, args[0], step) as (lane, _):
                results = function(*read(inputs, args[2], lane))
                for kind, array, result in zip(outputs, written, results, strict=True):
                    if result.value.type.element.width == 1:
                        bits = builder.bitcast(result.value, ir.IntType(width))
                        to = place(kind, array, builder.udiv(lane, lane.type(8)))
                        builder.store(bits, builder.bitcast(to, bits.type.as_pointer()), align=1)
                    else:
                        value = result.sized(kind.dtype.bitwidth).value
                        builder.store(value, place(kind, array, lane), align=1)
            return context.get_dummy_value()

        return numba.none(numba.intp, outputs, inputs), emit

    compiled = intrinsic(loop)
    methods = [each for each in vars(Vector).values() if callable(each)]
    compiled.digest = "".join(link(each, {}).digest for each in (function, loop, *methods))
    return compiled
