"""IB1 with TiMBL's defaults, for many sets of omitted features at once.

Under the overlap metric a training instance differs from a query by a bit mask, and gain ratios do not
depend on which features are left out. So the masks are found once per query, and omitting a set of features
only clears their bits. For many sets every row's mask is needed; for a few, a search finds those in reach.
"""

from collections.abc import Sequence

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.config.mbt import Knn
from domainsim.learners.knn.casebase import case_base
from domainsim.learners.knn.classifier import train_classifier
from domainsim.learners.knn.ib1 import Memory, best_vote, memorise, set_query
from domainsim.learners.knn.masks import MAX_SETS, Masks, empty_masks, scan_masks, search_masks, vote_shell
from domainsim.runtime.compiled import kernel

#: The shared search has a table with an entry for each mask.
MAX_FEATURES = 16


def ablate(values: Ints, labels: Ints, queries: Ints, omitted: Sequence[Sequence[int]]) -> Ints:
    """A row of predicted labels for each set of omitted features, which count from 0."""
    search = shared_search if len(values) <= MAX_FEATURES else separate_searches
    return search(values, labels, queries, omitted)


def separate_searches(values: Ints, labels: Ints, queries: Ints, omitted: Sequence[Sequence[int]]) -> Ints:
    """`ablate` in the plain way: a classifier for each set."""
    models = (train_classifier(values, labels, Knn(ignore=[f + 1 for f in features])) for features in omitted)
    return np.array([model.predict(queries) for model in models])


def shared_search(values: Ints, labels: Ints, queries: Ints, omitted: Sequence[Sequence[int]]) -> Ints:
    """`ablate` with one search per query, which serves all sets."""
    base = case_base(values, labels)
    memory = memorise(base, Knn(), np.arange(len(values)))
    bits = 1 << np.argsort(memory.places)
    cleared = np.array([bits[list(features)].sum() for features in omitted], np.int64)
    asked = np.ascontiguousarray(queries.T, np.int32)
    return base.labels[_classify(memory, empty_masks(memory), asked, cleared).T]


@kernel
def _classify(memory: Memory, masks: Masks, queries: Ints, cleared: Ints) -> Ints:
    """As `ib1.classify` with k = 1: the nearest shell votes, and after a tie the next one too.

    Per set, `is_open` says whether it still needs a shell, and `beyond` is the distance of its last.
    """
    answers = np.empty((len(queries), len(cleared)), np.int32)
    votes: Floats = np.empty((len(cleared), memory.votes.shape[1]))
    beyond = np.empty(len(cleared))
    is_open = np.empty(len(cleared), np.bool_)
    for number, query in enumerate(queries):
        set_query(memory, query)
        votes[:] = 0.0
        beyond[:] = -1.0
        is_open[:] = True
        n_masks = scan_masks(memory, masks) if len(cleared) > MAX_SETS else 0
        for shell in range(2):
            if len(cleared) <= MAX_SETS:
                n_masks = search_masks(memory, masks, cleared, is_open, beyond)
            for which in range(len(cleared)):
                if is_open[which]:
                    beyond[which] = vote_shell(
                        memory, masks, n_masks, cleared[which], beyond[which], votes[which]
                    )
                    best, is_open[which] = best_vote(votes, which)
                    if shell == 0 or not is_open[which]:
                        answers[number, which] = best
    return answers
