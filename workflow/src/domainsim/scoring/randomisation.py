"""Test whether two taggings differ in their score, by swapping their sentences at random (A.5.3)."""

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.scoring.metrics import GOLD, PREDICTED, RIGHT, Metric
from domainsim.scoring.taggings import tagging_counts
from domainsim.stats.scores import f_score
from domainsim.stats.significance import MAX_EXACT, Randomisation, randomisation

#: How many numbers one batch of shuffles may hold.
_BATCH_CELLS = 2_000_000


def compare_taggings(
    gold: Corpus, first: Corpus, second: Corpus, metric: Metric, random: np.random.Generator, shuffles: int
) -> Randomisation:
    """Return how often a swap gives a gap as large as theirs, either way. The two share one tag set."""
    differs = np.logical_or.reduceat(first.tags != second.tags, gold.offsets[:-1])
    groups = np.cumsum(differs) * differs  # the sentences on which they agree are all in group 0
    a, b = (tagging_counts(gold, system, metric, groups) for system in (first, second))
    if metric == "accuracy":  # a sum over sentences, which has a faster test
        right_a, right_b = (one[:, RIGHT, 0].astype(np.int64) for one in (a, b))
        return randomisation(right_a, right_b, random, shuffles)

    changes = (b - a)[(a != b).any(axis=(1, 2))]
    is_exact = len(changes) <= MAX_EXACT
    n_shuffles = 2 ** len(changes) if is_exact else shuffles
    total_a, total_b = a.sum(axis=0), b.sum(axis=0)

    def gaps(swapped: Ints) -> Floats:
        moved = np.tensordot(swapped.astype(np.float64), changes, 1)
        return np.abs(_mean_f(total_a + moved) - _mean_f(total_b - moved))

    observed = gaps(np.zeros((1, len(changes)), np.int64))[0]
    batch = max(1, _BATCH_CELLS // (len(changes) + total_a.size))
    as_extreme = 0
    for start in range(0, n_shuffles, batch):
        numbers = np.arange(start, min(start + batch, n_shuffles))
        if is_exact:
            swapped = numbers[:, None] >> np.arange(len(changes)) & 1
        else:
            swapped = random.integers(2, size=(len(numbers), len(changes)))
        as_extreme += int(np.sum(gaps(swapped) >= observed - 1e-9))
    # Among random shuffles, the observed outcome counts as one more (eq. A.19).
    p = as_extreme / n_shuffles if is_exact else (as_extreme + 1) / (n_shuffles + 1)
    return Randomisation(p, is_exact, n_shuffles)


def _mean_f(counts: Floats) -> Floats:
    """Return the mean F of the classes that occur, for each of many shuffles. Spans are one class."""
    right, predicted, gold = (counts[:, row] for row in (RIGHT, PREDICTED, GOLD))
    mean: Floats = f_score(right, predicted, gold).sum(axis=1) / np.maximum((predicted + gold > 0).sum(1), 1)
    return mean
