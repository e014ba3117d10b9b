"""Nearest neighbours under the modified value difference metric (MVDM).

Two values of a feature differ by as much as their class distributions do, so no row can be ruled out by
matching alone, as in `overlap.py`. The search filters with a cheap bound instead.

For each value that a query has had, a cache keeps one byte per row: its difference from that row's value,
rounded down. Their sum bounds a row's distance from below, and the processor adds many rows at once. The
exact distance is then added up for the few rows within reach, the most promising first.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.kernels.compiled import inline
from domainsim.learners.knn.shells import Found, admit

_CACHE_BYTES = 1 << 27
#: Rows per block. Block b has rows b, b + n_blocks and so on, so that all minima are taken side by side.
_BLOCK = 32
#: The highest bound, which the padding after the last row has.
_FAR = 2**16 - 1


class Differences(NamedTuple):
    slots: Ints  # row × feature. A slot is a value of a feature.
    columns: Ints  # the same, transposed
    #: Per slot: its class shares, and whether it occurs often enough to trust them.
    shares: Floats
    trusted: Ints
    #: What a distance of 1 counts in a bound.
    unit: float
    #: The cache, and the slot that each of its lines holds.
    lines: Ints
    held: Ints
    #: Scratch: a byte per slot, a bound per row, and the lowest bound in each block of rows.
    slot_bytes: Ints
    bounds: Ints
    lowest: Ints


def index_differences(slots: Ints, class_counts: Ints, weights: Floats, min_count: int) -> Differences:
    """Prepare the search, from a row of slots per instance and a row of class counts per slot."""
    totals = class_counts.sum(axis=1)
    n_rows = len(slots)
    n_lines = max(1, min(len(totals), _CACHE_BYTES // max(n_rows, 1)))
    n_blocks = (n_rows + _BLOCK - 1) // _BLOCK
    return Differences(
        slots=slots,
        columns=np.ascontiguousarray(slots.T, np.uint32),
        shares=class_counts / np.maximum(totals, 1)[:, None],
        trusted=(totals >= min_count).astype(np.int8),
        unit=min(254, _FAR // len(weights) - 1) / max(float(weights.max()), 1e-9),
        lines=np.empty((n_lines, n_rows), np.uint8),
        held=np.full(n_lines, -1),
        slot_bytes=np.empty(len(totals), np.uint8),
        bounds=np.full(n_blocks * _BLOCK, _FAR, np.uint16),
        lowest=np.empty(n_blocks, np.uint16),
    )


@inline
def search_mvdm(
    index: Differences, first_slots: Ints, weights: Floats, query: Ints, k: int, found: Found
) -> int:
    """Fill `found` for a query of slots (-1 for an unseen value), and give the number of rows in it."""
    slots = index.slots
    shares = index.shares
    trusted = index.trusted
    bounds = index.bounds
    done = _fill_bounds(index, first_slots, weights, query) - 1
    n_found = 0
    reach = _FAR - 1
    width = 64
    # Visit the rows in ever wider bands of bounds. Those up to `done` have been visited, and one beyond
    # `reach` cannot be among the k nearest.
    while done < reach:
        limit = min(done + width, reach)
        for block in range(len(index.lowest)):
            if index.lowest[block] > limit:
                continue
            for row in range(block, len(bounds), len(index.lowest)):
                if bounds[row] > limit or bounds[row] <= done:
                    continue
                distance = 0.0
                for feature, asked in enumerate(query):
                    distance += weights[feature] * value_difference(
                        shares, trusted, asked, slots[row, feature]
                    )
                if admit(found.shells, k, distance):
                    found.rows[n_found] = row
                    found.distances[n_found] = distance
                    n_found += 1
                    reach = int(min(found.shells[k - 1] * index.unit + 1, reach))
                    limit = min(limit, reach)
        done = limit
        width = width + width // 4
    return n_found


@inline
def value_difference(shares: Floats, trusted: Ints, asked: int, slot: int) -> float:
    """Half the L1 distance between two values' class shares. Rare values are only equal or different."""
    if slot == asked:
        return 0.0
    if asked < 0 or not trusted[slot] or not trusted[asked]:
        return 1.0
    total = 0.0
    for label in range(shares.shape[1]):
        total += abs(shares[slot, label] - shares[asked, label])
    return total / 2


@inline
def _fill_bounds(index: Differences, first_slots: Ints, weights: Floats, query: Ints) -> int:
    """Fill `bounds` and `lowest`, and give the lowest of all."""
    bounds = index.bounds[: len(index.slots)]
    slot_bytes = index.slot_bytes
    unseen = 0
    for feature, asked in enumerate(query):
        unseen += int(weights[feature] * index.unit) if asked < 0 else 0
    bounds[:] = unseen
    for feature, asked in enumerate(query):
        if asked < 0:
            continue
        place = asked % len(index.held)
        line = index.lines[place]
        column = index.columns[feature]
        if index.held[place] != asked:  # not in the cache
            index.held[place] = asked
            for slot in range(first_slots[feature], first_slots[feature + 1]):
                difference = value_difference(index.shares, index.trusted, asked, slot)
                slot_bytes[slot] = int(weights[feature] * difference * index.unit)
            for row in range(len(line)):
                line[row] = slot_bytes[column[row]]
        for row in range(len(line)):
            bounds[row] += line[row]
    lowest = index.lowest
    lowest[:] = _FAR
    for start in range(0, len(index.bounds), len(lowest)):
        rows = index.bounds[start : start + len(lowest)]
        for block in range(len(lowest)):
            lowest[block] = min(lowest[block], rows[block])
    least = _FAR
    for bound in lowest:
        least = min(least, bound)
    return least
