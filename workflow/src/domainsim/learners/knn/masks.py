"""Training rows grouped by their mask, which has a bit for each feature that differs from the query.

Rows with one mask lie at one distance, whichever features are omitted. `scan_masks` and `search_masks` both
list a query's masks, nearest first, each with a linked list of its rows. `vote_shell` then reads that list
once per set of omitted features. Such a set is given as `cleared`: the bits that it takes out of every mask.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Flags, Floats, Ints
from domainsim.learners.knn.casebase import EPS
from domainsim.learners.knn.ib1 import Memory
from domainsim.learners.knn.overlap import (
    ALL_ROWS,
    BRANCH,
    DIFFERING,
    FINISHED,
    NOT_STARTED,
    SIZE,
    SLACK,
    descend,
    list_rows,
)
from domainsim.runtime.bits import trailing_zeros
from domainsim.runtime.compiled import step

#: A search keeps the sets of omitted features that it still serves as the bits of one integer.
MAX_SETS = 62

# The columns of `Masks.present`, and of `Masks.path`.
_MASK, _FIRST_ROW = range(2)
_MASK_SO_FAR, _SERVED = range(2)


class Masks(NamedTuple):
    columns: Ints  # feature × row
    #: Each mask's distance; the masks by distance; and each mask's place in that order.
    distances: Floats
    by_distance: Ints
    ranks: Ints
    #: The result: masks, nearest first, each with its first row; and for each row the next with its mask.
    present: Ints
    following: Ints
    #: Scratch: each row's mask, and per rank the first row with that mask.
    of_row: Ints
    first: Ints
    #: Scratch, per depth of the search: the mask so far, and a bit for each set that the branch still serves.
    path: Ints
    #: Scratch, per set: the nearest distance found so far.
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
    of_row = masks.of_row
    first = masks.first
    of_row[:] = 0
    for feature, slot in enumerate(memory.query):
        column = masks.columns[feature]
        bit = np.int32(1 << feature)
        for row in range(len(of_row)):
            of_row[row] |= bit if column[row] != slot else np.int32(0)
    for row in range(len(of_row)):
        rank = masks.ranks[of_row[row]]
        masks.following[row] = first[rank]
        first[rank] = row
    n_masks = 0
    for rank in range(len(first)):
        if first[rank] >= 0:
            masks.present[n_masks, _MASK] = masks.by_distance[rank]
            masks.present[n_masks, _FIRST_ROW] = first[rank]
            first[rank] = -1
            n_masks += 1
    return n_masks


@step
def search_masks(memory: Memory, masks: Masks, cleared: Ints, wanted: Flags, beyond: Floats) -> int:
    """As `scan_masks`, but only those that may be a wanted set's nearest further than its `beyond`.

    This is the search of `overlap.py`, which here drops a branch once it is too far for every set.
    """
    index = memory.bitmaps
    query = memory.query
    path = masks.path
    state = memory.bitmaps.state
    masks.nearest[:] = np.inf
    path[0, :] = 0
    for feature, slot in enumerate(query):
        path[0, _MASK_SO_FAR] |= (slot < 0) << feature
    for which in range(len(cleared)):
        path[0, _SERVED] |= wanted[which] << which
    n_masks = depth = 0
    state[0, SIZE] = ALL_ROWS
    state[0, BRANCH] = NOT_STARTED
    while depth >= 0:
        if depth == len(query):
            n_masks = _add_branch(memory, masks, n_masks, cleared, beyond)
            depth -= 1
            continue
        state[depth, BRANCH] += 1
        differs = state[depth, BRANCH] == DIFFERING
        mask = path[depth, _MASK_SO_FAR] | differs << depth
        served = path[depth, _SERVED] if state[depth, BRANCH] < FINISHED else 0
        unchecked = served if differs else 0  # only a difference can take a branch out of a set's reach
        while unchecked:
            which = trailing_zeros(unchecked)
            too_far = masks.distances[mask & ~cleared[which]] > masks.nearest[which] + SLACK
            served ^= too_far << which
            unchecked &= unchecked - 1
        if not served:
            depth -= 1
        elif descend(index, depth, query[depth], differs):
            depth += 1
            path[depth, _MASK_SO_FAR] = mask
            path[depth, _SERVED] = served
    return n_masks


@step
def _add_branch(memory: Memory, masks: Masks, n_masks: int, cleared: Ints, beyond: Floats) -> int:
    """Insert the mask at the end of a branch, with its rows, at its place in `present`."""
    rows = memory.found.rows
    present = masks.present
    n_rows = list_rows(memory.bitmaps, memory.query, rows, 0)
    if not n_rows:
        return n_masks
    mask = masks.path[-1, _MASK_SO_FAR]
    for which in range(len(cleared)):
        distance = masks.distances[mask & ~cleared[which]]
        if masks.path[-1, _SERVED] >> which & 1 and distance - beyond[which] >= EPS:
            masks.nearest[which] = min(masks.nearest[which], distance)
    first = -1
    for i in range(n_rows):
        masks.following[rows[i]] = first
        first = rows[i]
    place = n_masks
    while place and masks.ranks[present[place - 1, _MASK]] > masks.ranks[mask]:
        present[place, _MASK] = present[place - 1, _MASK]
        present[place, _FIRST_ROW] = present[place - 1, _FIRST_ROW]
        place -= 1
    present[place, _MASK] = mask
    present[place, _FIRST_ROW] = first
    return n_masks + 1


@step
def vote_shell(
    memory: Memory, masks: Masks, n_masks: int, cleared: int, beyond: float, votes: Floats
) -> float:
    """Add the votes of the nearest shell further than `beyond`, and give its distance."""
    present = masks.present
    distances = masks.distances
    # Clearing bits takes at most this off a distance, which bounds how far down the masks to look.
    reach = distances[cleared] + SLACK
    nearest = np.inf
    has_copy = False
    end = 0
    while end < n_masks and distances[present[end, _MASK]] - reach <= nearest:
        mask = present[end, _MASK] & ~cleared
        if distances[mask] - beyond >= EPS:
            nearest = min(nearest, distances[mask])
            has_copy |= mask == 0
        end += 1
    for place in range(end):
        mask = present[place, _MASK] & ~cleared
        # Exact copies of the query vote alone, as in `ib1.classify`.
        in_shell = (mask == 0) if has_copy else abs(distances[mask] - nearest) < EPS
        if in_shell:
            row = present[place, _FIRST_ROW]
            while row >= 0:
                votes[memory.classes[row]] += memory.counts[row]
                row = masks.following[row]
    return nearest
