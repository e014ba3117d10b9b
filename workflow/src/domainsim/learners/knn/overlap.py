"""Nearest neighbours under the overlap metric, found with bitmaps.

An instance's distance depends only on which features it shares with the query. The search splits the
rows by that, heaviest feature first and 64 rows to a machine word, and drops a branch once it is too far.
Rows are sorted by the same features, so the rows with a value fill few words.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints, offsets_of
from domainsim.learners.knn.shells import Found, admit
from domainsim.runtime.bits import trailing_zeros
from domainsim.runtime.compiled import kernel, step

# Pruning adds the weights in another order than the distance does. This covers the rounding.
SLACK = 1e-9
ALL_ROWS = -1


class Bitmaps(NamedTuple):
    """For each slot (a value of a feature), the rows that have it, as pairs (word number, bits)."""

    starts: Ints
    words: Ints
    #: A slot that fills many words has all of them in a row of `dense` too, else -1 here.
    dense_rows: Ints
    dense: Ints
    sum_order: Ints  # the order in which TiMBL adds up the features
    n_rows: int
    #: Scratch, per depth: the rows still in play, and (their count, the branch taken), and the distance.
    sets: Ints
    state: Ints
    reached: Floats


def index_bitmaps(slots: Ints, n_slots: int, sum_order: Ints) -> Bitmaps:
    """From a row of slots per instance."""
    n_rows, n_features = slots.shape
    n_words = -(-n_rows // 64)
    sizes = _count_words(slots, n_slots)
    starts = offsets_of(sizes)
    is_dense = sizes * 32 > n_words
    dense_rows = np.where(is_dense, np.cumsum(is_dense) - 1, -1)
    words = np.zeros((starts[-1], 2), np.int64)
    dense = np.zeros((is_dense.sum(), n_words), np.int64)
    _set_bits(slots, starts, words, dense_rows, dense)
    depths = n_features + 1
    scratch = np.empty((depths, n_words + 1, 2), np.int64), np.empty((depths, 2), np.int64)
    return Bitmaps(starts, words, dense_rows, dense, sum_order, n_rows, *scratch, np.empty((depths, 2)))


@kernel
def _count_words(slots: Ints, n_slots: int) -> Ints:
    sizes = np.zeros(n_slots, np.int64)
    last = np.full(n_slots, -1, np.int64)
    for row in range(len(slots)):
        for slot in slots[row]:
            sizes[slot] += last[slot] != row >> 6
            last[slot] = row >> 6
    return sizes


@kernel
def _set_bits(slots: Ints, starts: Ints, words: Ints, dense_rows: Ints, dense: Ints) -> None:
    ends = starts.copy()
    for row in range(len(slots)):
        for slot in slots[row]:
            if ends[slot] == starts[slot] or words[ends[slot] - 1, 0] != row >> 6:
                words[ends[slot], 0] = row >> 6
                ends[slot] += 1
            words[ends[slot] - 1, 1] |= 1 << (row & 63)
            if dense_rows[slot] >= 0:
                dense[dense_rows[slot], row >> 6] |= 1 << (row & 63)


@step
def search_overlap(index: Bitmaps, weights: Floats, query: Ints, k: int, found: Found) -> int:
    """Fill `found` for a query of slots (-1 for an unseen value), and give the number of rows in it."""
    state, reached, shells = index.state, index.reached, found.shells
    n_features = len(query)
    # Column 0: the distance so far. Column 1: what the unseen values from here on are bound to add.
    reached[0, 0] = reached[n_features, 1] = 0.0
    for depth in range(n_features - 1, -1, -1):
        reached[depth, 1] = reached[depth + 1, 1] + (weights[depth] if query[depth] < 0 else 0.0)
    n_found = depth = 0
    state[0, 0], state[0, 1] = ALL_ROWS, -1
    while depth >= 0:
        if depth == n_features:
            n_found = _collect(index, weights, query, k, found, n_found)
            depth -= 1
            continue
        state[depth, 1] += 1  # branch 0: the rows that match; branch 1: those that differ
        differs = state[depth, 1] == 1
        distance = reached[depth, 0] + (weights[depth] if differs else 0.0)
        if state[depth, 1] > 1 or distance + reached[depth + 1, 1] > shells[k - 1] + SLACK:
            depth -= 1
            continue
        if descend(index, depth, query[depth], differs):
            depth += 1
            reached[depth, 0] = distance
    return n_found


@step
def descend(index: Bitmaps, depth: int, slot: int, differs: bool) -> bool:
    """Put at the next depth the rows in play that have the slot, or that lack it. Are there any?"""
    sets, size = index.sets, index.state[depth, 0]
    if size != ALL_ROWS:
        size = _keep(index, depth, size, depth + 1, slot, differs)
    elif not differs:
        size = index.starts[slot + 1] - index.starts[slot] if slot >= 0 else 0
        for i in range(size):
            sets[depth + 1, i, 0] = index.words[index.starts[slot] + i, 0]
            sets[depth + 1, i, 1] = index.words[index.starts[slot] + i, 1]
    index.state[depth + 1, 0], index.state[depth + 1, 1] = size, -1
    return size != 0


@step
def _keep(index: Bitmaps, source: int, size: int, target: int, slot: int, differs: bool) -> int:
    """Copy the rows of one set that have the slot, or that lack it, to another. Give its size in words."""
    sets, flip = index.sets, -1 if differs else 0
    if slot < 0 and not differs:
        return 0
    dense_row = index.dense_rows[slot] if slot >= 0 else -1
    position, end = (index.starts[slot], index.starts[slot + 1]) if slot >= 0 else (0, 0)
    kept = 0
    for i in range(size):
        word = sets[source, i, 0]
        if dense_row >= 0:
            having = index.dense[dense_row, word]
        else:
            while position < end and index.words[position, 0] < word:
                position += 1
            having = index.words[position, 1] if position < end and index.words[position, 0] == word else 0
        bits = sets[source, i, 1] & (having ^ flip)
        sets[target, kept, 0], sets[target, kept, 1] = word, bits
        kept += bits != 0
    return kept


@step
def list_rows(index: Bitmaps, query: Ints, rows: Ints, n_rows: int) -> int:
    """Append the rows at the end of a branch to the first `n_rows` of `rows`, and give the new count."""
    sets, state, last = index.sets, index.state, len(query)
    size = state[last, 0]
    if size == ALL_ROWS:
        size = index.dense.shape[1]
        for word in range(size):
            rows_left = index.n_rows - 64 * word
            sets[last, word, 0], sets[last, word, 1] = word, -1 if rows_left >= 64 else (1 << rows_left) - 1
    # Differences before the first match were not applied, because the set was still large then.
    for depth in range(last):
        if state[depth, 1] == 0:
            break
        size = _keep(index, last, size, last, query[depth], True)
    for i in range(size):
        bits = sets[last, i, 1]
        while bits:
            rows[n_rows] = 64 * sets[last, i, 0] + trailing_zeros(bits)
            n_rows += 1
            bits &= bits - 1
    return n_rows


@step
def _collect(index: Bitmaps, weights: Floats, query: Ints, k: int, found: Found, n_found: int) -> int:
    """Add the rows at the end of a branch, which all lie at one distance."""
    end, distance = list_rows(index, query, found.rows, n_found), 0.0
    for depth in index.sum_order:
        distance += weights[depth] if index.state[depth, 1] == 1 else 0.0
    if end == n_found or not admit(found.shells, k, distance):
        return n_found
    found.distances[n_found:end] = distance
    return end
