"""IB1, TiMBL's nearest-neighbour classifier.

Training stores the distinct instances with their counts. To classify, a search (`overlap.py` or `mvdm.py`)
finds the instances at the k nearest distances, and those vote. All instances at one distance form a shell. If
the vote is tied, the next shell votes too; if it is tied again, the first vote's preferred class wins.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints, offsets_of
from domainsim.config.mbt import Knn
from domainsim.learners.knn.casebase import EPS, CaseBase
from domainsim.learners.knn.mvdm import Differences, index_differences, search_mvdm
from domainsim.learners.knn.overlap import Bitmaps, index_bitmaps, search_overlap
from domainsim.learners.knn.shells import Found, empty_found
from domainsim.runtime.compiled import kernel, step

#: The rows of `Memory.votes`: of the k nearest shells, of one shell more, and of the shell being counted.
DECIDING, _WIDENED, _ONE_SHELL = range(3)


class Memory(NamedTuple):
    """The distinct instances, sorted, with their features in search order.

    Each value of each feature has a number of its own, its slot.
    """

    places: Ints  # where in a query each feature is found
    first_slots: Ints
    weights: Floats
    slots: Ints  # row × feature
    classes: Ints
    counts: Ints
    k: int
    inverse_distance: bool
    use_mvdm: bool
    bitmaps: Bitmaps
    differences: Differences
    #: Scratch. After `classify`, row `DECIDING` of `votes` holds the votes that decided.
    query: Ints
    found: Found
    votes: Floats


def memorise(base: CaseBase, settings: Knn, places: Ints) -> Memory:
    """`places` says where in a query each feature of the case base is found."""
    use_mvdm = settings.metric == "mvdm"
    weights = base.weights(settings.weighting)
    sum_order = np.argsort(-base.gain_ratio / base.distinct_values, kind="stable")
    order = sum_order if use_mvdm else np.argsort(-weights, kind="stable")
    values = base.values[order]
    first_slots = offsets_of(values.max(axis=1) + 1)
    n_slots = int(first_slots[-1])
    n_classes = len(base.labels)
    slots, classes, counts = _distinct_rows(values, base.classes, first_slots)

    # Both indexes are always there, so that the kernels see one type. The unused one is of no rows.
    class_counts = np.zeros((n_slots if use_mvdm else 0, n_classes), np.int64)
    if use_mvdm:
        _, first_seen = np.unique(base.classes, return_index=True)
        # The columns are in the order in which the classes first occur, as that is how TiMBL sums them.
        column = np.argsort(np.argsort(first_seen))[classes]
        np.add.at(class_counts, (slots, column[:, None]), counts[:, None])
    overlap_slots = slots[:0] if use_mvdm else slots
    mvdm_slots = slots if use_mvdm else slots[:0]
    return Memory(
        places=places[order],
        first_slots=first_slots,
        weights=weights[order],
        slots=slots,
        classes=classes,
        counts=counts,
        k=settings.k,
        inverse_distance=settings.vote == "inverse-distance",
        use_mvdm=use_mvdm,
        bitmaps=index_bitmaps(overlap_slots, n_slots, np.argsort(order)[sum_order]),
        differences=index_differences(mvdm_slots, class_counts, weights, settings.mvdm_min_count),
        query=np.empty(len(order), np.int32),
        found=empty_found(settings.k, len(slots)),
        votes=np.empty((3, n_classes)),
    )


@kernel
def _distinct_rows(values: Ints, classes: Ints, first_slots: Ints) -> tuple[Ints, Ints, Ints]:
    """Radix-sort the instances, and merge those that agree in features and class into one with a count."""
    n_features, n = values.shape
    order = np.arange(n)
    spare = np.arange(n)
    for feature in range(n_features - 1, -1, -1):
        next_place = np.zeros(first_slots[feature + 1] - first_slots[feature] + 1, np.int64)
        for value in values[feature]:
            next_place[value + 1] += 1
        for value in range(1, len(next_place)):
            next_place[value] += next_place[value - 1]
        for instance in order:
            spare[next_place[values[feature, instance]]] = instance
            next_place[values[feature, instance]] += 1
        order, spare = spare, order
    slots = np.empty((n, n_features), np.int32)
    row_classes = np.empty(n, np.int32)
    counts = np.zeros(n, np.int64)
    n_rows = 0
    for instance in order:
        is_repeat = n_rows > 0 and row_classes[n_rows - 1] == classes[instance]
        row_classes[n_rows] = classes[instance]
        for feature in range(n_features):
            slots[n_rows, feature] = first_slots[feature] + values[feature, instance]
            is_repeat = is_repeat and slots[n_rows, feature] == slots[n_rows - 1, feature]
        n_rows += not is_repeat
        counts[n_rows - 1] += 1
    return slots[:n_rows], row_classes[:n_rows], counts[:n_rows]


@step
def set_query(memory: Memory, values: Ints) -> None:
    """Turn an instance into slots. A value that training did not have, or -1, matches nothing."""
    for feature in range(len(memory.query)):
        value = values[memory.places[feature]]
        slot = memory.first_slots[feature] + value
        memory.query[feature] = slot if value >= 0 and slot < memory.first_slots[feature + 1] else -1


@step
def classify(memory: Memory, values: Ints) -> int:
    """The class for one instance."""
    k = memory.k
    shells = memory.found.shells
    votes = memory.votes
    set_query(memory, values)
    n_found = _search(memory, k)
    votes[DECIDING, :] = 0.0
    # With k = 1, copies of the query vote alone and unweighted, even if other rows are at distance 0.
    exact = k == 1 and shells[0] < EPS and _vote_copies(memory, n_found)
    for shell in range(0 if exact else k):
        _add_shell(memory, n_found, shells[shell], DECIDING)
    best, tied = best_vote(votes, DECIDING)
    if not tied:
        return best

    n_found = _search(memory, k + 1)
    # Copies voted unweighted. Beside a further shell they get the weight of their distance, 0.
    factor = 1 / EPS if exact and memory.inverse_distance else 1.0
    for label in range(votes.shape[1]):
        votes[_WIDENED, label] = votes[DECIDING, label] * factor
    _add_shell(memory, n_found, shells[k], _WIDENED)
    wider, tied = best_vote(votes, _WIDENED)
    if tied:
        return best
    for label in range(votes.shape[1]):
        votes[DECIDING, label] = votes[_WIDENED, label]
    return wider


@step
def confidence(memory: Memory, best: int) -> float:
    """After `classify`: the winner's votes over one more than all, lowered by the nearest distance."""
    votes = 1.0
    weight = EPS
    for label in range(memory.votes.shape[1]):
        votes += memory.votes[DECIDING, label]
    for feature in range(len(memory.weights)):
        weight += memory.weights[feature]
    return memory.votes[DECIDING, best] / votes * (1 - memory.found.shells[0] / weight)


