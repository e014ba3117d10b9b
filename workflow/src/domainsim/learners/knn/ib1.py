"""IB1, TiMBL's nearest-neighbour classifier.

Training stores the distinct instances with their counts. To classify, a search finds the instances at the k
nearest distances and those vote. All instances at one distance form a shell. If the vote is tied, the next
shell votes too; if it is tied again, the first vote's preferred class wins.

Each metric has a general search (`overlap.py`, `mvdm.py`), and a faster one for the case that the study runs
most (`sieve.py`, `mvdm_blocks.py`). `docs/performance.md` gives what those gain.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Flags, Floats, Ints, offsets_of
from domainsim.kernels.compiled import inline, kernel
from domainsim.learners.knn.casebase import EPS, CaseBase
from domainsim.learners.knn.mvdm import Differences, index_differences, search_mvdm
from domainsim.learners.knn.mvdm_blocks import Blocks, index_blocks, search_blocks, suits_blocks
from domainsim.learners.knn.overlap import Bitmaps, index_bitmaps, search_overlap
from domainsim.learners.knn.settings import Knn
from domainsim.learners.knn.shells import Found, empty_found
from domainsim.learners.knn.sieve import Sieve, make_sieve, search_by_sieve, suits_sieve

#: The rows of `Memory.votes`: of the k nearest shells, of one shell more, and of the shell being counted.
DECIDING, _WIDENED, _ONE_SHELL = range(3)


class Ballot(NamedTuple):
    """The classes that got a vote for this query. They are few, where a tag set may have a thousand."""

    classes: Ints  # the first `size[0]` count
    size: Ints
    has: Flags  # per class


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
    #: The index of one of the four searches. A kernel is compiled for the one that is there.
    sieve: Sieve | None
    bitmaps: Bitmaps | None
    differences: Differences | None
    blocks: Blocks | None
    #: Scratch. After `classify`, row `DECIDING` of `votes` holds the votes that decided.
    query: Ints
    found: Found
    votes: Floats
    ballot: Ballot


def memorise(base: CaseBase, settings: Knn, places: Ints) -> Memory:
    """Store and index the instances. `places` says where in a query each of their features is found."""
    use_mvdm = settings.metric == "mvdm"
    weights = base.weights(settings.weighting)
    sum_order = np.argsort(-base.gain_ratio / base.distinct_values, kind="stable")
    order = sum_order if use_mvdm else np.argsort(-weights, kind="stable")
    values = base.values[order]
    first_slots = offsets_of(values.max(axis=1) + 1)
    n_slots = int(first_slots[-1])
    n_classes = len(base.labels)
    slots, classes, counts = _distinct_rows(values, base.classes, first_slots)

    sieve = bitmaps = differences = blocks = None
    if use_mvdm:
        class_counts = np.zeros((n_slots, n_classes), np.int64)
        _, first_seen = np.unique(base.classes, return_index=True)
        # The columns are in the order in which the classes first occur, as that is how TiMBL sums them.
        column = np.argsort(np.argsort(first_seen))[classes]
        np.add.at(class_counts, (slots, column[:, None]), counts[:, None])
        differences = index_differences(slots, class_counts, weights, settings.mvdm_min_count)
        if suits_blocks(settings.weighting, len(order), n_classes):
            blocks = index_blocks(differences, first_slots)
    elif suits_sieve(len(slots), first_slots):
        sieve = make_sieve(slots, first_slots, weights[order], np.argsort(order)[sum_order])
    else:
        bitmaps = index_bitmaps(slots, n_slots, np.argsort(order)[sum_order])
    return Memory(
        places=places[order],
        first_slots=first_slots,
        weights=weights[order],
        slots=slots,
        classes=classes,
        counts=counts,
        k=settings.k,
        inverse_distance=settings.vote == "inverse-distance",
        sieve=sieve,
        bitmaps=bitmaps,
        differences=None if blocks else differences,
        blocks=blocks,
        query=np.empty(len(order), np.int32),
        found=empty_found(settings.k, len(slots)),
        votes=np.zeros((3, n_classes)),
        ballot=Ballot(np.empty(n_classes + 1, np.int64), np.zeros(1, np.int64), np.zeros(n_classes, bool)),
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


@inline
def set_query(memory: Memory, values: Ints) -> None:
    """Turn an instance into slots. A value that training did not have, or -1, matches nothing."""
    for feature in range(len(memory.query)):
        value = values[memory.places[feature]]
        slot = memory.first_slots[feature] + value
        memory.query[feature] = slot if value >= 0 and slot < memory.first_slots[feature + 1] else -1


@inline
def classify(memory: Memory, values: Ints) -> int:
    """Return the class that the nearest instances vote for."""
    shells = memory.found.shells
    set_query(memory, values)
    _clear_votes(memory)
    best = 0
    exact = False
    # The second round, with one shell more, is only reached after a tie.
    for k in range(memory.k, memory.k + 2):
        n_found = _search(memory, memory.sieve, memory.bitmaps, memory.differences, memory.blocks, k)
        if k == memory.k:
            table, first_shell = DECIDING, 0
            # With k = 1, copies of the query vote alone and unweighted, even if other rows are at distance 0.
            exact = k == 1 and shells[0] < EPS and _vote_copies(memory, n_found)
            first_shell += exact
        else:
            table, first_shell = _WIDENED, k - 1
            # Copies voted unweighted. Beside a further shell they get the weight of their distance, 0.
            _copy_votes(memory, DECIDING, _WIDENED, 1 / EPS if exact and memory.inverse_distance else 1.0)
        for shell in range(first_shell, k):
            _add_shell(memory, n_found, shells[shell], table)
        winner, tied = _winner(memory, table)
        if table == DECIDING or not tied:
            best = winner
        if not tied:
            _copy_votes(memory, table, DECIDING, 1.0)
            break
    return best


@inline
def confidence(memory: Memory, best: int) -> float:
    """Rate the last answer: the winner's votes over one more than all, less for a far neighbour."""
    votes = 1.0
    weight = EPS
    for place in range(memory.ballot.size[0]):
        votes += memory.votes[DECIDING, memory.ballot.classes[place]]
    for feature in range(len(memory.weights)):
        weight += memory.weights[feature]
    return memory.votes[DECIDING, best] / votes * (1 - memory.found.shells[0] / weight)


