"""Trained weights, laid out for scoring.

In both layouts a feature has a row with a column per tag, and `row_index` gives the place where it starts.
The row at 0 is empty, so a feature that the model lacks needs no special care.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints, offsets_of
from domainsim.kernels.compiled import inline, kernel
from domainsim.learners.svm.index import Index, build_index
from domainsim.learners.svm.training import Scores, Weights

#: Dense rows are padded to a multiple of this, so that vector instructions can add all of a row.
_VECTOR = 32


class DenseModel(NamedTuple):
    """Whole rows, one after the other. It suits unknown words, for which every column is scored."""

    row_index: Index
    weights: Scores
    profile_scores: Scores


def dense_model(trained: Weights) -> DenseModel:
    n_problems = trained.profile_scores.shape[2]
    padding = -n_problems % _VECTOR
    n_columns = n_problems + padding
    profile_scores = np.pad(trained.profile_scores, [(0, 0), (0, 0), (0, padding)])
    is_used = np.bincount(trained.features, minlength=len(trained.keys)) > 0
    row_starts = np.cumsum(is_used) * n_columns
    weights = np.zeros(row_starts[-1] + n_columns, np.float32)
    weights[row_starts[trained.features] + trained.problems] = trained.values
    return DenseModel(build_index(trained.keys[is_used], row_starts[is_used]), weights, profile_scores)


class PackedModel(NamedTuple):
    """Rows that overlap, with the weights of one in the gaps of others (row displacement).

    It suits known words, whose many features have weights for few tags each. No two rows start at the same
    place, so a cell that records its column also tells which row it belongs to.
    """

    row_index: Index
    #: Each has a column in its high half, and the bits of a 32-bit float in its low half.
    cells: Ints
    profile_scores: Scores


def packed_model(trained: Weights) -> PackedModel:
    n_columns = trained.profile_scores.shape[2]
    sizes = np.bincount(trained.features, minlength=len(trained.keys))
    is_used = sizes > 0
    order = np.argsort(trained.features, kind="stable")
    columns = trained.problems[order]
    row_starts = np.empty(is_used.sum(), np.int64)
    _place_rows(columns, offsets_of(sizes[is_used]), np.zeros(n_columns, np.int64), row_starts)

    cells = np.zeros(row_starts.max(initial=0) + n_columns, np.int64)
    weight_bits = trained.values[order].astype(np.float32).view(np.uint32)
    cells[np.repeat(row_starts, sizes[is_used]) + columns] = columns << 32 | weight_bits
    return PackedModel(build_index(trained.keys[is_used], row_starts), cells, trained.profile_scores)


@kernel
def _place_rows(columns: Ints, offsets: Ints, taken: Ints, row_starts: Ints) -> None:
    """Start each row at the first place after the previous row's start where all its cells are free.

    Only the cells within a row's width of that start matter, so `taken` is a ring: it holds each taken cell's
    place at that place modulo the width.
    """
    start = 0
    for row in range(len(row_starts)):
        start += 1
        entry = offsets[row]
        while entry < offsets[row + 1]:
            place = start + columns[entry]
            if taken[place % len(taken)] == place:
                start += 1
                entry = offsets[row]
            else:
                entry += 1
        for entry in range(offsets[row], offsets[row + 1]):
            place = start + columns[entry]
            taken[place % len(taken)] = place
        row_starts[row] = start


@inline
def weight_in(cell: int, column: int) -> np.float32:
    """The cell's weight if it is for that column, and otherwise 0."""
    bits = np.uint32(cell) if cell >> 32 == column else np.uint32(0)
    return np.uint32(bits).view(np.float32)
