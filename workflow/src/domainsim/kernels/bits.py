"""Bit operations for compiled kernels, which Numba has only in its private API."""

from numba.cpython.unsafe.numbers import trailing_zeros

__all__ = ["trailing_zeros"]