@inline
def _search(
    memory: Memory,
    sieve: Sieve | None,
    bitmaps: Bitmaps | None,
    differences: Differences | None,
    blocks: Blocks | None,
    k: int,
) -> int:
    """Fill `memory.found` by whichever index is there, and return the number of rows found.

    The indexes are separate arguments, because Numba leaves out the code for an argument that is None.
    """
    for shell in range(len(memory.found.shells)):
        memory.found.shells[shell] = np.inf
    if differences is not None:
        return search_mvdm(differences, memory.first_slots, memory.weights, memory.query, k, memory.found)
    if blocks is not None:
        return search_blocks(blocks, memory.query, k, memory.found)
    if bitmaps is not None:
        return search_overlap(bitmaps, memory.weights, memory.query, k, memory.found)
    if sieve is not None:
        return search_by_sieve(sieve, memory.query, k, memory.found)
    return 0


@inline
def _vote_copies(memory: Memory, n_found: int) -> bool:
    """Let the found rows that equal the query vote, and say whether there are any."""
    any_copy = False
    for i in range(n_found):
        row = memory.found.rows[i]
        is_copy = True
        for feature in range(len(memory.query)):
            is_copy &= memory.slots[row, feature] == memory.query[feature]
        if is_copy:
            _cast_vote(memory, row, DECIDING)
            any_copy = True
    return any_copy


@inline
def _add_shell(memory: Memory, n_found: int, distance: float, table: int) -> None:
    """Add one shell's votes. TiMBL counts first and weighs after; the other way rounds differently."""
    votes = memory.votes
    found = memory.found
    for i in range(n_found):
        if abs(found.distances[i] - distance) < EPS:
            _cast_vote(memory, found.rows[i], _ONE_SHELL)
    factor = 1 / (distance + EPS) if memory.inverse_distance else 1.0
    for place in range(memory.ballot.size[0]):
        label = memory.ballot.classes[place]
        votes[table, label] += votes[_ONE_SHELL, label] * factor
        votes[_ONE_SHELL, label] = 0.0


@inline
def _cast_vote(memory: Memory, row: int, table: int) -> None:
    ballot = memory.ballot
    label = memory.classes[row]
    ballot.classes[ballot.size[0]] = label
    ballot.size[0] += not ballot.has[label]
    ballot.has[label] = True
    memory.votes[table, label] += memory.counts[row]


@inline
def _clear_votes(memory: Memory) -> None:
    ballot = memory.ballot
    for place in range(ballot.size[0]):
        ballot.has[ballot.classes[place]] = False
        memory.votes[DECIDING, ballot.classes[place]] = memory.votes[_WIDENED, ballot.classes[place]] = 0.0
    ballot.size[0] = 0


@inline
def _copy_votes(memory: Memory, source: int, target: int, factor: float) -> None:
    for place in range(memory.ballot.size[0]):
        label = memory.ballot.classes[place]
        memory.votes[target, label] = memory.votes[source, label] * factor


@inline
def _winner(memory: Memory, table: int) -> tuple[int, bool]:
    """Return the lowest class with the most votes, and whether another has as many."""
    best = 0
    most = -1.0
    tied = False
    for place in range(memory.ballot.size[0]):
        label = memory.ballot.classes[place]
        votes = memory.votes[table, label]
        if votes >= most:
            tied = votes == most
            best = min(best, label) if tied else label
            most = votes
    return best, tied
