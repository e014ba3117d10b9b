"""Training rows grouped by their mask, which has a bit for each feature that differs from the query."""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Flags, Floats, Ints
from domainsim.learners.knn.casebase import EPS
from domainsim.learners.knn.ib1 import Memory
from domainsim.learners.knn.overlap import ALL_ROWS, SLACK, descend, list_rows
from domainsim.runtime.bits import trailing_zeros
from domainsim.runtime.compiled import step

#: A search keeps the sets of omitted features that it still serves as the bits of one integer.
MAX_SETS = 62


class Masks(NamedTuple):
    columns: Ints  # feature × row
    #: Each mask's distance; the masks by distance; and each mask's place in that order.
    distances: Floats
    by_distance: Ints
    ranks: Ints
    #: The result: masks, nearest first, each with its first row; and for each row the next with its mask.
    present: Ints
    following: Ints
    #: Scratch: per row, per rank, per depth (the mask so far and the sets served), and per set.
    of_row: Ints
    first: Ints
    path: Ints
    nearest: Floats


def empty_masks(memory: Memory) -> Masks:
    n_rows, n_features = memory.slots.shape
    masks = np.arange(1 << n_features)
    distances = np.zeros(len(masks))
    for feature in memory.bitmaps.sum_order:
        distances += memory.weights[feature] * (masks >> feature & 1)
    by_distance = np.argsort(distances, kind="stable")
    return Masks(
        columns=np.ascontiguousarray(memory.slots.T),
        distances=distances,
        by_distance=by_distance,
        ranks=np.argsort(by_distance).astype(np.int32),
        present=np.empty((len(masks), 2), np.int64),
        following=np.empty(n_rows, np.int32),
        of_row=np.empty(n_rows, np.int32),
        first=np.full(len(masks), -1, np.int32),
        path=np.empty((n_features + 1, 2), np.int64),
        nearest=np.empty(MAX_SETS),
    )


@step
def scan_masks(memory: Memory, masks: Masks) -> int:
    """Find every row's mask, and give the number of distinct ones."""
    of_row, first = masks.of_row, masks.first
    of_row[:] = 0
    for feature, slot in enumerate(memory.query):
        column, bit = masks.columns[feature], np.int32(1 << feature)
        for row in range(len(of_row)):
            of_row[row] |= bit if column[row] != slot else np.int32(0)
    for row in range(len(of_row)):
        rank = masks.ranks[of_row[row]]
        masks.following[row], first[rank] = first[rank], row
    n_masks = 0
    for rank in range(len(first)):
        if first[rank] >= 0:
            masks.present[n_masks, 0], masks.present[n_masks, 1] = masks.by_distance[rank], first[rank]
            first[rank] = -1
            n_masks += 1
    return n_masks


@step
def search_masks(memory: Memory, masks: Masks, cleared: Ints, wanted: Flags, beyond: Floats) -> int:
    """As `scan_masks`, but only those that may be a wanted set's nearest further than its `beyond`.

    This is the search of `overlap.py`, which here drops a branch once it is too far for every set.
    """
    index, query, path, state = memory.bitmaps, memory.query, masks.path, memory.bitmaps.state
    masks.nearest[:] = np.inf
    path[0, :] = 0
    for feature, slot in enumerate(query):
        path[0, 0] |= (slot < 0) << feature
    for which in range(len(cleared)):
        path[0, 1] |= wanted[which] << which
    n_masks = depth = 0
    state[0, 0], state[0, 1] = ALL_ROWS, -1
    while depth >= 0:
        if depth == len(query):
            n_masks = _add_branch(memory, masks, n_masks, cleared, beyond)
            depth -= 1
            continue
        state[depth, 1] += 1
        differs = state[depth, 1] == 1
        mask, served = path[depth, 0] | differs << depth, path[depth, 1] if state[depth, 1] < 2 else 0
        left = served if differs else 0
        while left:
            which = trailing_zeros(left)
            served ^= (masks.distances[mask & ~cleared[which]] > masks.nearest[which] + SLACK) << which
            left &= left - 1
        if not served:
            depth -= 1
        elif descend(index, depth, query[depth], differs):
            depth += 1
            path[depth, 0], path[depth, 1] = mask, served
    return n_masks


@step
def _add_branch(memory: Memory, masks: Masks, n_masks: int, cleared: Ints, beyond: Floats) -> int:
    rows, present = memory.found.rows, masks.present
    n_rows = list_rows(memory.bitmaps, memory.query, rows, 0)
    if not n_rows:
        return n_masks
    mask = masks.path[-1, 0]
    for which in range(len(cleared)):
        distance = masks.distances[mask & ~cleared[which]]
        if masks.path[-1, 1] >> which & 1 and distance - beyond[which] >= EPS:
            masks.nearest[which] = min(masks.nearest[which], distance)
    first = -1
    for i in range(n_rows):
        masks.following[rows[i]] = first
        first = rows[i]
    place = n_masks
    while place and masks.ranks[present[place - 1, 0]] > masks.ranks[mask]:
        present[place, 0], present[place, 1] = present[place - 1, 0], present[place - 1, 1]
        place -= 1
    present[place, 0], present[place, 1] = mask, first
    return n_masks + 1


@step
def vote_shell(
    memory: Memory, masks: Masks, n_masks: int, cleared: int, beyond: float, votes: Floats
) -> float:
    """Add the votes of the nearest shell further than `beyond`, and give its distance."""
    present, distances = masks.present, masks.distances
    # Clearing bits takes at most this off a distance, which bounds how far down the masks to look.
    reach = distances[cleared] + SLACK
    nearest, has_copy, end = np.inf, False, 0
    while end < n_masks and distances[present[end, 0]] - reach <= nearest:
        mask = present[end, 0] & ~cleared
        if distances[mask] - beyond >= EPS:
            nearest = min(nearest, distances[mask])
            has_copy |= mask == 0
        end += 1
    for place in range(end):
        mask = present[place, 0] & ~cleared
        if mask == 0 if has_copy else abs(distances[mask] - nearest) < EPS:
            row = present[place, 1]
            while row >= 0:
                votes[memory.classes[row]] += memory.counts[row]
                row = masks.following[row]
    return nearest
