"""Nearest neighbours under unweighted MVDM when there are few classes, as for the PP-attacher.

Half the L1 distance between two values' class shares is 1 less their overlap: the sum, over the classes, of
the smaller share. So the nearest rows are those that overlap most with the query, summed over the features.
With the shares rounded up to 16 bits, the processor bounds that sum for a block of 64 rows at once.

Like rows are put in one block, and a table has each value's highest overlap with any row of each block. Its
lines for the query's values add up to a bound per block. The search always turns to the block with the
highest bound: first to bound its rows one by one, and later to measure the best of them exactly. It ends when
no bound is within reach of the k-th nearest distance, by which time most blocks have not been opened.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints, offsets_of
from domainsim.kernels import lanes
from domainsim.kernels.bits import trailing_zeros
from domainsim.kernels.compiled import inline, kernel
from domainsim.kernels.lanes import LANES
from domainsim.learners.knn.mvdm import Differences, value_difference
from domainsim.learners.knn.shells import Found, admit

#: The bound of a row that has been measured, and of a block with only such rows. All others are higher.
_DONE = 0
_MAX_CLASSES = 8
_MAX_FEATURES = 256


class Blocks(NamedTuple):
    differences: Differences
    #: What an overlap of 1 counts in a bound.
    unit: int
    #: Per slot and class, the share in units. A rare value has none, as it only overlaps with itself.
    shares: Ints
    #: The rows, block after block. The last block is filled up with a repeated row.
    rows: Ints
    #: Their shares, as block × feature × class × lane, flattened.
    row_shares: Ints
    #: Per slot its line of `highest`, which has its highest overlap in each block.
    lines: Ints
    highest: Ints
    #: The rows that have each rare value, one slot after another.
    rare_starts: Ints
    rare_rows: Ints
    #: The rest is working space, starting with the bounds for the present query.
    block_bounds: Ints
    row_bounds: Ints
    #: The number of the present search, and of the last one that opened each block and measured each row.
    search: Ints
    opened_by: Ints
    measured_by: Ints
    #: The query's shares that are not 0, and where in a block the same feature and class are.
    query_shares: Ints
    places: Ints


def suits_blocks(weighting: str, n_features: int, n_classes: int) -> bool:
    """Say whether the features are unweighted, and few enough with the classes for 16-bit bounds."""
    return weighting == "none" and n_features <= _MAX_FEATURES and n_classes <= _MAX_CLASSES


def index_blocks(differences: Differences, first_slots: Ints) -> Blocks:
    """Group the rows into blocks, and work out each value's highest overlap with each block."""
    slots = differences.slots
    n_rows, n_features = slots.shape
    is_trusted = differences.trusted > 0
    n_classes = differences.shares.shape[1]
    unit = (lanes.FULL - 1) // n_features - n_classes  # leaves room for rounding each share up
    shares = np.ceil(differences.shares * unit * is_trusted[:, None]).astype(np.uint16)
    points = shares[slots].reshape(n_rows, -1)
    rows = np.pad(_like_rows_together(points), (0, -n_rows % LANES), "edge")
    row_shares = lanes.aligned(points[rows].reshape(-1, LANES, points.shape[1]).transpose(0, 2, 1)).ravel()

    # Values of a feature that have the same shares have one line.
    features = np.repeat(np.arange(n_features), np.diff(first_slots))
    kinds, lines = np.unique(np.column_stack([features, shares]), axis=0, return_inverse=True)
    lines = lines.ravel()  # NumPy 2.0.0 gives a column
    n_blocks = len(rows) // LANES
    highest = lanes.zeros(len(kinds), lanes.whole_vectors(n_blocks))
    _fill_highest(np.ascontiguousarray(kinds), row_shares, n_blocks, highest)

    rare_rows, rare_features = np.nonzero(~is_trusted[slots])
    rare_slots = slots[rare_rows, rare_features]
    rare_starts = offsets_of(np.bincount(rare_slots, minlength=len(shares)))
    return Blocks(
        differences=differences,
        unit=unit,
        shares=shares,
        rows=rows,
        row_shares=row_shares,
        lines=lines,
        highest=highest,
        rare_starts=rare_starts,
        rare_rows=rare_rows[np.argsort(rare_slots)],
        block_bounds=lanes.zeros(highest.shape[1]),
        row_bounds=lanes.zeros(len(rows)),
        search=np.zeros(1, np.int64),
        opened_by=np.zeros(highest.shape[1], np.int64),
        measured_by=np.zeros(n_rows, np.int64),
        query_shares=np.empty(n_features * n_classes, np.uint16),
        places=np.empty(n_features * n_classes, np.int64),
    )


