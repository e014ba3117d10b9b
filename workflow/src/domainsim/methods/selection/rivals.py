"""Two selectors that the dissertation does not have. Each orders the pool, best first."""

from dataclasses import replace

import numpy as np

from domainsim.arrays import Floats, Ints, offsets_of
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.defaults import DEFAULT_ALPHA
from domainsim.kernels.compiled import inline, kernel
from domainsim.kernels.heaps import sink_top
from domainsim.learners.language_model import LanguageModel


def within_budget(order: Ints, lengths: Ints, tokens: int) -> Ints:
    """The longest start of `order` with at most that many tokens, but at least one sentence."""
    n_fitting = int(np.searchsorted(np.cumsum(lengths[order]), tokens, "right"))
    return order[: max(1, n_fitting)]


def greedy_order(pool: Corpus, target: Corpus, tokens: int, alpha: float = DEFAULT_ALPHA) -> Ints:
    """Choose the sentence that lowers Rényi (α below 1) most, until there are that many tokens.

    At a given size, the distance falls as Σ p^α·count^(1−α) rises. That sum has diminishing returns, so a
    sentence's gain per token is worked out again only when it comes to the top of the queue.
    """
    frequencies = np.bincount(target.words, minlength=len(pool.vocabulary)) / target.n_tokens
    weights = np.where(frequencies > 0, frequencies**alpha, 0)
    powers = np.arange(np.bincount(pool.words).max() + 1) ** (1 - alpha)
    increments = np.diff(powers)
    gains = _first_gains(pool.words, pool.offsets, weights, increments)
    queue = np.argsort(-gains, kind="stable")
    return _greedy(pool.words, pool.offsets, weights, increments, gains, queue, tokens)


@kernel
def _first_gains(words: Ints, offsets: Ints, weights: Floats, increments: Floats) -> Floats:
    """Return each sentence's gain per token while nothing has been chosen.

    `weights` is p^α per word, and `increments[c]` is what count^(1−α) gains from c to c + 1.
    """
    counts = np.zeros(len(weights), np.int64)
    gains = np.empty(len(offsets) - 1)
    for sentence in range(len(gains)):
        gains[sentence] = _gain_per_token(words, offsets, sentence, weights, increments, counts)
    return gains


@kernel
def _greedy(
    words: Ints, offsets: Ints, weights: Floats, increments: Floats, gains: Floats, queue: Ints, tokens: int
) -> Ints:
    """Choose the best sentence again and again. `queue` is a heap by the gains last worked out."""
    counts = np.zeros(len(weights), np.int64)
    order = np.empty(len(queue), np.int64)
    n_chosen = size = 0
    while n_chosen < len(order) and size < tokens:
        sentence = queue[0]
        gains[sentence] = _gain_per_token(words, offsets, sentence, weights, increments, counts)
        sink_top(queue, gains)
        if queue[0] != sentence:  # its gain has fallen, and another sentence may now be better
            continue
        gains[sentence] = -np.inf  # which takes it out of the running
        sink_top(queue, gains)
        for token in range(offsets[sentence], offsets[sentence + 1]):
            counts[words[token]] += 1
            size += 1
        order[n_chosen] = sentence
        n_chosen += 1
    return order[:n_chosen]


@inline
def _gain_per_token(
    words: Ints, offsets: Ints, sentence: int, weights: Floats, increments: Floats, counts: Ints
) -> float:
    """What the sentence would add to the sum, per token. `counts` is left as it was."""
    start, end = offsets[sentence], offsets[sentence + 1]
    gain = 0.0
    for token in range(start, end):
        gain += weights[words[token]] * increments[counts[words[token]]]
        counts[words[token]] += 1
    for token in range(start, end):
        counts[words[token]] -= 1
    return gain / (end - start)


def moore_lewis_order(pool: Corpus, target: Corpus) -> Ints:
    """Order the pool by the difference in cross-entropy of Moore and Lewis (2010), in trigrams.

    As in that paper, a word that the target has less than twice is one unknown word, and the pool's model
    learns from as much text as the target's. The pool must be shuffled. Its first sentences train that
    model, and are themselves scored by a model of its last.
    """
    common = np.bincount(target.words, minlength=len(pool.vocabulary)) >= 2
    numbers = (np.cumsum(common) * common).astype(np.int32)  # 0 is the unknown word
    vocabulary = Vocabulary(f"{number:09}" for number in range(numbers.max() + 1))
    pool, target = (
        replace(c, words=numbers[c.words], vocabulary=vocabulary, trees=None) for c in (pool, target)
    )

    def cross_entropy(train: Corpus, test: Corpus) -> Floats:
        probabilities = LanguageModel(train).probabilities(test)
        bits = -np.log2(np.where(probabilities > 0, probabilities, 0.5 / train.n_tokens))
        n_predictions = test.lengths + 1  # the end of the sentence is predicted too
        return np.add.reduceat(bits, offsets_of(n_predictions)[:-1]) / n_predictions

    everything = np.arange(pool.n_sentences)
    first = within_budget(everything, pool.lengths, min(target.n_tokens, pool.n_tokens // 2))
    under_pool_model = cross_entropy(pool.take(first), pool)
    under_pool_model[first] = cross_entropy(pool.take(everything[-len(first) :]), pool.take(first))
    return np.argsort(cross_entropy(target, pool) - under_pool_model, kind="stable")
