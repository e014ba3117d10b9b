"""IB1 with TiMBL's defaults, for many sets of omitted features at once.

Under the overlap metric a training instance differs from a query by a bit mask, and gain ratios do not
depend on which features are left out. So the masks are found once per query, and omitting a set of features
only clears their bits.
"""

from collections.abc import Sequence

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.compiled import kernel, step
from domainsim.config import Knn
from domainsim.learners.knn.casebase import EPS, case_base
from domainsim.learners.knn.classifier import train_classifier
from domainsim.learners.knn.ib1 import best_vote

#: The shared search has a table with an entry for each mask.
MAX_FEATURES = 16
#: A search of its own costs about as much as scanning this many instances.
_ROWS_PER_SEARCH = 2000


def ablate(values: Ints, labels: Ints, queries: Ints, omitted: Sequence[Sequence[int]]) -> Ints:
    """A row of predicted labels for each set of omitted features, which count from 0."""
    shared = len(values) <= MAX_FEATURES and len(labels) < _ROWS_PER_SEARCH * len(omitted)
    return (shared_search if shared else separate_searches)(values, labels, queries, omitted)


def separate_searches(values: Ints, labels: Ints, queries: Ints, omitted: Sequence[Sequence[int]]) -> Ints:
    models = (train_classifier(values, labels, Knn(ignore=[f + 1 for f in features])) for features in omitted)
    return np.array([model.predict(queries) for model in models])


def shared_search(values: Ints, labels: Ints, queries: Ints, omitted: Sequence[Sequence[int]]) -> Ints:
    base = case_base(values, labels)
    masks = np.arange(1 << len(values))
    distances = np.zeros(len(masks))
    for feature in np.argsort(
        -base.gain_ratio / base.distinct_values, kind="stable"
    ):  # TiMBL's order of adding
        distances += base.gain_ratio[feature] * (masks >> feature & 1)
    cleared = np.array([sum(1 << feature for feature in features) for features in omitted], np.int64)
    by_distance = np.argsort(distances, kind="stable")
    asked = np.ascontiguousarray(queries.T, np.int32)
    answers = _search(
        base.values, base.classes, asked, distances, by_distance, np.argsort(by_distance), cleared
    )
    return base.labels[answers.T]


@kernel
def _search(
    values: Ints,
    classes: Ints,
    queries: Ints,
    distances: Floats,
    by_distance: Ints,
    ranks: Ints,
    cleared: Ints,
) -> Ints:
    answers = np.empty((len(queries), len(cleared)), np.int32)
    masks = np.empty(len(classes), np.int32)
    # The rows with one mask form a list: `first` by the mask's rank, then `following`.
    first, following = np.full(len(distances), -1, np.int32), np.empty(len(classes), np.int32)
    present = np.empty((len(distances), 2), np.int64)
    votes = np.empty((1, classes.max() + 1))
    for number, query in enumerate(queries):
        masks[:] = 0
        for feature in range(len(query)):
            column, value, bit = values[feature], query[feature], np.int32(1 << feature)
            for row in range(len(masks)):
                masks[row] |= bit if column[row] != value else np.int32(0)
        for row in range(len(masks)):
            rank = ranks[masks[row]]
            following[row], first[rank] = first[rank], row
        n_present = 0
        for rank in range(len(first)):
            if first[rank] >= 0:
                present[n_present, 0], present[n_present, 1] = by_distance[rank], first[rank]
                first[rank] = -1
                n_present += 1
        for which in range(len(cleared)):
            answers[number, which] = _classify(
                present[:n_present], following, classes, distances, cleared[which], votes
            )
    return answers


@step
def _classify(
    present: Ints, following: Ints, classes: Ints, distances: Floats, cleared: int, votes: Floats
) -> int:
    """As `ib1.classify` with k = 1. `present` has each mask, nearest first, and its first row."""
    votes[0, :] = 0.0
    nearest = _vote_shell(present, following, classes, distances, cleared, -1.0, votes)
    best, tied = best_vote(votes, 0)
    if tied:
        _vote_shell(present, following, classes, distances, cleared, nearest, votes)
        wider, tied = best_vote(votes, 0)
        return best if tied else wider
    return best


@step
def _vote_shell(
    present: Ints,
    following: Ints,
    classes: Ints,
    distances: Floats,
    cleared: int,
    beyond: float,
    votes: Floats,
) -> float:
    """Add the votes of the nearest shell further than `beyond`, and give its distance."""
    # Clearing bits takes at most this off a distance, which bounds how far down the masks to look.
    reach = distances[cleared] + 1e-9
    nearest, has_copy, end = np.inf, False, 0
    while end < len(present) and distances[present[end, 0]] - reach <= nearest:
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
                votes[0, classes[row]] += 1
                row = following[row]
    return nearest
