"""The memory-based tagger (3.4.1), with the answers of MBT 3.6.

Tagging is greedy, left to right. One classifier tags the words that training had, and another, which
learns from the rare words, tags the rest. A token's features are given by a pattern (`patterns.py`).
Among them are the tags just chosen to its left, and ambitags: the list of tags that a word had in training.
"""

from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Flags, Floats, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.kernels.compiled import inline, kernel
from domainsim.learners.knn.classifier import Classifier, answer, train_classifier
from domainsim.learners.knn.settings import Mbt
from domainsim.learners.lexicon import ambitags, count_lexicon, look_up
from domainsim.learners.patterns import Feature, parse_pattern
from domainsim.learners.spelling import byte_at, contains, starts_with
from domainsim.learners.tagger import Tagger, Tagging

# Value 0 of a word, ambitag or tag feature is the padding outside the sentence.
_OUTSIDE = 0
# In `Layout.columns`: the feature is a tag, and so no property of a word.
_TAG = -1
# What stands for a byte that a word is too short to have.
_SHORT_WORD = ord("=")
# What stands for a word that is not frequent, by hyphen (4), capital (2) and digit (1).
_HAPAXES = [f"HAPAX-{flags}" for flags in ("0", "N", "C", "CN", "H", "HN", "HC", "HCN")]


class Layout(NamedTuple):
    """A pattern as arrays: per feature its offset, and its column of `table` or else `_TAG`."""

    offsets: Ints
    columns: Ints
    table: Ints  # word × property


class Features:
    """Turns tokens into instances, with the lexicon of one training corpus."""

    def __init__(self, train: Corpus, settings: Mbt) -> None:
        tags = train.require_tags("training a tagger")
        lexicon = self._lexicon = count_lexicon(train.words, tags, len(train.vocabulary))
        self._vocabulary = train.vocabulary
        self._min_percent = settings.ambitag_percent
        self._ambitags = ambitags(lexicon, settings.ambitag_percent)
        self._n_frequent = settings.frequent_words
        self.word_counts = lexicon.word_counts

    def training_ids(self, vocabulary: Vocabulary) -> Ints:
        """Per word, its id in the training vocabulary, or -1 if it did not occur in training."""
        ids = self._vocabulary.encode(vocabulary)
        return np.where(look_up(self.word_counts, ids, 0) > 0, ids, -1)

    def layout(self, pattern: list[Feature], vocabulary: Vocabulary, ids: Ints) -> Layout:
        """The pattern for a text with this vocabulary. `ids` are its `training_ids`."""
        properties = list(dict.fromkeys((f.kind, f.byte) for f in pattern if f.kind != "d"))
        table = np.empty((len(vocabulary), len(properties)), np.int32)
        for column, (kind, byte) in enumerate(properties):
            table[:, column] = self._property(kind, byte, vocabulary, ids)
        columns = [_TAG if f.kind == "d" else properties.index((f.kind, f.byte)) for f in pattern]
        return Layout(np.array([feature.offset for feature in pattern]), np.array(columns), table)

    def instances(self, pattern: list[Feature], corpus: Corpus, tokens: Flags) -> Ints:
        """Feature × instance for the chosen tokens, with the corpus's own tags as the left context."""
        layout = self.layout(pattern, corpus.vocabulary, self.training_ids(corpus.vocabulary))
        tags = corpus.require_tags("making instances")
        return _instances(layout, corpus.words, tags, corpus.offsets, tokens, int(tokens.sum()))

    def meanings(self, kind: str) -> dict[int, Hashable]:
        """What the values of an `a` or `w` feature stand for: their numbers hold for this lexicon only."""
        if kind == "w":
            return dict(enumerate(self._word_numbers(self._frequent_words)))
        meanings: dict[int, Hashable] = {_OUTSIDE: ()}
        for number, word in zip(*np.unique(self._ambitags, return_index=True), strict=True):
            entries = slice(*self._lexicon.starts[word : word + 2])
            kept = 100 * self._lexicon.counts[entries] >= self._min_percent * self.word_counts[word]
            meanings[int(number)] = tuple(self._lexicon.tags[entries][: max(1, kept.sum())].tolist())
        return meanings

    def _property(self, kind: str, byte: int, vocabulary: Vocabulary, ids: Ints) -> Ints | Flags:
        """Per word, its value for a pattern letter: see `patterns.Feature`."""
        match kind:
            case "a":
                return look_up(self._ambitags, ids)
            case "p" | "s":
                return vocabulary.derived(byte_at, byte, kind == "s", _SHORT_WORD)
            case "h":
                return vocabulary.derived(contains, "-", "-")
            case "c":
                return vocabulary.derived(starts_with, "A", "Z")
            case "n":
                return vocabulary.derived(contains, "0", "9")
        return self._word_values(vocabulary, ids)

    def _word_values(self, vocabulary: Vocabulary, ids: Ints) -> Ints:
        """A frequent word stands for itself, any other for its shape. MBT compares these as strings."""
        frequent = self._frequent_words
        values = np.full(len(self._vocabulary), -1)
        values[frequent] = list(map(self._word_numbers(frequent).get, self._vocabulary.decode(frequent)))
        own_values = look_up(values, ids)
        if not self._n_frequent:
            return own_values
        hyphen, capital, digit = (self._property(kind, 0, vocabulary, ids) for kind in "hcn")
        hapax = 1 + 4 * hyphen + 2 * capital + digit  # its number in `_word_numbers`
        return np.where(own_values >= 0, own_values, hapax)

    @cached_property
    def _frequent_words(self) -> Ints:
        return np.argsort(-self.word_counts, kind="stable")[: self._n_frequent or None]

    def _word_numbers(self, frequent: Ints) -> dict[str, int]:
        """A number for the padding, which MBT writes as '==', then each hapax class and frequent word."""
        texts = dict.fromkeys(["==", *_HAPAXES, *self._vocabulary.decode(frequent)])
        return {text: number for number, text in enumerate(texts)}


