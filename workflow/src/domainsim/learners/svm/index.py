"""A perfect hash table from features' keys to positive numbers. An absent key gives 0.

A key's high bits choose its bucket. Each bucket has a pilot: a number that is mixed into its keys to give
their slots, chosen so that no two keys share one (as in PTHash). A look-up thus reads one slot and takes no
branch, and the processor can wait for many of them at once.

A slot holds the key's low 32 bits, and then the value. So one absent key in 2³² is taken for a present one.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints, offsets_of
from domainsim.kernels.compiled import inline, kernel

_KEYS_PER_BUCKET = 3
_SLOTS_PER_KEY = 1.25
#: How many keys `values_of` looks up at a time.
_BATCH = 1024
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


class Index(NamedTuple):
    pilots: Ints
    slots: Ints


def build_index(keys: Ints, values: Ints) -> Index:
    """Map keys to values from 1 to 2³² − 1. A key that is given twice gets its first value."""
    pilots = np.zeros(len(keys) // _KEYS_PER_BUCKET + 1, np.uint32)
    index = Index(pilots, np.zeros(int(_SLOTS_PER_KEY * len(keys)) + 64, np.uint64))
    # In this order the keys of a bucket stand together.
    unsigned, order = np.unique(keys.view(np.uint64), return_index=True)
    buckets = (unsigned >> _HALF) * len(pilots) >> _HALF  # as `_scale_to` does
    sizes = np.bincount(buckets.astype(np.int64), minlength=len(pilots))
    # The largest buckets go first, while most slots are free.
    _insert(index, keys[order], values[order], offsets_of(sizes), np.argsort(-sizes, kind="stable"))
    return index


def values_of(index: Index, keys: Ints) -> Ints:
    values = np.empty(keys.shape, np.uint32)
    _look_up_all(index, keys.ravel(), np.empty(_BATCH, np.uint64), values.ravel())
    return values


@inline
def find_values(index: Index, keys: Ints, work: Ints, values: Ints) -> None:
    """Write each key's value to `values`. `work` is space for an unsigned 64-bit number per key.

    The two reads that may miss the cache have short loops of their own, so that many are under way at once.
    """
    for number in range(len(keys)):
        work[number] = _scale_to(len(index.pilots), keys[number])
    for number in range(len(keys)):
        values[number] = index.pilots[work[number]]
    for number in range(len(keys)):
        work[number] = _place(index, keys[number], values[number])
    for number in range(len(keys)):
        work[number] = index.slots[work[number]]
    for number in range(len(keys)):
        # If the key is the slot's, the high half cancels and leaves the value.
        rest = work[number] ^ np.uint64(keys[number]) << _HALF
        values[number] = np.uint32(rest) if rest >> _HALF == 0 else np.uint32(0)


@inline
def _scale_to(size: int, bits: int | np.uint64) -> np.uint64:
    """A number below `size`, from the high half of 64 bits."""
    return (np.uint64(bits) >> _HALF) * np.uint64(size) >> _HALF


@inline
def _place(index: Index, key: int, pilot: int) -> np.uint64:
    return _scale_to(len(index.slots), (np.uint64(key) ^ np.uint64(pilot) * _SCRAMBLE) * _SCRAMBLE)


@kernel
def _insert(index: Index, keys: Ints, values: Ints, offsets: Ints, buckets: Ints) -> None:
    """Try one pilot after another for each bucket, taking its keys out again if one finds its slot taken."""
    for bucket in buckets:
        entry = offsets[bucket]
        while entry < offsets[bucket + 1]:
            place = _place(index, keys[entry], index.pilots[bucket])
            if index.slots[place] == 0:
                index.slots[place] = np.uint64(keys[entry] << 32 | values[entry])
                entry += 1
                continue
            while entry > offsets[bucket]:
                entry -= 1
                index.slots[_place(index, keys[entry], index.pilots[bucket])] = 0
            index.pilots[bucket] += 1


@kernel
def _look_up_all(index: Index, keys: Ints, work: Ints, values: Ints) -> None:
    for start in range(0, len(keys), _BATCH):
        find_values(index, keys[start : start + _BATCH], work, values[start:])
