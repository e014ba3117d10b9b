"""Nearest neighbours under the modified value difference metric.

Every row keeps a fixed-point lower bound on its distance from the last query. A new query updates it only
for the features whose value changed, and the exact distance is added up for the few rows within reach.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.compiled import step
from domainsim.learners.knn.shells import Found, admit

_UNIT = 2.0**16
_NO_QUERY = -2


class Differences(NamedTuple):
    columns: Ints  # feature × row: its slot, which is a value of a feature
    #: Per slot: its class shares, and whether it occurs often enough to trust them.
    shares: Floats
    trusted: Ints
    #: For the last query: its slots; per slot the weighted difference, and its latest step in fixed point;
    #: and per row the bound.
    query: Ints
    deltas: Floats
    steps: Ints
    bounds: Ints


def index_differences(slots: Ints, class_counts: Ints, min_count: int) -> Differences:
    """From a row of slots per instance, and a row of class counts per slot."""
    totals = class_counts.sum(axis=1)
    return Differences(
        columns=np.ascontiguousarray(slots.T, np.uint32),
        shares=class_counts / np.maximum(totals, 1)[:, None],
        trusted=(totals >= min_count).astype(np.int8),
        query=np.full(slots.shape[1], _NO_QUERY),
        deltas=np.zeros(len(totals)),
        steps=np.zeros(len(totals), np.int32),
        bounds=np.zeros(len(slots), np.int32),
    )


@step
def search_mvdm(
    index: Differences, first_slots: Ints, weights: Floats, query: Ints, k: int, found: Found
) -> int:
    """Fill `found` for a query of slots (-1 for an unseen value), and give the number of rows in it."""
    columns, shares, trusted, last, deltas, steps, bounds = index
    for feature, asked in enumerate(query):
        if asked == last[feature]:
            continue
        last[feature] = asked
        for slot in range(first_slots[feature], first_slots[feature + 1]):
            delta = 0.0 if slot == asked else 1.0
            if asked >= 0 and trusted[slot] and trusted[asked]:
                delta = 0.0
                for label in range(shares.shape[1]):
                    delta += abs(shares[slot, label] - shares[asked, label])
                delta /= 2
            steps[slot] = int(weights[feature] * delta * _UNIT) - int(deltas[slot] * _UNIT)
            deltas[slot] = weights[feature] * delta
        column = columns[feature]
        for row in range(len(bounds)):
            bounds[row] += steps[column[row]]

    n_found, reach = 0, 2**31
    for row in range(len(bounds)):
        if bounds[row] <= reach:
            distance = 0.0
            for feature in range(len(query)):
                distance += deltas[columns[feature, row]]
            if admit(found.shells, k, distance):
                found.rows[n_found], found.distances[n_found] = row, distance
                n_found += 1
                reach = int(min(found.shells[k - 1] * _UNIT + 1, reach))
    return n_found
