"""Find the target's own text in a corpus that is offered for training, where it would always look best."""

import numpy as np

from domainsim.arrays import Flags, Ints
from domainsim.corpus.corpus import Corpus, on_shared_vocabulary

#: Fewer sentences than this can lie scattered in another corpus by chance.
_MIN_SCATTERED = 10


def own_sentences(target: Corpus, corpus: Corpus) -> Flags:
    """Flag the sentences of `corpus` that are the target's. None is, unless the corpus holds the target.

    Unrelated texts share sentences such as "Thank you." So a corpus holds the target only if one of them is a
    stretch of the other, or if half of the shorter lies in sentences that both have equally often.
    """
    target, corpus = on_shared_vocabulary([target, corpus])
    if not target.has_order or not corpus.has_order:  # word counts can only be the target's as a whole
        return np.full(corpus.n_sentences, np.array_equal(np.sort(target.words), np.sort(corpus.words)))
    keys = np.random.default_rng(0).integers(2**63, size=len(corpus.vocabulary))
    ours, theirs = (np.add.reduceat(keys[one.words], one.offsets[:-1]) for one in (target, corpus))
    shorter, longer = sorted((ours, theirs), key=len)
    is_stretch = (len(shorter) > 1 or len(longer) == 1) and shorter.tobytes() in longer.tobytes()
    matched = _counts(ours, ours) == _counts(ours, theirs)
    is_scattered = matched.sum() >= _MIN_SCATTERED and (
        2 * target.lengths[matched].sum() >= min(target.n_tokens, corpus.n_tokens)
    )
    return np.isin(theirs, ours) & bool(is_stretch or is_scattered)


def _counts(values: Ints, among: Ints) -> Ints:
    """Return how often each of the values occurs among the others."""
    among = np.sort(among)
    return np.searchsorted(among, values, "right") - np.searchsorted(among, values, "left")
