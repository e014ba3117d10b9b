"""How often each word has each tag in labelled text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints, offsets_of
from domainsim.corpus.corpus import Corpus
from domainsim.learners.lexicon import word_tag_keys


class PairCounts(NamedTuple):
    """All corpora must share one vocabulary and tag set."""

    #: The keys of the (word, tag) pairs that occur, rising.
    pairs: Ints
    #: Per pair, and once more at the end: the tokens of all pairs before it.
    before: Ints

    @classmethod
    def of(cls, corpus: Corpus) -> PairCounts:
        pairs, counts = np.unique(_keys(corpus), return_counts=True)
        return cls(pairs, offsets_of(counts))

    @classmethod
    def total(cls, parts: Sequence[PairCounts]) -> PairCounts:
        pairs, places = np.unique(np.concatenate([part.pairs for part in parts]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([np.diff(part.before) for part in parts]))
        return cls(pairs, offsets_of(counts.astype(np.int64)))

    def for_tokens(self, text: Corpus, left_out: PairCounts | None = None) -> tuple[Ints, Ints]:
        """Per token: how often its word has its tag, and how often the word occurs, but for in `left_out`."""
        n_tags = len(text.tagset)
        pairs, pair_of_token = np.unique(_keys(text), return_inverse=True)
        first_of_word = pairs - pairs % n_tags  # the keys of one word's pairs are consecutive

        def between(starts: Ints, ends: Ints) -> Ints:
            counts = self._between(starts, ends) - (left_out._between(starts, ends) if left_out else 0)
            return counts[pair_of_token]

        return between(pairs, pairs + 1), between(first_of_word, first_of_word + n_tags)

    def _between(self, starts: Ints, ends: Ints) -> Ints:
        """For each range of keys, the tokens that lie in it."""
        return self.before[self.pairs.searchsorted(ends)] - self.before[self.pairs.searchsorted(starts)]


def _keys(corpus: Corpus) -> Ints:
    return word_tag_keys(corpus.words, corpus.require_tags("calibrating"), len(corpus.tagset))
