"""What the two models learn from. A known word chooses among the tags that it had in training."""

import numpy as np

from domainsim.arrays import Flags, Ints, ranges
from domainsim.corpus.corpus import Corpus
from domainsim.learners.lexicon import Lexicon, count_lexicon, look_up
from domainsim.learners.svm.decoding import Model, decode
from domainsim.learners.svm.features import (
    UNKNOWN,
    Text,
    Words,
    describe_text,
    describe_words,
    find_profiles,
    training_keys,
)
from domainsim.learners.svm.models import dense_model, packed_model
from domainsim.learners.svm.settings import Svm
from domainsim.learners.svm.training import Problem, train_weights
from domainsim.learners.tagger import Tagger, Tagging

_CHUNKS = 10


class SvmTagger(Tagger):
    def __init__(self, settings: Svm) -> None:
        self.settings = settings

    def _fit(self, train: Corpus, tags: Ints) -> None:
        lexicon = count_lexicon(train.words, tags, len(train.vocabulary))
        self._vocabulary = train.vocabulary
        self._is_known = lexicon.word_counts > 0
        profiles = self._profiles = find_profiles(lexicon)

        # The known-word model learns from the ambiguous words.
        tokens = np.flatnonzero(np.diff(lexicon.starts)[train.words] > 1)
        keys = training_keys(self._text(train, self._is_known), tags, tokens, profiles, with_spelling=False)
        problems = known_word_problems(train.words[tokens], tags[tokens], lexicon)
        known = packed_model(train_weights(keys, problems, profiles, self.settings.known_c))

        # A word stands in for an unknown one if a lexicon built without its chunk would lack it.
        widespread = _in_several_chunks(train)
        if widespread[train.words].all():  # no word is rare, so all stand in
            widespread[:] = False
        tokens = np.flatnonzero(~widespread[train.words])
        keys = training_keys(self._text(train, widespread), tags, tokens, profiles, with_spelling=True)
        rare_tags = tags[tokens]
        open_tags = np.unique(rare_tags).astype(np.int64)
        problems = [
            Problem(np.flatnonzero(rare_tags == t), np.flatnonzero(rare_tags != t)) for t in open_tags
        ]
        unknown = dense_model(train_weights(keys, problems, profiles, self.settings.unknown_c))

        self._model = Model(lexicon, known, unknown, open_tags)

    def _tag(self, test: Corpus) -> Tagging:
        return decode(self._model, test, self._words(test, self._is_known))

    def _text(self, corpus: Corpus, is_known: Flags) -> Text:
        return describe_text(corpus.words, corpus.offsets, self._words(corpus, is_known))

    def _words(self, corpus: Corpus, is_known: Flags) -> Words:
        """Describe a corpus's words. `is_known` has a flag per word of the training vocabulary."""
        known_ids = np.where(is_known, np.arange(len(is_known)), UNKNOWN)
        lexicon_ids = look_up(known_ids, self._vocabulary.encode(corpus.vocabulary), UNKNOWN)
        return describe_words(corpus.vocabulary, lexicon_ids, self._profiles)


def known_word_problems(words: Ints, tags: Ints, lexicon: Lexicon) -> list[Problem]:
    """A problem per tag, among the examples whose word can take that tag."""
    sizes = np.diff(lexicon.starts)[words]
    examples = np.repeat(np.arange(len(words)), sizes)
    possible = lexicon.tags[ranges(lexicon.starts[words], sizes)]
    problems = []
    for tag in range(lexicon.tags.max() + 1):
        chosen = examples[possible == tag]
        has_tag = tags[chosen] == tag
        problems.append(Problem(chosen[has_tag], chosen[~has_tag]))
    return problems


def _in_several_chunks(corpus: Corpus) -> Flags:
    chunks = np.repeat(np.arange(corpus.n_sentences) * _CHUNKS // corpus.n_sentences, corpus.lengths)
    seen = np.zeros((_CHUNKS, len(corpus.vocabulary)), bool)
    seen[chunks, corpus.words] = True
    return seen.sum(axis=0) > 1
