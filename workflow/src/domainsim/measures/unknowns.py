"""The share of one corpus that the other has never seen."""

import numpy as np

from domainsim.arrays import Floats, Ints, count_distinct
from domainsim.corpus.corpus import Corpus
from domainsim.measures.profile import Profile, align
from domainsim.measures.terms import unknown_term, word_weight


def suwr(test: Floats, train: Floats, *, unknown_unit: str = "types") -> float:
    """The simple unknown word rate, eq. 2.32: the share of test words that training lacks."""
    weights = word_weight(test, by_tokens=unknown_unit == "tokens")
    return float(np.sum(unknown_term(weights, train)) / weights.sum())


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
    test_trigrams = test.summary(_tag_trigrams, uptr_boundaries)
    train_trigrams = train.summary(_tag_trigrams, uptr_boundaries)
    _, in_test, in_train = align(test_trigrams, train_trigrams)
    if not in_test.any():
        return 0.0
    return suwr(in_test.astype(float), in_train.astype(float), unknown_unit=unknown_unit)


def _tag_trigrams(corpus: Corpus, with_boundaries: bool) -> tuple[Ints, Ints]:
    """A number for each distinct trigram, rising, and its count. No trigram spans two sentences."""
    boundary = len(corpus.tagset)  # one more tag, which stands around every sentence
    tags = np.insert(corpus.require_tags("the measure uptr").astype(np.int64), corpus.offsets, boundary)
    first, middle, last = tags[:-2], tags[1:-1], tags[2:]
    wanted = middle != boundary
    if not with_boundaries:
        wanted &= (first != boundary) & (last != boundary)
    n_symbols = boundary + 1
    trigrams = (first * n_symbols + middle) * n_symbols + last
    return count_distinct(trigrams[wanted])
