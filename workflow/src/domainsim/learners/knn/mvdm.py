"""Nearest neighbours under the modified value difference metric.

The rows are sorted, so they form a trie: neighbours share the sum over their common first features, and
when a sum passes the bound, every row that starts the same way is skipped.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.compiled import step
from domainsim.learners.knn.casebase import EPS
from domainsim.learners.knn.shells import Found, admit


class Trie(NamedTuple):
    #: Per slot (a value of a feature): its class shares, and whether it occurs often enough to trust them.
    shares: Floats
    trusted: Ints
    #: Per row: the first feature in which it differs from the row before.
    forks: Ints
    #: Per row and feature: the next row that differs in this feature or an earlier one.
    skips: Ints
    #: Scratch: per slot its difference from the query's, or -1 until needed; per feature the sum so far.
    deltas: Floats
    sums: Floats


def index_trie(slots: Ints, class_counts: Ints, min_count: int) -> Trie:
    """From a sorted row of slots per instance, and a row of class counts per slot."""
    n_rows, n_features = slots.shape
    totals = class_counts.sum(axis=1)
    differs = np.ones((n_rows + 1, n_features), bool)
    differs[1:-1] = np.logical_or.accumulate(slots[1:] != slots[:-1], axis=1)
    later = np.where(differs, np.arange(n_rows + 1, dtype=np.int32)[:, None], np.int32(n_rows))
    return Trie(
        shares=class_counts / np.maximum(totals, 1)[:, None],
        trusted=(totals >= min_count).astype(np.int8),
        forks=(~differs).sum(axis=1, dtype=np.int32),
        skips=np.minimum.accumulate(later[::-1], axis=0)[::-1][1:].copy(),
        deltas=np.empty(len(totals)),
        sums=np.zeros(n_features + 1),
    )


@step
def search_mvdm(trie: Trie, slots: Ints, weights: Floats, query: Ints, k: int, found: Found) -> int:
    """Fill `found` for a query of slots (-1 for an unseen value), and give the number of rows in it."""
    shares, trusted, forks, skips, deltas, sums = trie
    n_rows, n_features = slots.shape
    deltas[:] = -1.0
    n_found = 0
    # Starting among the rows that begin like the query gives a tight bound early.
    first = _place(slots, query)
    for row, end in ((first, n_rows), (0, first)):
        feature = 0
        while row < end:
            bound = found.shells[k - 1] + EPS
            while feature < n_features:
                slot, asked = slots[row, feature], query[feature]
                if deltas[slot] < 0:
                    delta = 0.0 if slot == asked else 1.0
                    if slot != asked and asked >= 0 and trusted[slot] and trusted[asked]:
                        delta = 0.0
                        for label in range(shares.shape[1]):
                            delta += abs(shares[slot, label] - shares[asked, label])
                        delta /= 2
                    deltas[slot] = weights[feature] * delta
                sums[feature + 1] = sums[feature] + deltas[slot]
                if sums[feature + 1] > bound:
                    break
                feature += 1
            if feature < n_features:
                row = skips[row, feature]
            else:
                if admit(found.shells, k, float(sums[n_features])):
                    found.rows[n_found], found.distances[n_found] = row, sums[n_features]
                    n_found += 1
                row += 1
            feature = forks[row]
    return n_found


@step
def _place(slots: Ints, query: Ints) -> int:
    """The first row that does not sort before the query."""
    low, high = 0, len(slots)
    while low < high:
        middle = (low + high) // 2
        feature = 0
        while feature < len(query) - 1 and slots[middle, feature] == query[feature]:
            feature += 1
        if slots[middle, feature] < query[feature]:
            low = middle + 1
        else:
            high = middle
    return low
