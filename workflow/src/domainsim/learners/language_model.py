"""A back-off n-gram model with SRILM's defaults: Good-Turing discounts, Katz back-off, no unknown word.

The model has a level for each order. An n-gram is its last word and its context, the n − 1 words before it,
which is itself an entry of the level below. Scoring starts with every word's unigram probability and goes up
the levels: an n-gram that the level has gets its own probability, and any other keeps the shorter one's,
times its context's back-off weight.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.kernels.compiled import inline, kernel

#: Good-Turing leaves higher counts as they are.
_MAX_DISCOUNTED = 7
_NO_MASS = 3e-6  # SRILM's tolerance on probabilities
_CONTEXT, _WORD, _PLACE = range(3)


class _Level(NamedTuple):
    """The n-grams of one order, sorted by their context's place in the level below and then by word."""

    #: An open-addressed hash table with rows (context, word, place). A free row has the place -1.
    table: Ints
    probabilities: Floats  # 0 for an n-gram that was dropped
    backoffs: Floats  # per context


class LanguageModel:
    def __init__(self, train: Corpus, order: int = 3, smoothing: str = "good-turing") -> None:
        self._vocabulary = train.vocabulary
        self._start = len(train.vocabulary)
        self._end = len(train.vocabulary) + 1
        self._n_symbols = len(train.vocabulary) + 2
        text = _with_boundaries(train.words, train.offsets, self._start, self._end)
        predicted = text != self._start
        lower = self._unigrams = np.bincount(text[predicted], minlength=self._n_symbols) / predicted.sum()
        self._levels: list[_Level] = []
        places = text  # per position, the place in its level of the n-gram that ends there, or -1
        for n in range(2, order + 1):
            at = np.flatnonzero(predicted & (np.roll(places, 1) >= 0))
            if not len(at):
                break
            keys, first, inverse, counts = np.unique(
                places[at - 1] * self._n_symbols + text[at],
                return_index=True,
                return_inverse=True,
                return_counts=True,
            )
            contexts = keys // self._n_symbols
            shorter = lower[places[at[first]]]  # each n-gram's probability without its first word
            lower, backoffs = _estimate(contexts, counts, shorter, len(lower), n, smoothing)
            table = np.full((2 ** (3 * len(keys)).bit_length(), 3), -1, np.int32)
            _enter(table, contexts, keys % self._n_symbols)
            self._levels.append(_Level(table, lower, backoffs))
            places = np.full(len(text), -1)
            places[at] = inverse

    def probabilities(self, test: Corpus) -> Floats:
        """Return the probability of each word and sentence end, in order. An unknown word has 0."""
        words = test.words
        if test.vocabulary is not self._vocabulary:
            words = self._vocabulary.encode(test.vocabulary)[words]
        text = _with_boundaries(words, test.offsets, self._start, self._end)
        result = self._unigrams[text] * (text >= 0)
        places = text.copy()
        for level in self._levels:
            _raise_order(level, text, self._start, places, result)
        return result[text != self._start]

    def perplexity(self, test: Corpus) -> float:
        """Return the perplexity of eq. 2.34. Sentence ends count, and unknown words are skipped."""
        probabilities = self.probabilities(test)
        return float(10 ** -np.log10(probabilities.compress(probabilities > 0)).mean())


@kernel
def _with_boundaries(words: Ints, offsets: Ints, start: int, end: int) -> Ints:
    """The words, with `start` before each sentence and `end` after it."""
    text = np.empty(len(words) + 2 * (len(offsets) - 1), np.int64)
    for sentence in range(len(offsets) - 1):
        shift = 2 * sentence + 1
        text[offsets[sentence] + shift - 1] = start
        for token in range(offsets[sentence], offsets[sentence + 1]):
            text[token + shift] = words[token]
        text[offsets[sentence + 1] + shift] = end
    return text


@kernel
def _enter(table: Ints, contexts: Ints, words: Ints) -> None:
    for place in range(len(words)):
        row = _row_of(table, contexts[place], words[place])
        table[row, _CONTEXT], table[row, _WORD], table[row, _PLACE] = contexts[place], words[place], place


@inline
def _row_of(table: Ints, context: int, word: int) -> int:
    """The n-gram's row, or the free one where it would go. The multipliers are arbitrary odd numbers."""
    row = (((context * 0x1F123BB5 + word) * 0x2545F4914F6CDD1D) >> 32) & (len(table) - 1)
    while table[row, _PLACE] >= 0 and (table[row, _CONTEXT] != context or table[row, _WORD] != word):
        row = (row + 1) & (len(table) - 1)
    return row


@kernel
def _raise_order(level: _Level, text: Ints, start: int, places: Ints, probabilities: Floats) -> None:
    """Take each position's probability, and the place of the n-gram that ends there, up to this level."""
    table, own, backoffs = level
    for at in range(len(text) - 1, 0, -1):
        context = places[at - 1]
        word = text[at]
        places[at] = -1
        if context < 0 or word < 0 or word == start:
            continue
        place = places[at] = table[_row_of(table, context, word), _PLACE]
        is_kept = place >= 0 and own[place] > 0
        probabilities[at] = own[place] if is_kept else backoffs[context] * probabilities[at]
    places[0] = -1


def _estimate(
    contexts: Ints, counts: Ints, shorter: Floats, n_contexts: int, n: int, smoothing: str
) -> tuple[Floats, Floats]:
    """Each n-gram's probability and each context's back-off weight, given the lower order's `shorter`."""

    def per_context(values: Floats | Ints) -> Floats:
        return np.bincount(contexts, values, n_contexts).astype(float)

    kept = counts >= (2 if n >= 3 else 1)  # from trigrams on, SRILM drops what it saw once
    totals = per_context(counts)
    if smoothing == "witten-bell":
        discounted = 1.0 * counts * kept
        totals += np.bincount(contexts, minlength=n_contexts)
    else:
        discounted = good_turing(counts)[np.minimum(counts, _MAX_DISCOUNTED + 1)] * counts * kept
    mass = per_context(discounted)
    room = 1 - per_context(shorter * kept)  # what the lower order gives to the words unseen in the context
    # A context that would leave nothing for unseen words counts one more; one with no unseen word needs none.
    totals = np.where(room < _NO_MASS, mass, totals + (mass >= totals * (1 - _NO_MASS)))
    return discounted / totals[contexts], (1 - mass / totals) / np.maximum(room, _NO_MASS)


def good_turing(counts: Ints) -> Floats:
    """Return the Good-Turing discount of each count up to 8, which stands for all higher counts."""
    n_with_count = np.bincount(counts, minlength=_MAX_DISCOUNTED + 2).tolist()
    highest = _MAX_DISCOUNTED
    while highest and not n_with_count[highest + 1]:
        highest -= 1
    factors = np.ones(_MAX_DISCOUNTED + 2)
    if not n_with_count[1]:
        return factors
    # Katz's correction for leaving the counts above `highest` undiscounted.
    correction = (highest + 1) * n_with_count[highest + 1] / n_with_count[1]
    if correction == 1:
        return factors
    for count in range(1, highest + 1):
        if not n_with_count[count]:
            continue
        turing_factor = (count + 1) * n_with_count[count + 1] / (count * n_with_count[count])
        factor = (turing_factor - correction) / (1 - correction)
        # On tiny samples the formula can raise a count, which would give probabilities over 1.
        if turing_factor <= 1 and _NO_MASS < factor < 1:
            factors[count] = factor
    return factors
