"""How often each word has each tag in a text."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from domainsim.arrays import Ints, offsets_of
from domainsim.corpus.corpus import Corpus
from domainsim.learners.lexicon import word_tag_keys


class Pairs(NamedTuple):
    """The distinct (word, tag) pairs of a text. The keys of one word's pairs are consecutive."""

    keys: Ints
    #: Per token, the place of its pair in `keys`.
    places: Ints
    n_tags: int

    @classmethod
    def of(cls, text: Corpus) -> Self:
        keys = word_tag_keys(text.words, text.require_tags("calibrating"), len(text.tagset))
        return cls(*np.unique(keys, return_inverse=True), len(text.tagset))


class PairCounts(NamedTuple):
    #: The keys of the pairs that occur, rising.
    keys: Ints
    #: Per pair, and once more at the end: the tokens of all pairs before it.
    before: Ints

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        pairs = Pairs.of(corpus)
        return cls(pairs.keys, offsets_of(np.bincount(pairs.places)))

    @classmethod
    def total(cls, parts: Sequence["PairCounts"]) -> Self:
        keys, places = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([np.diff(part.before) for part in parts]))
        return cls(keys, offsets_of(counts.astype(np.int64)))

    def for_pairs(self, pairs: Pairs) -> Ints:
        """Return two rows with an item per pair: how often its word has its tag, and how often it occurs."""
        first_of_word = pairs.keys - pairs.keys % pairs.n_tags
        edges = [pairs.keys, first_of_word, pairs.keys + 1, first_of_word + pairs.n_tags]
        before = self.before[self.keys.searchsorted(edges)]
        return before[2:] - before[:2]
