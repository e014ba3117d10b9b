"""The clues: features of a tagged token that hint at whether its tag is right, and need no true tag."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Flags, Floats, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.learners.knn.settings import Knn, Mbt
from domainsim.learners.language_model import LanguageModel
from domainsim.learners.lexicon import count_lexicon, look_up
from domainsim.learners.mbt import MemoryBasedTagger
from domainsim.learners.tagger import Tagger
from domainsim.methods.prediction.pair_counts import Pairs
from domainsim.methods.prediction.traits import TrainingWords, Traits

#: A second opinion: a memory-based tagger with other features, which reads from right to left.
_SECOND_TAGGER = Mbt(known_pattern="dwfWwa", unknown_pattern="dFapssschn", unknown=Knn(k=3))


class Observed(NamedTuple):
    """A text as the tagger tagged it. Each array has a row per token."""

    predicted: Corpus
    confidences: Floats | None
    #: Whether the training corpus lacks the word.
    unknown: Flags
    #: A column per clue, in the order in which `FeatureExtractor.read` names them.
    clues: Floats
    #: The traits of the text as a whole.
    traits: Traits
    #: Its words with their predicted tags.
    pairs: Pairs


class FeatureExtractor:
    """Trained taggers, with what else was learned from their training corpus to judge their output by.

    Most of the work is the same for any tagger, so several are best read together.
    """

    def __init__(self, makers: Sequence[Callable[[], Tagger]], train: Corpus) -> None:
        self.taggers = [make().fit(train) for make in makers]
        self._vocabulary = train.vocabulary
        self._second_tagger = MemoryBasedTagger(_SECOND_TAGGER).fit(_backwards(train))
        self._lexicon = count_lexicon(
            train.words, train.require_tags("training a tagger"), len(train.vocabulary)
        )
        self._tag_bigrams = LanguageModel(_tags_as_words(train), 2, "witten-bell")
        self._training_words = TrainingWords(train)

    def read(self, text: Corpus) -> list[Observed]:
        """Tag the text with each tagger, and work out each token's clues."""
        text = replace(text, tags=None, trees=None)
        second_tags, second_confidence = self._second_opinion(text)
        traits = self._training_words.traits(text)

        training_ids = self._vocabulary.encode(text.vocabulary)[text.words]
        training_count = look_up(self._lexicon.word_counts, training_ids, 0)
        is_ambiguous = look_up(np.diff(self._lexicon.starts), training_ids, 0) > 1
        unknown = training_count == 0

        # An unknown word that is common here is often a function word, which no spelling gives away.
        other_occurrences = np.bincount(text.words)[text.words] - 1
        rate_in_text = np.log1p(1000 * other_occurrences / max(text.n_tokens, 1000))
        capital, short, very_short, digit, punctuation = text.vocabulary.table(_shape)[text.words].T

        def observe(tagger: Tagger) -> Observed:
            predicted, confidences = tagger.predict_with_confidence(text)
            confidence = np.zeros(text.n_tokens) if confidences is None else log_odds(confidences)
            disagrees = second_tags != predicted.require_tags("prediction")
            surprisal, next_surprisal = self._tag_surprisals(predicted)
            columns = {
                "intercept": np.ones(text.n_tokens),
                "confidence": confidence,
                "second tagger's confidence": second_confidence,
                "taggers disagree": disagrees,
                "confidence where they disagree": confidence * disagrees,
                "surprisal of the tag": surprisal,
                "surprisal of the next tag": next_surprisal,
                "previous word is unknown": np.roll(unknown, 1),
                "next word is unknown": np.roll(unknown, -1),
                "taggers disagree on the previous word": np.roll(disagrees, 1),
                "taggers disagree on the next word": np.roll(disagrees, -1),
                "rate in this text": rate_in_text,
                "rate in this text if capitalised": rate_in_text * capital,
                "capitalised": capital,
                "short": short,
                "very short": very_short,
                "has a digit": digit,
                "has punctuation": punctuation,
                "log training count": np.log1p(training_count),
                "inverse training count": 1 / np.maximum(training_count, 1),
                "ambiguous in training": is_ambiguous,
                "log training count if ambiguous": is_ambiguous * np.log1p(training_count),
            }
            clues = np.array(list(columns.values())).T
            return Observed(predicted, confidences, unknown, clues, traits, Pairs.of(predicted))

        return list(map(observe, self.taggers))

    def _second_opinion(self, text: Corpus) -> tuple[Ints, Floats]:
        """The second tagger's tags and the log odds of its confidence, in the order of the text."""
        tagged, confidences = self._second_tagger.predict_with_confidence(_backwards(text))
        confidence = np.zeros(text.n_tokens) if confidences is None else log_odds(confidences)
        forwards = _mirror(text)
        return tagged.require_tags("prediction")[forwards], confidence[forwards]

    def _tag_surprisals(self, predicted: Corpus) -> tuple[Floats, Floats]:
        """How surprising each tag is after the one before it, and the next tag (or the end) after it."""
        surprisals = -np.log(self._tag_bigrams.probabilities(_tags_as_words(predicted)).clip(min=1e-6))
        # The model also scores each sentence's end, so every earlier sentence shifts a token by one.
        earlier_sentences = np.repeat(np.arange(predicted.n_sentences), predicted.lengths)
        places = np.arange(predicted.n_tokens) + earlier_sentences
        return surprisals[places], surprisals[places + 1]


def log_odds(confidences: Floats) -> Floats:
    """Return log(c / (1 − c)), clipped because a tagger's confidence is often exactly 0 or 1."""
    clipped = confidences.clip(0.02, 0.9999)
    return np.log(clipped / (1 - clipped))


def _shape(word: str) -> list[int]:
    """Whether it has a capital, is short, is very short, has a digit, and has a mark other than a hyphen."""
    has_mark = not word.replace("-", "").isalnum()
    return [word[0].isupper(), len(word) <= 4, len(word) <= 2, any(map(str.isdigit, word)), has_mark]


def _mirror(corpus: Corpus) -> Ints:
    """For each token, the one as far from its sentence's end as it is from the start."""
    first_plus_last = corpus.offsets[:-1] + corpus.offsets[1:] - 1
    return np.repeat(first_plus_last, corpus.lengths) - np.arange(corpus.n_tokens)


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
