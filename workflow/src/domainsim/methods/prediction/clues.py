"""What can be told of each token of a tagged text without its true tag."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Flags, Floats, Ints
from domainsim.config.mbt import Knn, Mbt
from domainsim.corpus.corpus import Corpus
from domainsim.learners.language_model import LanguageModel
from domainsim.learners.lexicon import count_lexicon, look_up
from domainsim.learners.mbt import MemoryBasedTagger
from domainsim.learners.tagger import Tagger
from domainsim.methods.prediction.confidence import log_odds

#: A second opinion: a memory-based tagger with other features, which reads from right to left.
SECOND = Mbt(known_pattern="dwfWwa", unknown_pattern="dFapssschn", unknown=Knn(k=3))


class Observed(NamedTuple):
    predicted: Corpus
    confidences: Floats | None
    unknown: Flags
    clues: Floats  # token × clue


class FeatureExtractor:
    """A trained tagger, with what else was learned from its training corpus to judge its output by."""

    def __init__(self, make: Callable[[], Tagger], train: Corpus) -> None:
        self.tagger, self._train = make().fit(train), train
        self._second = MemoryBasedTagger(SECOND).fit(_backwards(train))
        self._lexicon = count_lexicon(
            train.words, train.require_tags("training a tagger"), len(train.vocabulary)
        )
        self._sequences = LanguageModel(_tags_as_words(train), 2, "witten-bell")

    def read(self, text: Corpus) -> Observed:
        text = replace(text, tags=None, trees=None)
        predicted, confidences = self.tagger.predict_with_confidence(text)
        tags = predicted.require_tags("prediction")
        second, second_confidences = self._second.predict_with_confidence(_backwards(text))
        back = _mirror(text)
        differs = second.require_tags("prediction")[back] != tags
        own, other = (
            np.zeros(text.n_tokens) if c is None else log_odds(c) for c in (confidences, second_confidences)
        )

        ids = self._train.vocabulary.encode(text.vocabulary)
        counts = look_up(self._lexicon.word_counts, ids, 0)[text.words]
        n_tags = look_up(np.diff(self._lexicon.starts), ids, 0)[text.words]
        unknown = counts == 0
        # How surprising the tag is after the one before it, and the next tag after it.
        bits = -np.log(self._sequences.probabilities(_tags_as_words(predicted)).clip(min=1e-6))
        at = np.arange(text.n_tokens) + np.repeat(np.arange(text.n_sentences), text.lengths)
        clues = [np.ones(text.n_tokens), own, other[back], differs, own * differs, bits[at], bits[at + 1]]
        clues += [np.roll(flags, shift) for flags in (unknown, differs) for shift in (1, -1)]
        # An unknown word that is common here is often a function word, which no spelling gives away.
        rate = np.log1p(1000 * (np.bincount(text.words)[text.words] - 1) / max(text.n_tokens, 1000))
        shape = text.vocabulary.table(_shape)[text.words].T
        clues += [rate, rate * shape[0], *shape]
        clues += [np.log1p(counts), 1 / np.maximum(counts, 1), n_tags > 1, (n_tags > 1) * np.log1p(counts)]
        return Observed(predicted, confidences, unknown, np.array(clues).T)


def _shape(word: str) -> list[int]:
    """Whether it has a capital, is short, is very short, has a digit, and has a mark other than a hyphen."""
    has_mark = not word.replace("-", "").isalnum()
    return [word[0].isupper(), len(word) <= 4, len(word) <= 2, any(map(str.isdigit, word)), has_mark]


def _mirror(corpus: Corpus) -> Ints:
    """For each token, the one as far from its sentence's end as it is from the start."""
    return np.repeat(corpus.offsets[:-1] + corpus.offsets[1:] - 1, corpus.lengths) - np.arange(
        corpus.n_tokens
    )


def _backwards(corpus: Corpus) -> Corpus:
    order = _mirror(corpus)
    return replace(
        corpus,
        words=corpus.words[order],
        tags=None if corpus.tags is None else corpus.tags[order],
        trees=None,
    )


def _tags_as_words(corpus: Corpus) -> Corpus:
    return replace(corpus, words=corpus.require_tags("prediction"), vocabulary=corpus.tagset)
