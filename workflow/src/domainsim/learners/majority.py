"""The baseline of 3.4.1: each word gets its most frequent tag."""

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.learners.lexicon import count_lexicon, look_up
from domainsim.learners.tagger import Tagger, Tagging


class MajorityTagger(Tagger):
    """An unknown word gets the most frequent tag of all, and a tie goes to the tag more frequent overall."""

    def _fit(self, train: Corpus, tags: Ints) -> None:
        # Number the tags by falling frequency, so that the lexicon breaks a tie for the more frequent one.
        by_frequency = np.argsort(-np.bincount(tags), kind="stable").astype(np.int32)
        lexicon = count_lexicon(train.words, np.argsort(by_frequency)[tags], len(train.vocabulary))
        first_entries = np.where(lexicon.word_counts > 0, lexicon.starts[:-1], -1)
        self._vocabulary = train.vocabulary
        self._default = int(by_frequency[0])
        self._word_tags = look_up(by_frequency[lexicon.tags], first_entries, self._default)
        self._confidences = look_up(lexicon.counts, first_entries, 0) / (lexicon.word_counts + 1)

    def _tag(self, test: Corpus) -> Tagging:
        ids = self._vocabulary.encode(test.vocabulary)
        confidences = np.where(ids >= 0, self._confidences[ids], 0)
        return look_up(self._word_tags, ids, self._default)[test.words], confidences[test.words]
