"""Names for the array types that the library passes around, and index arithmetic on them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


def offsets_of(lengths: ArrayLike) -> Ints:
    """Where each of some consecutive runs starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The concatenation of `range(start, start + length)` for each pair."""
    offsets = offsets_of(lengths)
    positions = np.repeat(starts - offsets[:-1], lengths)
    positions += np.arange(offsets[-1])
    return positions


def count_distinct(numbers: Ints) -> tuple[Ints, Ints]:
    """The distinct numbers, rising, and their counts. None may be negative.

    Where they lie close together, a tally is many times faster than the sort in `np.unique`.
    """
    if numbers.max(initial=0) > 20 * len(numbers):
        return np.unique(numbers, return_counts=True)
    counts = np.bincount(numbers)
    distinct = np.flatnonzero(counts > 0)
    return distinct.astype(numbers.dtype), counts[distinct]
