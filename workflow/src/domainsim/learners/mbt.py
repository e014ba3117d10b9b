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
# In `Layout.rows`: the feature is a tag, and so no property of a word.
_TAG = -1
# What stands for a byte that a word is too short to have.
_SHORT_WORD = ord("=")
# What stands for a word that is not frequent, by hyphen (4), capital (2) and digit (1).
_HAPAXES = [f"HAPAX-{flags}" for flags in ("0", "N", "C", "CN", "H", "HN", "HC", "HCN")]


class Layout(NamedTuple):
    """A pattern as arrays. Each feature has an offset from the focus, and a row of `table` or else `_TAG`."""

    offsets: Ints
    rows: Ints
    table: Ints  # property × word


class _Model(NamedTuple):
    """What tags the known words, or the unknown ones. `query` is working space for a token's features."""

    layout: Layout
    classifier: Classifier
    query: Ints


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
        self._own_layouts: dict[tuple[Feature, ...], Layout] = {}

    def is_known(self, vocabulary: Vocabulary) -> Flags:
        """Return for each word whether it occurred in training."""
        if vocabulary is self._vocabulary:
            return self.word_counts > 0
        return look_up(self.word_counts, self._vocabulary.encode(vocabulary), 0) > 0

    def layout(self, pattern: list[Feature], vocabulary: Vocabulary) -> Layout:
        """Lay out a pattern for the texts that have this vocabulary."""
        is_own = vocabulary is self._vocabulary
        if is_own and tuple(pattern) in self._own_layouts:
            return self._own_layouts[tuple(pattern)]
        properties = list(dict.fromkeys((f.kind, f.byte) for f in pattern if f.kind != "d"))
        table = np.empty((len(properties), len(vocabulary)), np.int32)
        for row, (kind, byte) in zip(table, properties, strict=True):
            row[:] = self._property(kind, byte, vocabulary)
        rows = [_TAG if f.kind == "d" else properties.index((f.kind, f.byte)) for f in pattern]
        layout = Layout(np.array([feature.offset for feature in pattern]), np.array(rows), table)
        if is_own:
            self._own_layouts[tuple(pattern)] = layout
        return layout

    def instances(self, pattern: list[Feature], corpus: Corpus, tokens: Flags) -> Ints:
        """Return feature × instance for the chosen tokens, with the corpus's own tags as the left context."""
        tags = corpus.require_tags("making instances")
        values = np.empty((len(pattern), np.count_nonzero(tokens)), np.int32)
        _fill_instances(
            self.layout(pattern, corpus.vocabulary), corpus.words, tags, corpus.offsets, tokens, values
        )
        return values

    def meanings(self, kind: str) -> dict[int, Hashable]:
        """Map the values of an `a` or `w` feature to what they stand for, to compare two lexicons."""
        if kind == "w":
            return dict(enumerate(self._word_numbers(self._frequent_words)))
        meanings: dict[int, Hashable] = {_OUTSIDE: ()}
        for number, word in zip(*np.unique(self._ambitags, return_index=True), strict=True):
            entries = slice(*self._lexicon.starts[word : word + 2])
            kept = 100 * self._lexicon.counts[entries] >= self._min_percent * self.word_counts[word]
            meanings[int(number)] = tuple(self._lexicon.tags[entries][: max(1, kept.sum())].tolist())
        return meanings

    def _property(self, kind: str, byte: int, vocabulary: Vocabulary) -> Ints | Flags:
        """Return each word's value for one pattern letter, as `patterns.Feature` describes them."""
        match kind:
            case "a":
                return self._for_words_of(vocabulary, self._ambitags)
            case "p" | "s":
                return vocabulary.derived(byte_at, byte, kind == "s", _SHORT_WORD)
            case "h":
                return vocabulary.derived(contains, "-", "-")
            case "c":
                return vocabulary.derived(starts_with, "A", "Z")
            case "n":
                return vocabulary.derived(contains, "0", "9")
        return self._word_values(vocabulary)

    def _for_words_of(self, vocabulary: Vocabulary, values: Ints) -> Ints:
        """Move a value per word from the training vocabulary to another one. A new word gets -1."""
        return (
            values if vocabulary is self._vocabulary else look_up(values, self._vocabulary.encode(vocabulary))
        )

    def _word_values(self, vocabulary: Vocabulary) -> Ints:
        """A frequent word stands for itself, any other for its shape. MBT compares these as strings."""
        frequent = self._frequent_words
        values = np.full(len(self._vocabulary), -1)
        values[frequent] = list(map(self._word_numbers(frequent).get, self._vocabulary.decode(frequent)))
        own_values = self._for_words_of(vocabulary, np.where(self.word_counts > 0, values, -1))
        if not self._n_frequent:
            return own_values
        hyphen, capital, digit = (self._property(kind, 0, vocabulary) for kind in "hcn")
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
        known, unknown = (self._features.layout(pattern, test.vocabulary) for pattern in self._patterns)
        tags, confidences = np.empty(test.n_tokens, np.int32), np.empty(test.n_tokens)
        _tag(
            test.words,
            test.offsets,
            self._features.is_known(test.vocabulary),
            _Model(known, self._known, np.empty(len(known.offsets), np.int32)),
            _Model(unknown, self._unknown, np.empty(len(unknown.offsets), np.int32)),
            tags,
            confidences,
        )
        return tags, confidences


def rare_tokens(corpus: Corpus, word_counts: Ints, rare_count: int) -> Flags:
    """The tokens that stand in for unknown words: all of them if `rare_count` is 0 or no word is rare."""
    rare = (word_counts <= rare_count)[corpus.words]
    return rare if rare.any() else ~rare


@inline
def _value(layout: Layout, feature: int, words: Ints, tags: Ints, start: int, end: int, token: int) -> int:
    """Return one feature of a token whose sentence runs from `start` to `end`."""
    position = token + layout.offsets[feature]
    if position < start or position >= end:
        return _OUTSIDE
    row = layout.rows[feature]
    return tags[position] + 1 if row == _TAG else layout.table[row, words[position]]


@kernel
def _fill_instances(layout: Layout, words: Ints, tags: Ints, offsets: Ints, chosen: Flags, out: Ints) -> None:
    instance = 0
    for sentence in range(len(offsets) - 1):
        start, end = offsets[sentence], offsets[sentence + 1]
        for token in range(start, end):
            if chosen[token]:
                for feature in range(len(out)):
                    out[feature, instance] = _value(layout, feature, words, tags, start, end, token)
                instance += 1


@kernel
def _tag(
    words: Ints,
    offsets: Ints,
    is_known: Flags,
    known: _Model,
    unknown: _Model,
    tags: Ints,
    confidences: Floats,
) -> None:
    for sentence in range(len(offsets) - 1):
        start, end = offsets[sentence], offsets[sentence + 1]
        for token in range(start, end):
            if is_known[words[token]]:
                tags[token], confidences[token] = _tag_token(known, words, tags, start, end, token)
            else:
                tags[token], confidences[token] = _tag_token(unknown, words, tags, start, end, token)


@inline
def _tag_token(model: _Model, words: Ints, tags: Ints, start: int, end: int, token: int) -> tuple[int, float]:
    layout, (tree, memory, labels), query = model
    for feature in range(len(query)):
        query[feature] = _value(layout, feature, words, tags, start, end, token)
    return answer(tree, memory, labels, query)
