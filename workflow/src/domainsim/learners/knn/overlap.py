"""Nearest neighbours under the overlap metric, found with bitmaps.

An instance's distance is the summed weight of the features in which it differs from the query. The search
walks a binary tree, depth first. Each depth takes one feature, heaviest first, and splits the rows still in
play into those that match the query and those that differ. A branch is dropped once it is further than the
k-th nearest distance so far, and all rows that reach a leaf lie at one distance.

A set of rows is a bitmap with 64 rows to a machine word, stored as pairs (word number, bits) without the
empty words. Rows are sorted by the same features, so the rows with a value fill few words.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints, offsets_of
from domainsim.kernels.bits import trailing_zeros
from domainsim.kernels.compiled import inline, kernel
from domainsim.learners.knn.shells import Found, admit

# Pruning adds the weights in another order than the distance does. This covers the rounding.
SLACK = 1e-9
#: As a set's size: every row is in play, and none is listed.
ALL_ROWS = -1

# The columns of a bitmap's pairs, of `Bitmaps.state`, and of `Bitmaps.reached`.
_WORD, _BITS = range(2)
SIZE, BRANCH = range(2)
_SO_FAR, _UNAVOIDABLE = range(2)
#: The values of `BRANCH`, in the order in which a depth goes through them.
NOT_STARTED, MATCHING, DIFFERING, FINISHED = range(-1, 3)


class Bitmaps(NamedTuple):
    """For each slot (a value of a feature), the rows that have it, as pairs (word number, bits)."""

    starts: Ints
    words: Ints
    #: A slot that fills many words has all of them in a row of `dense` too, else -1 here.
    dense_rows: Ints
    dense: Ints
    sum_order: Ints  # the order in which TiMBL adds up the features
    n_rows: int
    #: Scratch, per depth: the bitmap of the rows still in play.
    sets: Ints
    #: Scratch, per depth: that bitmap's size in words, and the branch taken.
    state: Ints
    #: Scratch, per depth: the distance so far, and what the query's unseen values must add from here on.
    reached: Floats


def index_bitmaps(slots: Ints, n_slots: int, sum_order: Ints) -> Bitmaps:
    """Make a bitmap of the rows that have each slot, from a row of slots per instance."""
    n_rows, n_features = slots.shape
    n_words = (n_rows + 63) // 64
    sizes = np.zeros(n_slots, np.int64)
    _count_words(slots, sizes, np.full(n_slots, -1))
    starts = offsets_of(sizes)
    is_dense = sizes * 32 > n_words
    dense_rows = np.where(is_dense, np.cumsum(is_dense) - 1, -1)
    words = np.zeros((starts[-1], 2), np.int64)
    dense = np.zeros((is_dense.sum(), n_words), np.int64)
    _set_bits(slots, starts, starts.copy(), words, dense_rows, dense)
    depths = n_features + 1
    return Bitmaps(
        starts=starts,
        words=words,
        dense_rows=dense_rows,
        dense=dense,
        sum_order=sum_order,
        n_rows=n_rows,
        sets=np.empty((depths, n_words + 1, 2), np.int64),
        state=np.empty((depths, 2), np.int64),
        reached=np.empty((depths, 2)),
    )


@kernel
def _count_words(slots: Ints, sizes: Ints, last: Ints) -> None:
    """Count the machine words that each slot's bitmap fills. Row r is bit `r & 63` of word `r >> 6`."""
    for row in range(len(slots)):
        for slot in slots[row]:
            sizes[slot] += last[slot] != row >> 6
            last[slot] = row >> 6


@kernel
def _set_bits(slots: Ints, starts: Ints, ends: Ints, words: Ints, dense_rows: Ints, dense: Ints) -> None:
    for row in range(len(slots)):
        for slot in slots[row]:
            if ends[slot] == starts[slot] or words[ends[slot] - 1, _WORD] != row >> 6:
                words[ends[slot], _WORD] = row >> 6
                ends[slot] += 1
            words[ends[slot] - 1, _BITS] |= 1 << (row & 63)
            if dense_rows[slot] >= 0:
                dense[dense_rows[slot], row >> 6] |= 1 << (row & 63)