class MemoryBasedTagger(Tagger):
    def __init__(self, settings: Mbt) -> None:
        self.settings = settings
        self._patterns = parse_pattern(settings.known_pattern), parse_pattern(settings.unknown_pattern)

    def _fit(self, train: Corpus, tags: Ints) -> None:
        features = self._features = Features(train, self.settings)
        every = np.ones(train.n_tokens, bool)
        rare = rare_tokens(train, features.word_counts, self.settings.rare_count)
        known, unknown = self._patterns
        self._known = train_classifier(features.instances(known, train, every), tags, self.settings.known)
        self._unknown = train_classifier(
            features.instances(unknown, train, rare), tags[rare], self.settings.unknown
        )

    def _tag(self, test: Corpus) -> Tagging:
        ids = self._features.training_ids(test.vocabulary)
        known, unknown = (self._features.layout(pattern, test.vocabulary, ids) for pattern in self._patterns)
        return _tag(test.words, test.offsets, ids >= 0, known, self._known, unknown, self._unknown)


def rare_tokens(corpus: Corpus, word_counts: Ints, rare_count: int) -> Flags:
    """The tokens that stand in for unknown words: all of them if `rare_count` is 0 or no word is rare."""
    rare = (word_counts <= rare_count)[corpus.words]
    return rare if rare.any() else ~rare


@inline
def _write_features(
    layout: Layout, words: Ints, tags: Ints, start: int, end: int, token: int, out: Ints
) -> None:
    """Write the features of one token, whose sentence runs from `start` to `end`."""
    for feature in range(len(out)):
        position = token + layout.offsets[feature]
        if position < start or position >= end:
            out[feature] = _OUTSIDE
        elif layout.columns[feature] == _TAG:
            out[feature] = tags[position] + 1
        else:
            out[feature] = layout.table[words[position], layout.columns[feature]]


@kernel
def _instances(layout: Layout, words: Ints, tags: Ints, offsets: Ints, chosen: Flags, n_chosen: int) -> Ints:
    values = np.empty((len(layout.offsets), n_chosen), np.int32)
    query = np.empty(len(layout.offsets), np.int32)
    instance = 0
    for sentence in range(len(offsets) - 1):
        start, end = offsets[sentence], offsets[sentence + 1]
        for token in range(start, end):
            if chosen[token]:
                _write_features(layout, words, tags, start, end, token, query)
                for feature in range(len(query)):
                    values[feature, instance] = query[feature]
                instance += 1
    return values


@kernel
def _tag(
    words: Ints,
    offsets: Ints,
    is_known: Flags,
    known_layout: Layout,
    known: Classifier,
    unknown_layout: Layout,
    unknown: Classifier,
) -> tuple[Ints, Floats]:
    tags = np.empty(len(words), np.int32)
    confidences = np.empty(len(words))
    known_query = np.empty(len(known_layout.offsets), np.int32)
    unknown_query = np.empty(len(unknown_layout.offsets), np.int32)
    for sentence in range(len(offsets) - 1):
        start, end = offsets[sentence], offsets[sentence + 1]
        for token in range(start, end):
            if is_known[words[token]]:
                _write_features(known_layout, words, tags, start, end, token, known_query)
                tags[token], confidences[token] = answer(known.tree, known.memory, known.labels, known_query)
            else:
                _write_features(unknown_layout, words, tags, start, end, token, unknown_query)
                tags[token], confidences[token] = answer(
                    unknown.tree, unknown.memory, unknown.labels, unknown_query
                )
    return tags, confidences
