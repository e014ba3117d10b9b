"""The algorithm of Figure 4.1: go through the pool once, and keep what brings the target nearer."""

from collections.abc import Callable, Iterator

import numpy as np

from domainsim.arrays import Flags, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError
from domainsim.measures.distance import apply
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile
from domainsim.measures.registry import Measure
from domainsim.methods.selection.incremental import TIE, Formula, empty_state, formula_for, try_batches

_BATCHES_PER_REPORT = 2000


def select_sequentially(
    pool: Corpus,
    target: Corpus,
    measure: Measure,
    options: MeasureOptions,
    epsilon: float = 0,
    step: int = 1,
    progress: Callable[[int], object] = lambda n_tried: None,
) -> Ints:
    """The numbers of the kept sentences. The pool must be shuffled, and share the target's vocabulary.

    `step` sentences are tried together, and kept if the new distance is below the old plus `epsilon`; a tie
    is rejected, and the first batch is always kept. `progress` hears how many sentences have been tried.
    """
    if measure.family.direction == "none":
        raise DomainsimError(
            f"{measure.id} does not say which corpus is nearer. Select with another measure."
        )
    bounds = np.append(pool.offsets[:-1:step], pool.n_tokens)
    if formula := formula_for(measure, options):
        decisions = _incrementally(pool, target, formula, bounds, epsilon)
    else:
        decisions = by_recomputing(pool, target, measure, options, epsilon, step)
    kept: list[bool] = []
    for latest in decisions:
        kept += latest.tolist()
        progress(min(len(kept) * step, pool.n_sentences))
    return np.flatnonzero(np.repeat(kept, step)[: pool.n_sentences])


def _incrementally(
    pool: Corpus, target: Corpus, formula: Formula, bounds: Ints, epsilon: float
) -> Iterator[Flags]:
    test_counts, pool_counts = (np.bincount(c.words, minlength=len(pool.vocabulary)) for c in (target, pool))
    state = empty_state(formula, test_counts, pool_counts)
    for start in range(0, len(bounds) - 1, _BATCHES_PER_REPORT):
        yield try_batches(
            formula, state, pool.words, bounds[start : start + _BATCHES_PER_REPORT + 1], float(epsilon)
        )


def by_recomputing(
    pool: Corpus, target: Corpus, measure: Measure, options: MeasureOptions, epsilon: float, step: int
) -> Iterator[Flags]:
    """The plain algorithm, which serves any measure: whether each batch is kept."""
    test = Profile(target)
    n_words = len(pool.vocabulary)
    test_counts = np.bincount(target.words, minlength=n_words)
    kept = np.empty(0, np.int64)
    kept_counts = np.zeros(n_words, np.int64)
    old = np.inf
    for start in range(0, pool.n_sentences, step):
        end = min(start + step, pool.n_sentences)
        batch = np.arange(start, end)
        batch_words = pool.words[pool.offsets[start] : pool.offsets[end]]
        counts = kept_counts + np.bincount(batch_words, minlength=n_words)
        if measure.family.takes == "frequencies":
            joint = (test_counts > 0) | (counts > 0)
            p = test_counts[joint] / target.n_tokens
            q = counts[joint] / counts.sum()
            value = apply(measure, p, q, options)
        else:
            value = apply(measure, test, Profile(pool.take(np.append(kept, batch))), options)
        new = measure.as_distance(value)
        keep = old == np.inf or new < old + epsilon - TIE * max(1, abs(old))
        if keep:
            kept = np.append(kept, batch)
            kept_counts = counts
            old = new
        yield np.array([keep])
