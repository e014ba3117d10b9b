"""Two selectors that the dissertation does not have. Each orders the pool, best first."""

import heapq
from dataclasses import replace

import numpy as np

from domainsim.arrays import Floats, Ints, offsets_of
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.learners.language_model import LanguageModel
from domainsim.runtime.compiled import kernel, step


def within_budget(order: Ints, lengths: Ints, tokens: int) -> Ints:
    """The longest start of `order` with at most that many tokens, but at least one sentence."""
    return order[: max(1, int(np.searchsorted(np.cumsum(lengths[order]), tokens, "right")))]


def greedy_order(pool: Corpus, target: Corpus, tokens: int, alpha: float = 0.99) -> Ints:
    """Best first by Rényi, for α below 1, until there are that many tokens.

    At a given size, the distance falls as Σ p^α·count^(1−α) rises. That sum has diminishing returns, so a
    sentence's gain per token is worked out again only when it comes to the top of the queue.
    """
    frequencies = np.bincount(target.words, minlength=len(pool.vocabulary)) / target.n_tokens
    weights = np.where(frequencies > 0, frequencies**alpha, 0)
    powers = np.arange(np.bincount(pool.words).max() + 1) ** (1 - alpha)
    return _greedy(pool.words, pool.offsets, weights, np.diff(powers), tokens)


@kernel
def _greedy(words: Ints, offsets: Ints, weights: Floats, increments: Floats, tokens: int) -> Ints:
    counts = np.zeros(len(weights), np.int64)
    queue = [(-_gain(words, offsets, s, weights, increments, counts), s) for s in range(len(offsets) - 1)]
    heapq.heapify(queue)
    order = np.empty(len(queue), np.int64)
    n_chosen = size = 0
    while queue and size < tokens:
        _, sentence = heapq.heappop(queue)
        entry = (-_gain(words, offsets, sentence, weights, increments, counts), sentence)
        if queue and entry > queue[0]:
            heapq.heappush(queue, entry)
            continue
        for token in range(offsets[sentence], offsets[sentence + 1]):
            counts[words[token]] += 1
            size += 1
        order[n_chosen] = sentence
        n_chosen += 1
    return order[:n_chosen]


@step
def _gain(
    words: Ints, offsets: Ints, sentence: int, weights: Floats, increments: Floats, counts: Ints
) -> float:
    start, end, gain = offsets[sentence], offsets[sentence + 1], 0.0
    for token in range(start, end):
        gain += weights[words[token]] * increments[counts[words[token]]]
        counts[words[token]] += 1
    for token in range(start, end):
        counts[words[token]] -= 1
    return gain / (end - start)


def moore_lewis_order(pool: Corpus, target: Corpus) -> Ints:
    """By cross-entropy under a trigram model of the target, minus that under one of the pool (2010).

    As in that paper, a word that the target has less than twice is one unknown word, and the pool's model
    learns from as much text as the target's. The pool must be shuffled. Its first sentences train that
    model, and are themselves scored by a model of its last.
    """
    common = np.bincount(target.words, minlength=len(pool.vocabulary)) >= 2
    numbers = (np.cumsum(common) * common).astype(np.int32)
    vocabulary = Vocabulary(f"{number:09}" for number in range(numbers.max() + 1))
    pool, target = (
        replace(c, words=numbers[c.words], vocabulary=vocabulary, trees=None) for c in (pool, target)
    )

    def cross_entropy(train: Corpus, test: Corpus) -> Floats:
        probabilities = LanguageModel(train).probabilities(test)
        bits = -np.log2(np.where(probabilities > 0, probabilities, 0.5 / train.n_tokens))
        return np.add.reduceat(bits, offsets_of(test.lengths + 1)[:-1]) / (test.lengths + 1)

    everything = np.arange(pool.n_sentences)
    first = within_budget(everything, pool.lengths, min(target.n_tokens, pool.n_tokens // 2))
    general = cross_entropy(pool.take(first), pool)
    general[first] = cross_entropy(pool.take(everything[-len(first) :]), pool.take(first))
    return np.argsort(cross_entropy(target, pool) - general, kind="stable")