@step
def _search(memory: Memory, k: int) -> int:
    memory.found.shells[:] = np.inf
    if memory.use_mvdm:
        return search_mvdm(
            memory.differences, memory.first_slots, memory.weights, memory.query, k, memory.found
        )
    return search_overlap(memory.bitmaps, memory.weights, memory.query, k, memory.found)


@step
def _vote_copies(memory: Memory, n_found: int) -> bool:
    """Let the found rows that equal the query vote, and say whether there are any."""
    any_copy = False
    for i in range(n_found):
        row = memory.found.rows[i]
        is_copy = True
        for feature in range(len(memory.query)):
            is_copy &= memory.slots[row, feature] == memory.query[feature]
        if is_copy:
            memory.votes[DECIDING, memory.classes[row]] += memory.counts[row]
            any_copy = True
    return any_copy


@step
def _add_shell(memory: Memory, n_found: int, distance: float, table: int) -> None:
    """Count first and weigh after, as TiMBL does: the other way round rounds differently."""
    votes = memory.votes
    found = memory.found
    votes[_ONE_SHELL, :] = 0.0
    for i in range(n_found):
        if abs(found.distances[i] - distance) < EPS:
            votes[_ONE_SHELL, memory.classes[found.rows[i]]] += memory.counts[found.rows[i]]
    factor = 1 / (distance + EPS) if memory.inverse_distance else 1.0
    for label in range(votes.shape[1]):
        votes[table, label] += votes[_ONE_SHELL, label] * factor


@step
def best_vote(votes: Floats, table: int) -> tuple[int, bool]:
    """The first class with the most votes, and whether another has as many."""
    best = 0
    most = votes[table, 0]
    tied = False
    for label in range(1, votes.shape[1]):
        if votes[table, label] >= most:
            tied = votes[table, label] == most
            if not tied:
                best = label
                most = votes[table, label]
    return best, tied
