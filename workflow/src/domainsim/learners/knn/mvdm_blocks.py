"""IB1 under unweighted MVDM, for few classes and many queries. It answers as `ib1.classify` does.

Half the L1 distance between two values' class shares is 1 less their overlap: the sum, over the classes, of
the smaller share. So the nearest rows are those that overlap most with the query, summed over the features.
With the shares rounded up to 16 bits, the processor bounds that sum for a block of 64 rows at once.

Like rows are put in one block, and a table has each value's highest overlap with any row of each block. Its
lines for the query's values add up to a bound per block. The search always turns to the block with the
highest bound: first to bound its rows one by one, and later to measure the best of them exactly. It ends when
no bound is within reach of the k-th nearest distance, by which time most blocks have not been opened.
"""

from typing import NamedTuple, cast

import numpy as np

from domainsim.arrays import Floats, Ints, offsets_of
from domainsim.kernels import lanes
from domainsim.kernels.bits import trailing_zeros
from domainsim.kernels.compiled import inline, kernel
from domainsim.kernels.lanes import LANES
from domainsim.learners.knn.casebase import EPS, case_base
from domainsim.learners.knn.ib1 import Memory, memorise, set_query
from domainsim.learners.knn.mvdm import Differences, value_difference
from domainsim.learners.knn.settings import Knn
from domainsim.learners.knn.shells import admit

#: The bound of a row that has been measured, and of a block with only such rows. All others are higher.
_DONE = 0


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


class _Scratch(NamedTuple):
    block_bounds: Ints
    row_bounds: Ints
    #: The number of the last query that opened each block, and that measured each row.
    opened_by: Ints
    measured_by: Ints
    #: The query's shares that are not 0, and where in a block the same feature and class are.
    shares: Ints
    places: Ints


class BlockClassifier:
    """From non-negative integers: a row of `values` per feature, and a label per instance."""

    def __init__(self, values: Ints, labels: Ints, settings: Knn) -> None:
        is_unweighted_mvdm = (settings.algorithm, settings.metric, settings.weighting) == (
            "ib1",
            "mvdm",
            "none",
        )
        if not is_unweighted_mvdm or settings.k == 1 or settings.ignore:
            raise ValueError("BlockClassifier is only for unweighted MVDM on all features, with k above 1.")
        base = case_base(values, labels)
        self._labels = base.labels
        self._memory = memorise(base, settings, np.arange(len(values)))
        self._blocks = _index_blocks(self._memory)

    def predict_with_votes(self, values: Ints) -> tuple[Ints, Floats]:
        """For each column of `values`: its label, and a row of votes with the commonest class first."""
        blocks = self._blocks
        n_shares = len(values) * len(self._labels)
        scratch = _Scratch(
            block_bounds=lanes.zeros(blocks.highest.shape[1]),
            row_bounds=lanes.zeros(len(blocks.rows)),
            opened_by=np.full(blocks.highest.shape[1], -1),
            measured_by=np.full(len(self._memory.slots), -1),
            shares=np.empty(n_shares, np.uint16),
            places=np.empty(n_shares, np.int64),
        )
        classes = np.empty(values.shape[1], np.int32)
        votes = np.zeros((len(classes), len(self._labels)))
        # Like queries open the same blocks, so they go one after another, while those are in the cache.
        order = np.lexsort(values[self._memory.places[::-1]].astype(np.uint16))
        queries = np.ascontiguousarray(values.T[order], np.int32)
        tallies = np.empty((self._memory.k + 2, len(self._labels)))
        _classify(self._memory, blocks, scratch, queries, classes, votes, tallies[:1], tallies[1:])
        back = np.argsort(order)
        return self._labels[classes[back]], votes[back]


def _index_blocks(memory: Memory) -> Blocks:
    slots = memory.slots
    n_rows, n_features = slots.shape
    differences = cast(Differences, memory.differences)
    is_trusted = differences.trusted > 0
    n_classes = memory.votes.shape[1]
    unit = (lanes.FULL - 1) // n_features - n_classes  # leaves room for rounding each share up
    shares = np.ceil(differences.shares * unit * is_trusted[:, None]).astype(np.uint16)
    points = shares[slots].reshape(n_rows, -1)
    rows = np.pad(_like_rows_together(points), (0, -n_rows % LANES), "edge")
    row_shares = lanes.aligned(points[rows].reshape(-1, LANES, points.shape[1]).transpose(0, 2, 1)).ravel()

    # Values of a feature that have the same shares have one line.
    features = np.repeat(np.arange(n_features), np.diff(memory.first_slots))
    kinds, lines = np.unique(np.column_stack([features, shares]), axis=0, return_inverse=True)
    lines = lines.ravel()  # NumPy 2.0.0 gives a column
    n_blocks = len(rows) // LANES
    highest = lanes.zeros(len(kinds), lanes.whole_vectors(n_blocks))
    _fill_highest(np.ascontiguousarray(kinds), row_shares, n_blocks, highest)

    rare_rows, rare_features = np.nonzero(~is_trusted[slots])
    rare_slots = slots[rare_rows, rare_features]
    rare_starts = offsets_of(np.bincount(rare_slots, minlength=len(shares)))
    return Blocks(
        differences,
        unit,
        shares,
        rows,
        row_shares,
        lines,
        highest,
        rare_starts,
        rare_rows[np.argsort(rare_slots)],
    )


