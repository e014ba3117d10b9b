"""The share of one corpus that the other has never seen."""

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.measures.profile import Profile, align


def suwr(test: Floats, train: Floats, *, unknown_unit: str = "types") -> float:
    """The simple unknown word rate, eq. 2.32: the share of test words that training lacks."""
    weights = test if unknown_unit == "tokens" else 1.0 * (test > 0)
    return float(np.sum(weights * (train == 0)) / weights.sum())


def overlap(test: Floats, train: Floats, *, unknown_unit: str = "types") -> float:
    """Eq. 2.33: the share of training words that the test corpus lacks."""
    return suwr(train, test, unknown_unit=unknown_unit)


def unknown_tokens(test: Floats, train: Floats) -> float:
    """sUWR by tokens: what the tagger meets, and what perplexity skips."""
    return suwr(test, train, unknown_unit="tokens")


def uptr(
    test: Profile, train: Profile, *, uptr_boundaries: bool = True, unknown_unit: str = "types"
) -> float:
    """The unknown POS trigram ratio: sUWR on trigrams of tags. 0 if the test corpus has none."""
    _, in_test, in_train = align(*(side.summary(_tag_trigrams, uptr_boundaries) for side in (test, train)))
    return (
        suwr(in_test.astype(float), in_train.astype(float), unknown_unit=unknown_unit)
        if in_test.any()
        else 0.0
    )


def _tag_trigrams(corpus: Corpus, boundaries: bool) -> tuple[Ints, Ints]:
    mark = len(corpus.tagset)
    tags = np.insert(corpus.require_tags("the measure uptr").astype(np.int64), corpus.offsets, mark)
    first, middle, last = tags[:-2], tags[1:-1], tags[2:]
    wanted = (middle != mark) & (boundaries | ((first != mark) & (last != mark)))
    return np.unique(((first * (mark + 1) + middle) * (mark + 1) + last)[wanted], return_counts=True)
