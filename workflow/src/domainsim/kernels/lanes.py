"""Vectors of 64 unsigned 16-bit integers, for compiled kernels only.

Numba vectorises long loops by itself, but does not keep a short vector in registers from one loop to the
next. These operations do. LLVM turns each into the widest instructions that the processor has.
"""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from domainsim.arrays import Ints

#: In annotations: such a vector, which has no Python type.
Lanes = Any
LANES = 64
#: The highest value of a lane.
FULL = 2**16 - 1

_LANE = ir.IntType(16)
_VECTOR = ir.VectorType(_LANE, LANES)


def whole_vectors(length: int) -> int:
    """A length, rounded up to a multiple of `LANES`."""
    return length + -length % LANES


def zeros(*shape: int) -> Ints:
    """Return a 16-bit array that starts at a cache line, so that no load fetches more lines than it fills."""
    memory = np.zeros(prod(shape) + LANES, np.uint16)
    start = -memory.ctypes.data // memory.itemsize % LANES
    return memory[start : start + prod(shape)].reshape(shape)


def aligned(values: Ints) -> Ints:
    """Return a 16-bit copy that starts at a cache line."""
    copy = zeros(*values.shape)
    copy[...] = values
    return copy


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _is_row(array: Any) -> bool:
    return bool(array.dtype == types.uint16 and array.ndim == 1 and array.layout == "C")


def _address(context: Any, builder: Any, array_type: Any, array: Any, start: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [start]), _VECTOR.as_pointer())


def _load(_: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, array, *arguments), align=2)

    return (_LANES(array, types.intp), emit) if _is_row(array) else None


def _store(_: Any, array: Any, start: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, array, *arguments[:2]), align=2)

    return (types.void(array, types.intp, _LANES), emit) if _is_row(array) else None


def _repeat(_: Any, value: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _LANES(types.uint16), emit


def _where(_: Any, bits: Any, lanes: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        flags = builder.bitcast(arguments[0], ir.VectorType(ir.IntType(1), LANES))
        return builder.select(flags, arguments[1], _VECTOR(None))

    return _LANES(types.int64, _LANES), emit


def _largest(_: Any, lanes: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        name = f"llvm.vector.reduce.umax.v{LANES}i16"
        reduce = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(_LANE, [_VECTOR]))
        return builder.zext(builder.call(reduce, arguments), ir.IntType(64))

    return types.int64(_LANES), emit


def _of_two(result: Any, instructions: Callable[[Any, Any, Any], Any]) -> Any:
    def operation(_: Any, left: Any, right: Any) -> Any:
        return result(_LANES, _LANES), lambda _, builder, __, arguments: instructions(builder, *arguments)

    return intrinsic(operation)


def _choosing(comparison: str) -> Any:
    return _of_two(_LANES, lambda code, x, y: code.select(code.icmp_unsigned(comparison, x, y), x, y))


#: `load(array, start)` and `store(array, start, lanes)`, for a flat uint16 array. Bounds are not checked.
load = intrinsic(_load)
store = intrinsic(_store)
#: `repeat(value)` has that value in every lane, and `largest(lanes)` is the highest value in any.
repeat = intrinsic(_repeat)
largest = intrinsic(_largest)
#: `where(bits, lanes)` keeps lane i if bit i is set, and has 0 in the others.
where = intrinsic(_where)
#: Lane by lane. Sums and differences wrap around.
add = _of_two(_LANES, lambda code, x, y: code.add(x, y))
subtract = _of_two(_LANES, lambda code, x, y: code.sub(x, y))
bitwise_and = _of_two(_LANES, lambda code, x, y: code.and_(x, y))
minimum = _choosing("<")
maximum = _choosing(">")
#: `FULL` in the lanes that differ, and 0 in the others.
differing = _of_two(_LANES, lambda code, x, y: code.sext(code.icmp_unsigned("!=", x, y), _VECTOR))
#: An integer with bit i set if the first vector's lane i is at least the second's.
at_least = _of_two(
    types.int64, lambda code, x, y: code.bitcast(code.icmp_unsigned(">=", x, y), ir.IntType(LANES))
)