def _like_rows_together(points: Ints) -> Ints:
    """An order of the rows: split them where they vary most, between two blocks, and so on with each part."""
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
    """A row of `kinds` is a feature, followed by a share per class."""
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


@kernel
def _classify(
    memory: Memory,
    blocks: Blocks,
    scratch: _Scratch,
    queries: Ints,
    classes: Ints,
    votes: Floats,
    tally: Floats,
    in_shell: Floats,
) -> None:
    """The k nearest shells vote. After a tie one more does, and if that ties too, the first vote stands."""
    n_searches = 0
    for number in range(len(queries)):
        set_query(memory, queries[number])
        for k in range(memory.k, memory.k + 2):
            n_found = _search(memory, blocks, scratch, k, n_searches)
            n_searches += 1
            _vote(memory, n_found, k, in_shell, tally)
            best, tied = _best_vote(tally)
            if k == memory.k or not tied:
                classes[number] = best
                for label in range(votes.shape[1]):
                    votes[number, label] = tally[0, label]
            if not tied:
                break


@inline
def _vote(memory: Memory, n_found: int, k: int, in_shell: Floats, tally: Floats) -> None:
    """Count each shell first and weigh it after, as TiMBL does."""
    found = memory.found
    in_shell[:] = 0.0
    for i in range(n_found):
        for shell in range(k):
            if abs(found.distances[i] - found.shells[shell]) < EPS:
                in_shell[shell, memory.classes[found.rows[i]]] += memory.counts[found.rows[i]]
    tally[:] = 0.0
    for shell in range(k):
        factor = 1 / (found.shells[shell] + EPS) if memory.inverse_distance else 1.0
        for label in range(tally.shape[1]):
            tally[0, label] += in_shell[shell, label] * factor


@inline
def _search(memory: Memory, blocks: Blocks, scratch: _Scratch, k: int, number: int) -> int:
    """Fill `memory.found`, and give the number of rows in it. Each search has a `number` of its own."""
    query = memory.query
    shells = memory.found.shells
    shells[:] = np.inf
    n_found = 0
    # The bounds leave out that a rare value overlaps with itself, so its rows are measured at once.
    for slot in query:
        if slot >= 0:
            for i in range(blocks.rare_starts[slot], blocks.rare_starts[slot + 1]):
                n_found = _measure(memory, blocks, scratch, blocks.rare_rows[i], k, number, n_found)
    n_shares = _list_shares(blocks, query, scratch)
    _bound_blocks(blocks, query, scratch.block_bounds)
    while True:
        block, bound = _highest(scratch.block_bounds)
        # A bound is 1 more than the overlap can be, which also covers the rounding of a distance.
        if bound == _DONE or bound < (len(query) - shells[k - 1]) * blocks.unit:
            return n_found
        start = block * LANES
        if scratch.opened_by[block] != number:
            scratch.opened_by[block] = number
            row_bounds = _bound_rows(blocks, scratch, n_shares, block)
        else:
            row_bounds = lanes.load(scratch.row_bounds, start)
            best = lanes.at_least(row_bounds, lanes.repeat(bound))
            while best:
                n_found = _measure(
                    memory, blocks, scratch, blocks.rows[start + trailing_zeros(best)], k, number, n_found
                )
                best &= best - 1  # clears the lowest bit
            row_bounds = lanes.bitwise_and(row_bounds, lanes.differing(row_bounds, lanes.repeat(bound)))
        lanes.store(scratch.row_bounds, start, row_bounds)
        scratch.block_bounds[block] = lanes.largest(row_bounds)


@inline
def _list_shares(blocks: Blocks, query: Ints, scratch: _Scratch) -> int:
    n_classes = blocks.shares.shape[1]
    n_shares = 0
    for feature, slot in enumerate(query):
        if slot >= 0:
            for label in range(n_classes):
                scratch.shares[n_shares] = blocks.shares[slot, label]
                scratch.places[n_shares] = (feature * n_classes + label) * LANES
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
def _bound_rows(blocks: Blocks, scratch: _Scratch, n_shares: int, block: int) -> lanes.Lanes:
    start = block * len(scratch.shares) * LANES
    total = lanes.repeat(_DONE + 1)
    for i in range(n_shares):
        theirs = lanes.load(blocks.row_shares, start + scratch.places[i])
        total = lanes.add(total, lanes.minimum(theirs, lanes.repeat(scratch.shares[i])))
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
def _measure(
    memory: Memory, blocks: Blocks, scratch: _Scratch, row: int, k: int, number: int, n_found: int
) -> int:
    """Add a row to those found, if it is new and near enough. Give their number."""
    if scratch.measured_by[row] == number:
        return n_found
    scratch.measured_by[row] = number
    index = blocks.differences
    distance = 0.0
    for feature, asked in enumerate(memory.query):
        distance += value_difference(index.shares, index.trusted, asked, memory.slots[row, feature])
    if not admit(memory.found.shells, k, distance):
        return n_found
    memory.found.rows[n_found] = row
    memory.found.distances[n_found] = distance
    return n_found + 1


@inline
def _best_vote(votes: Floats) -> tuple[int, bool]:
    """The first class with the most votes, and whether another has as many."""
    best = 0
    most = votes[0, 0]
    tied = False
    for label in range(1, votes.shape[1]):
        if votes[0, label] >= most:
            tied = votes[0, label] == most
            if not tied:
                best = label
                most = votes[0, label]
    return best, tied
