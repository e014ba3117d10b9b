"""Bit operations for compiled kernels."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _trailing_zeros(_: Any, bits: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


#: `trailing_zeros(bits)` is the place of the lowest bit that is set.
trailing_zeros = intrinsic(_trailing_zeros)
