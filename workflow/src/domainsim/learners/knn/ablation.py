"""IB1 with TiMBL's defaults, for many sets of omitted features at once.

Under the overlap metric a training instance differs from a query by a bit mask, and gain ratios do not
depend on which features are left out. So `masks.py` finds the masks once per query, and omitting a set of
features only clears their bits. A table has what is left of each mask's distance under every set, so the
lines of the masks that were found give the nearest shells of 64 sets at a time.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.kernels import lanes
from domainsim.kernels.bits import trailing_zeros
from domainsim.kernels.compiled import inline, kernel
from domainsim.kernels.lanes import LANES
from domainsim.learners.knn import masks
from domainsim.learners.knn.casebase import EPS, case_base
from domainsim.learners.knn.classifier import train_classifier
from domainsim.learners.knn.masks import CLASSES, MASKS, Kept, Rows
from domainsim.learners.knn.settings import Knn

#: The shared search has a mask, and a value, in 16 bits.
MAX_FEATURES = 16
MAX_VALUE = lanes.FULL - 1
#: The first margin of a wider scan, as a share of the greatest distance.
_FIRST_MARGIN = 1 / 32
_NONE_OPEN = -1


class _Sets(NamedTuple):
    #: Per set, the bits that it clears; and the most that any has.
    cleared: Ints
    n_omitted: int
    distances: Floats  # per mask
    #: Mask × set, flattened: the rank of the distance that is left.
    ranks: Ints
    #: Per rank: its distance, the first and the last rank of its shell, and the first rank that is further.
    levels: Floats
    shell_starts: Ints
    shell_ends: Ints
    further: Ints


class _Votes(NamedTuple):
    #: Per set: the lowest rank to look at, the nearest one from there, and its shell.
    lowest: Ints
    nearest: Ints
    starts: Ints
    ends: Ints
    #: Kept class × set.
    counts: Ints
    #: A bit for each set that needs a shell, with 64 sets to an integer.
    open_sets: Ints


def ablate(values: Ints, labels: Ints, queries: Ints, omitted: Sequence[Sequence[int]]) -> Ints:
    """Return a row of predicted labels for each set of omitted features, which count from 0."""
    fits = len(values) <= MAX_FEATURES and values.max() <= MAX_VALUE
    return (shared_search if fits else separate_searches)(values, labels, queries, omitted)


def separate_searches(values: Ints, labels: Ints, queries: Ints, omitted: Sequence[Sequence[int]]) -> Ints:
    """Ablate by training a classifier for each set of omitted features."""
    models = (train_classifier(values, labels, Knn(ignore=[f + 1 for f in features])) for features in omitted)
    return np.array([model.predict(queries) for model in models])


def shared_search(values: Ints, labels: Ints, queries: Ints, omitted: Sequence[Sequence[int]]) -> Ints:
    """Ablate with one search per query, which serves all sets of omitted features."""
    base = case_base(values, labels)
    heaviest_first = np.argsort(-base.gain_ratio, kind="stable")
    weights = base.gain_ratio[heaviest_first]
    bits = 1 << np.argsort(heaviest_first)
    distances = np.zeros(1 << len(values))
    summed = np.zeros(1, np.int64)  # the masks whose distance is known
    for feature in np.argsort(-base.gain_ratio / base.distinct_values, kind="stable"):  # TiMBL's order
        distances[summed | bits[feature]] = distances[summed] + base.gain_ratio[feature]
        summed = np.append(summed, summed | bits[feature])
    sets = _index_sets(distances, np.array([bits[list(features)].sum() for features in omitted], np.int64))

    known = base.values.astype(np.uint16)[heaviest_first]
    n_values = known.max(axis=1).astype(np.int64) + 1
    rows = masks.index_rows(known, base.classes, weights, n_values)
    asked = np.empty(queries.shape, np.uint16)
    for row, feature, unseen in zip(asked, heaviest_first, n_values, strict=True):
        row[:] = np.where((queries[feature] < 0) | (queries[feature] > unseen), unseen, queries[feature])
    # Like queries read the same blocks and lines, so they go one after another, while those are in the cache.
    order = masks.like_together(asked, weights, n_values)

    kept = masks.nothing_kept(rows, len(base.labels))
    votes = _no_votes(len(omitted), len(base.labels))
    answers = np.empty((len(order), len(omitted)), np.int32)
    _classify(rows, kept, sets, votes, np.ascontiguousarray(asked.T), order, base.labels, answers)
    return answers.T


def _index_sets(distances: Floats, cleared: Ints) -> _Sets:
    # Rank 0 is for exact copies of the query, which vote alone, as in `ib1.classify`.
    levels, level_of_mask = np.unique(distances[1:], return_inverse=True)
    ends = np.arange(len(levels))
    while (grows := np.append(levels, np.inf)[ends + 1] - levels < EPS).any():
        ends += grows
    starts = np.searchsorted(ends, np.arange(len(levels)))
    table = lanes.zeros(len(distances), lanes.whole_vectors(len(cleared)))
    _fill_ranks(np.append(0, 1 + level_of_mask).astype(np.uint16), cleared, table)
    return _Sets(
        cleared=cleared,
        n_omitted=max(bits.bit_count() for bits in cleared.tolist()),
        distances=distances,
        ranks=table.ravel(),
        levels=np.append(0.0, levels),
        shell_starts=np.append(0, 1 + starts).astype(np.uint16),
        shell_ends=np.append(0, 1 + ends).astype(np.uint16),
        further=np.append(1 + np.sum(levels < EPS), 2 + ends).astype(np.uint16),
    )


@kernel
def _fill_ranks(ranks: Ints, cleared: Ints, table: Ints) -> None:
    for mask in range(len(table)):
        for which in range(len(cleared)):
            table[mask, which] = ranks[mask & ~cleared[which]]


def _no_votes(n_sets: int, n_classes: int) -> _Votes:
    width = lanes.whole_vectors(n_sets)
    lowest, nearest, starts, ends = lanes.zeros(4, width)
    counts = np.zeros((n_classes, n_sets), np.int64)
    return _Votes(lowest, nearest, starts, ends, counts, np.zeros(width // LANES, np.int64))


@kernel
def _classify(
    rows: Rows,
    kept: Kept,
    sets: _Sets,
    votes: _Votes,
    queries: Ints,
    order: Ints,
    labels: Ints,
    answers: Ints,
) -> None:
    """Answer each query under each set: the nearest shell votes, and after a tie the next one too."""
    every_omitted = 0
    for cleared in sets.cleared:
        every_omitted |= cleared
    group = 0
    for number in order:
        _open_every_set(votes, kept.sizes[CLASSES])
        masks.start_query(rows, kept, queries[number])
        reference, group = masks.find_reference(rows, sets.distances, group)
        omittable = every_omitted
        margin = 0.0
        for shell in range(2):
            # The first shell is within the reference's distance. A second one may need ever wider scans.
            needs_scan = shell == 0
            while omittable != _NONE_OPEN:
                if needs_scan:
                    distance = sets.distances[reference] + margin
                    masks.scan(rows, kept, reference, distance, omittable, sets.n_omitted)
                _find_nearest(sets, kept, votes)
                needed = _margin_needed(sets, votes, reference) if shell else 0.0
                if needed <= margin:
                    _vote(sets, kept, votes)
                    omittable = _decide(sets, kept, votes, shell == 0, labels, answers[number])
                    break
                margin = min(needed, max(2 * margin, _FIRST_MARGIN * sets.distances[-1]))
                needs_scan = True


@inline
def _open_every_set(votes: _Votes, n_classes_used: int) -> None:
    n_sets = votes.counts.shape[1]
    for column in range(n_classes_used):
        for which in range(n_sets):
            votes.counts[column, which] = 0
    for part in range(len(votes.open_sets)):
        n_left = n_sets - part * LANES
        votes.open_sets[part] = -1 if n_left >= LANES else (1 << n_left) - 1
        lanes.store(votes.lowest, part * LANES, lanes.repeat(0))


@inline
def _find_nearest(sets: _Sets, kept: Kept, votes: _Votes) -> None:
    """Fill `votes.nearest`. A rank below `lowest` wraps around, and so is only taken if there is no other."""
    width = len(votes.nearest)
    for start in range(0, width, LANES):
        lanes.store(votes.nearest, start, lanes.repeat(lanes.FULL))
    for place in range(kept.sizes[MASKS]):
        line = kept.masks[place] * width
        for start in range(0, width, LANES):
            above = lanes.subtract(lanes.load(sets.ranks, line + start), lanes.load(votes.lowest, start))
            lanes.store(votes.nearest, start, lanes.minimum(above, lanes.load(votes.nearest, start)))
    for start in range(0, width, LANES):
        lanes.store(
            votes.nearest, start, lanes.add(lanes.load(votes.nearest, start), lanes.load(votes.lowest, start))
        )


@inline
def _margin_needed(sets: _Sets, votes: _Votes, reference: int) -> float:
    """Return how far beyond the reference the next shell of an undecided set may lie."""
    margin = 0.0
    for part in range(len(votes.open_sets)):
        open_sets = votes.open_sets[part]
        while open_sets:
            which = part * LANES + trailing_zeros(open_sets)
            open_sets &= open_sets - 1  # clears the lowest bit
            rank = votes.nearest[which]
            distance = sets.levels[rank] if rank >= votes.lowest[which] else sets.distances[-1]
            margin = max(margin, distance - sets.distances[reference & ~sets.cleared[which]])
    return margin


@inline
def _vote(sets: _Sets, kept: Kept, votes: _Votes) -> None:
    """For each open set, count the rows in the shell of `votes.nearest`."""
    width = len(votes.nearest)
    for part in range(len(votes.open_sets)):
        open_sets = votes.open_sets[part]
        if not open_sets:
            continue
        start = part * LANES
        for which in range(start, min(start + LANES, len(sets.cleared))):
            votes.starts[which] = sets.shell_starts[votes.nearest[which]]
            votes.ends[which] = sets.shell_ends[votes.nearest[which]]
        starts = lanes.load(votes.starts, start)
        spans = lanes.subtract(lanes.load(votes.ends, start), starts)
        for place in range(kept.sizes[MASKS]):
            ranks = lanes.load(sets.ranks, kept.masks[place] * width + start)
            in_shell = open_sets & lanes.at_least(spans, lanes.subtract(ranks, starts))
            for column in range(kept.sizes[CLASSES] if in_shell else 0):
                count = kept.counts[place, column]
                voters = in_shell if count else 0
                while voters:
                    votes.counts[column, start + trailing_zeros(voters)] += count
                    voters &= voters - 1


@inline
def _decide(sets: _Sets, kept: Kept, votes: _Votes, is_first: bool, labels: Ints, answers: Ints) -> int:
    """Answer the open sets. After a second tie the first answer stands.

    Only the tied sets stay open. Give the bits that any of those clears, or `_NONE_OPEN`.
    """
    omittable = _NONE_OPEN
    for part in range(len(votes.open_sets)):
        open_sets = votes.open_sets[part]
        while open_sets:
            lane = trailing_zeros(open_sets)
            open_sets &= open_sets - 1
            which = part * LANES + lane
            best, tied = _winner(kept, votes, which)
            if is_first or not tied:
                answers[which] = labels[best]
            if tied:
                omittable = max(omittable, 0) | sets.cleared[which]
                votes.lowest[which] = sets.further[votes.nearest[which]]
            else:
                votes.open_sets[part] ^= 1 << lane
    return omittable


@inline
def _winner(kept: Kept, votes: _Votes, which: int) -> tuple[int, bool]:
    """Return the lowest class with the most votes, and whether another has as many."""
    best = 0
    most = -1
    tied = False
    for column in range(kept.sizes[CLASSES]):
        count = votes.counts[column, which]
        if count >= most:
            tied = count == most
            best = min(best, kept.classes[column]) if tied else kept.classes[column]
            most = count
    return best, tied