@inline
def search_overlap(index: Bitmaps, weights: Floats, query: Ints, k: int, found: Found) -> int:
    """Fill `found` for a query of slots (-1 for an unseen value), and give the number of rows in it."""
    state = index.state
    reached = index.reached
    shells = found.shells
    n_features = len(query)
    reached[0, _SO_FAR] = reached[n_features, _UNAVOIDABLE] = 0.0
    for depth in range(n_features - 1, -1, -1):
        if_unseen = weights[depth] if query[depth] < 0 else 0.0
        reached[depth, _UNAVOIDABLE] = reached[depth + 1, _UNAVOIDABLE] + if_unseen
    n_found = depth = 0
    state[0, SIZE] = ALL_ROWS
    state[0, BRANCH] = NOT_STARTED
    while depth >= 0:
        if depth == n_features:
            n_found = _collect(index, weights, query, k, found, n_found)
            depth -= 1
            continue
        state[depth, BRANCH] += 1
        differs = state[depth, BRANCH] == DIFFERING
        distance = reached[depth, _SO_FAR] + (weights[depth] if differs else 0.0)
        least_possible = distance + reached[depth + 1, _UNAVOIDABLE]
        if state[depth, BRANCH] >= FINISHED or least_possible > shells[k - 1] + SLACK:
            depth -= 1
            continue
        if descend(index, depth, query[depth], differs):
            depth += 1
            reached[depth, _SO_FAR] = distance
    return n_found


@inline
def descend(index: Bitmaps, depth: int, slot: int, differs: bool) -> bool:
    """Pass to the next depth the rows in play that have the slot, or lack it. Say if there are any."""
    sets = index.sets
    size = index.state[depth, SIZE]
    if size != ALL_ROWS:
        size = _filter_rows(index, depth, size, depth + 1, slot, differs)
    elif not differs:
        size = index.starts[slot + 1] - index.starts[slot] if slot >= 0 else 0
        for i in range(size):
            sets[depth + 1, i, _WORD] = index.words[index.starts[slot] + i, _WORD]
            sets[depth + 1, i, _BITS] = index.words[index.starts[slot] + i, _BITS]
    index.state[depth + 1, SIZE] = size
    index.state[depth + 1, BRANCH] = NOT_STARTED
    return size != 0


@inline
def _filter_rows(index: Bitmaps, source: int, size: int, target: int, slot: int, differs: bool) -> int:
    """Copy the rows of one set that have the slot, or that lack it, to another. Give its size in words."""
    sets = index.sets
    flip = -1 if differs else 0  # XOR with -1 inverts every bit
    if slot < 0 and not differs:
        return 0
    dense_row = index.dense_rows[slot] if slot >= 0 else -1
    position, end = (index.starts[slot], index.starts[slot + 1]) if slot >= 0 else (0, 0)
    kept = 0
    for i in range(size):
        word = sets[source, i, _WORD]
        if dense_row >= 0:
            having = index.dense[dense_row, word]
        else:
            while position < end and index.words[position, _WORD] < word:
                position += 1
            has_word = position < end and index.words[position, _WORD] == word
            having = index.words[position, _BITS] if has_word else 0
        bits = sets[source, i, _BITS] & (having ^ flip)
        sets[target, kept, _WORD] = word
        sets[target, kept, _BITS] = bits
        kept += bits != 0
    return kept


@inline
def list_rows(index: Bitmaps, query: Ints, rows: Ints, n_rows: int) -> int:
    """Append the rows at the end of a branch to the first `n_rows` of `rows`, and give the new count."""
    sets = index.sets
    state = index.state
    last = len(query)
    size = state[last, SIZE]
    if size == ALL_ROWS:
        size = index.dense.shape[1]
        for word in range(size):
            rows_left = index.n_rows - 64 * word
            sets[last, word, _WORD] = word
            sets[last, word, _BITS] = -1 if rows_left >= 64 else (1 << rows_left) - 1
    # Differences before the first match were not applied, because the set was still large then.
    for depth in range(last):
        if state[depth, BRANCH] == MATCHING:
            break
        size = _filter_rows(index, last, size, last, query[depth], True)
    for i in range(size):
        bits = sets[last, i, _BITS]
        while bits:
            rows[n_rows] = 64 * sets[last, i, _WORD] + trailing_zeros(bits)
            n_rows += 1
            bits &= bits - 1  # clears the lowest bit
    return n_rows


@inline
def _collect(index: Bitmaps, weights: Floats, query: Ints, k: int, found: Found, n_found: int) -> int:
    """Add the rows at the end of a branch, which all lie at one distance."""
    end = list_rows(index, query, found.rows, n_found)
    distance = 0.0
    for depth in index.sum_order:
        distance += weights[depth] if index.state[depth, BRANCH] == DIFFERING else 0.0
    if end == n_found or not admit(found.shells, k, distance):
        return n_found
    found.distances[n_found:end] = distance
    return end
