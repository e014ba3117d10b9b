"""Nearest neighbours under the overlap metric when there are few features, as for the tagger's unknown words.

A row's distance depends only on the subset of features in which it matches the query, and six features have
just 64 subsets. So the search goes through the subsets, nearest first, and stops at the first that has rows.
Most have none, which a sieve shows at a glance: it has a bit set for the hash of every subset of every row's
values. A bit may also be set by chance, so the rows themselves are then looked for in bitmaps.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.kernels.bits import trailing_zeros
from domainsim.kernels.compiled import inline, kernel
from domainsim.learners.knn.casebase import EPS
from domainsim.learners.knn.shells import Found, admit

#: Fewer features are made up to this many with ones that always match.
_WIDTH = 6
_MAX_BITMAP_WORDS = 2**24
#: Second values that are equal modulo this share a span of rows, which is then wider than either needs.
_SECOND_VALUES = 128
#: The sieve has at least so many bits for each that may be set.
_BITS_PER_ENTRY = 4


class Sieve(NamedTuple):
    """The index of this search. A subset of features is a number, whose bit f says that f matches."""

    #: All subsets by rising distance, and those distances.
    subsets: Ints
    distances: Floats
    #: A random number per slot. The hash of some values is the sum of theirs.
    slot_hashes: Ints
    #: 64 to a machine word. Their number is a power of two.
    bits: Ints
    #: Per slot, the rows that have it. Then come all rows, and last, for the slot -1, none.
    bitmaps: Ints
    #: Rows are sorted, so those with one first value, or one first and second, lie between two row numbers.
    #: Those numbers are found by the first slot, and by the second slot or -1 for any.
    spans: Ints
    #: Scratch: the query made up to full width, and the hashes of all subsets of either half of it.
    query: Ints
    halves: Ints


def suits_sieve(n_rows: int, first_slots: Ints) -> bool:
    """Say whether the features and their values are few enough for this search."""
    return 2 <= len(first_slots) - 1 <= _WIDTH and n_rows * int(first_slots[-1]) < 64 * _MAX_BITMAP_WORDS


def make_sieve(slots: Ints, first_slots: Ints, weights: Floats, sum_order: Ints) -> Sieve:
    """Index a row of slots per instance. TiMBL adds up the features in the order `sum_order`."""
    n_rows, n_features = slots.shape
    n_slots = int(first_slots[-1])
    subsets = np.arange(2**_WIDTH - 2**n_features, 2**_WIDTH)
    distances = sum(weights[feature] * (~subsets >> feature & 1) for feature in sum_order)
    order = np.argsort(distances, kind="stable")
    sieve = Sieve(
        subsets=subsets[order],
        distances=np.take(distances, order),
        slot_hashes=np.random.default_rng(0).integers(2**56, size=n_slots + 2),  # no answer depends on them
        bits=np.zeros(2 ** (n_rows * len(subsets) * _BITS_PER_ENTRY // 64).bit_length(), np.int64),
        bitmaps=np.zeros((n_slots + 2, (n_rows + 63) // 64), np.int64),
        spans=np.zeros((first_slots[1], _SECOND_VALUES + 1, 2), np.int32),
        query=np.full(_WIDTH, n_slots),
        halves=np.zeros((2, 8), np.int64),
    )
    _enter_rows(sieve, slots)
    return sieve


@kernel
def _enter_rows(sieve: Sieve, slots: Ints) -> None:
    for row in range(len(slots)):
        _set_query(sieve, slots[row])
        for subset in sieve.subsets:
            word, bit = _place_in_sieve(sieve, subset)
            sieve.bits[word] |= bit
        for slot in slots[row]:
            sieve.bitmaps[slot, row >> 6] |= 1 << (row & 63)
        sieve.bitmaps[-2, row >> 6] |= 1 << (row & 63)
        first = slots[row, 0]
        for second in (slots[row, 1] % _SECOND_VALUES, -1):
            if not sieve.spans[first, second, 1]:
                sieve.spans[first, second, 0] = row
            sieve.spans[first, second, 1] = row + 1


@inline
def _set_query(sieve: Sieve, slots: Ints) -> None:
    for feature in range(len(slots)):
        sieve.query[feature] = slots[feature]
    for half in range(2):
        a = sieve.slot_hashes[sieve.query[3 * half]]
        b = sieve.slot_hashes[sieve.query[3 * half + 1]]
        c = sieve.slot_hashes[sieve.query[3 * half + 2]]
        for subset in range(1, 8):
            sieve.halves[half, subset] = a * (subset & 1) + b * (subset >> 1 & 1) + c * (subset >> 2)


@inline
def _place_in_sieve(sieve: Sieve, subset: int) -> tuple[int, int]:
    """The word and the bit for this subset of the query's values."""
    hashed = sieve.halves[0, subset & 7] + sieve.halves[1, subset >> 3 & 7]
    return (hashed >> 6) & (len(sieve.bits) - 1), 1 << (hashed & 63)


@inline
def search_by_sieve(sieve: Sieve, query: Ints, k: int, found: Found) -> int:
    """Fill `found` for a query of slots (-1 for an unseen value), and give the number of rows in it."""
    _set_query(sieve, query)
    n_found = 0
    reach = np.inf
    for rank in range(len(sieve.subsets)):
        distance = sieve.distances[rank]
        if distance > reach:
            break
        word, bit = _place_in_sieve(sieve, sieve.subsets[rank])
        if sieve.bits[word] & bit:
            end = _list_rows(sieve, sieve.subsets[rank], found.rows, n_found)
            if end > n_found and admit(found.shells, k, distance):
                for place in range(n_found, end):
                    found.distances[place] = distance
                n_found = end
                reach = found.shells[k - 1] + EPS
    return n_found


@inline
def _list_rows(sieve: Sieve, subset: int, rows: Ints, n_rows: int) -> int:
    """Append the rows that match in just these features to the first `n_rows`, and give the new count."""
    query = sieve.query
    start, end = 0, 64 * sieve.bitmaps.shape[1]
    if subset & 1 and query[0] >= 0:
        second = query[1] % _SECOND_VALUES if subset & 2 and query[1] >= 0 else -1
        start, end = sieve.spans[query[0], second, 0], sieve.spans[query[0], second, 1]
    slots = query[0], query[1], query[2], query[3], query[4], query[5]  # which stay in registers
    for word in range(max(start, 0) >> 6, (end + 63) >> 6):
        bits = sieve.bitmaps[-2, word]
        for feature in range(_WIDTH):
            flip = (subset >> feature & 1) - 1  # XOR with -1 inverts every bit
            bits &= sieve.bitmaps[slots[feature], word] ^ flip
        while bits:
            rows[n_rows] = 64 * word + trailing_zeros(bits)
            n_rows += 1
            bits &= bits - 1  # clears the lowest bit
    return n_rows