def _like_rows_together(points: Ints) -> Ints:
    """Order the rows: split them where they vary most, between two blocks, and so on in each part."""
    coordinates = points.astype(np.float32)
    order = np.arange(len(points))
    parts = [order]
    while parts:
        part = parts.pop()
        if len(part) <= LANES:
            continue
        centred = coordinates[part]
        centred -= centred.mean(axis=0)
        along = centred[:, np.einsum("ij,ij->j", centred, centred).argmax()]
        part[:] = part[np.argsort(along, kind="stable")]
        n_blocks = np.clip(round(np.count_nonzero(along < 0) / LANES), 1, (len(part) - 1) // LANES)
        parts += [part[: n_blocks * LANES], part[n_blocks * LANES :]]
    return order


@kernel
def _fill_highest(kinds: Ints, row_shares: Ints, n_blocks: int, highest: Ints) -> None:
    """Find each kind's highest overlap in each block. A kind is a feature, then a share per class."""
    n_classes = kinds.shape[1] - 1
    block_size = len(row_shares) // n_blocks
    for line in range(len(kinds)):
        for block in range(n_blocks):
            start = block * block_size + kinds[line, 0] * n_classes * LANES
            overlap = lanes.repeat(0)
            for label in range(n_classes):
                theirs = lanes.load(row_shares, start + label * LANES)
                overlap = lanes.add(overlap, lanes.minimum(theirs, lanes.repeat(kinds[line, 1 + label])))
            highest[line, block] = lanes.largest(overlap)


@inline
def search_blocks(blocks: Blocks, query: Ints, k: int, found: Found) -> int:
    """Fill `found` for a query of slots (-1 for an unseen value), and return the number of rows in it."""
    blocks.search[0] += 1
    n_found = 0
    # The bounds leave out that a rare value overlaps with itself, so its rows are measured at once.
    for slot in query:
        if slot >= 0:
            for i in range(blocks.rare_starts[slot], blocks.rare_starts[slot + 1]):
                n_found = _measure(blocks, query, blocks.rare_rows[i], k, found, n_found)
    n_shares = _list_shares(blocks, query)
    _bound_blocks(blocks, query, blocks.block_bounds)
    while True:
        block, bound = _highest(blocks.block_bounds)
        # A bound is 1 more than the overlap can be, which also covers the rounding of a distance.
        if bound == _DONE or bound < (len(query) - found.shells[k - 1]) * blocks.unit:
            return n_found
        start = block * LANES
        if blocks.opened_by[block] != blocks.search[0]:
            blocks.opened_by[block] = blocks.search[0]
            row_bounds = _bound_rows(blocks, n_shares, block)
        else:
            row_bounds = lanes.load(blocks.row_bounds, start)
            best = lanes.at_least(row_bounds, lanes.repeat(bound))
            while best:
                n_found = _measure(
                    blocks, query, blocks.rows[start + trailing_zeros(best)], k, found, n_found
                )
                best &= best - 1  # clears the lowest bit
            row_bounds = lanes.bitwise_and(row_bounds, lanes.differing(row_bounds, lanes.repeat(bound)))
        lanes.store(blocks.row_bounds, start, row_bounds)
        blocks.block_bounds[block] = lanes.largest(row_bounds)


@inline
def _list_shares(blocks: Blocks, query: Ints) -> int:
    n_classes = blocks.shares.shape[1]
    n_shares = 0
    for feature, slot in enumerate(query):
        if slot >= 0:
            for label in range(n_classes):
                blocks.query_shares[n_shares] = blocks.shares[slot, label]
                blocks.places[n_shares] = (feature * n_classes + label) * LANES
                n_shares += blocks.shares[slot, label] > 0
    return n_shares


@inline
def _bound_blocks(blocks: Blocks, query: Ints, bounds: Ints) -> None:
    for start in range(0, len(bounds), LANES):
        total = lanes.repeat(_DONE + 1)
        for slot in query:
            if slot >= 0:
                total = lanes.add(total, lanes.load(blocks.highest[blocks.lines[slot]], start))
        lanes.store(bounds, start, total)
    bounds[len(blocks.rows) // LANES :] = _DONE


@inline
def _bound_rows(blocks: Blocks, n_shares: int, block: int) -> lanes.Lanes:
    start = block * len(blocks.query_shares) * LANES
    total = lanes.repeat(_DONE + 1)
    for i in range(n_shares):
        theirs = lanes.load(blocks.row_shares, start + blocks.places[i])
        total = lanes.add(total, lanes.minimum(theirs, lanes.repeat(blocks.query_shares[i])))
    return total


@inline
def _highest(bounds: Ints) -> tuple[int, int]:
    """The place of the highest bound, and that bound."""
    highest = lanes.repeat(0)
    for start in range(0, len(bounds), LANES):
        highest = lanes.maximum(highest, lanes.load(bounds, start))
    bound = lanes.largest(highest)
    place = 0
    for start in range(0, len(bounds), LANES):
        places = lanes.at_least(lanes.load(bounds, start), lanes.repeat(bound))
        if places:
            place = start + trailing_zeros(places)
            break
    return place, bound


@inline
def _measure(blocks: Blocks, query: Ints, row: int, k: int, found: Found, n_found: int) -> int:
    """Add a row to those found, if it is new and near enough, and return how many there are now."""
    if blocks.measured_by[row] == blocks.search[0]:
        return n_found
    blocks.measured_by[row] = blocks.search[0]
    index = blocks.differences
    distance = 0.0
    for feature, asked in enumerate(query):
        distance += value_difference(index.shares, index.trusted, asked, index.slots[row, feature])
    if not admit(found.shells, k, distance):
        return n_found
    found.rows[n_found] = row
    found.distances[n_found] = distance
    return n_found + 1
