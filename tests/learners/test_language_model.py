from collections import Counter
from math import log10

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from domainsim.learners.language_model import LanguageModel, good_turing
from support.corpora import corpora, plain


def plain_probabilities(train, test, order):
    """Katz back-off by the book, on tuples of strings."""

    def events(corpus):
        for words, _ in corpus.sentences():
            text = ("<s>", *words, "</s>")
            yield from (text[max(0, end - order) : end] for end in range(2, len(text) + 1))

    counts = Counter(event[start:] for event in events(train) for start in range(len(event)))
    factors = {
        n: good_turing(np.array([c for g, c in counts.items() if len(g) == n], int)) for n in (2, 3, 4)
    }
    words = [gram for gram in counts if len(gram) == 1]

    def probability(gram):
        if len(gram) == 1:
            return counts[gram] / sum(counts[word] for word in words)
        seen = {word: counts[gram[:-1] + word] for word in words}
        kept = {w: c * factors[len(gram)][min(c, 8)] for w, c in seen.items() if c > (len(gram) > 2)}
        if not kept:
            return probability(gram[1:])
        mass, total = sum(kept.values()), sum(seen.values())
        total = mass if len(kept) == len(words) else total + (mass > total - 1e-9)
        if gram[-1:] in kept:
            return kept[gram[-1:]] / total
        room = 1 - sum(probability(gram[1:-1] + word) for word in kept)
        return probability(gram[1:]) and (1 - mass / total) / room * probability(gram[1:])

    return [probability(event) for event in events(test)]


@given(corpora("abcde", max_sentences=30), corpora("abcdef", max_sentences=3), st.integers(1, 4))
def test_equals_the_plain_twin(train, test, order):
    assert LanguageModel(train, order).probabilities(test) == pytest.approx(
        plain_probabilities(train, test, order)
    )


def test_equals_the_plain_twin_where_discounts_apply(synthetic):
    train, test = synthetic.domain("synthetic-a"), synthetic.domain("synthetic-b").head(60)
    assert LanguageModel(train).probabilities(test) == pytest.approx(plain_probabilities(train, test, 3))


@pytest.mark.parametrize("smoothing", ["good-turing", "witten-bell"])
@pytest.mark.parametrize("context", ["the", "of the", "it is", "never-seen the", "the never-seen"])
def test_the_next_word_has_probability_one(synthetic, smoothing, context):
    model, n = LanguageModel(synthetic, 3, smoothing), len(context.split())
    each_word = model.probabilities(plain(*(f"{context} {word}" for word in synthetic.vocabulary)))
    end = model.probabilities(plain(context))[-1]
    assert each_word[n :: n + 2].sum() + end == pytest.approx(1)


def test_good_turing_by_hand():
    counts = np.repeat([1, 2, 3], [100, 20, 5])
    common = 3 * 5 / 100
    expected = [(2 * 20 / 100 - common) / (1 - common), (3 * 5 / 40 - common) / (1 - common), 1]
    assert good_turing(counts)[1:4] == pytest.approx(expected)


def test_perplexity_skips_unknown_words_and_counts_sentence_ends():
    model = LanguageModel(plain("a a b"), order=1)
    assert model.perplexity(plain("a unknown")) == pytest.approx(10 ** (-(log10(2 / 4) + log10(1 / 4)) / 2))


@given(st.lists(st.integers(1, 9), max_size=60))
def test_good_turing_never_raises_a_count(counts):
    factors = good_turing(np.array([*counts, 1, 3, 3, 3, 3]))
    assert ((factors > 0) & (factors <= 1)).all()
