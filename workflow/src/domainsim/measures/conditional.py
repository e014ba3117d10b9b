"""How the tags of each word differ between two tagged corpora (3.6)."""

import numpy as np
import pandas as pd

from domainsim.arrays import Floats, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.learners.lexicon import word_tag_keys
from domainsim.measures.divergences import EPSILON
from domainsim.measures.profile import Profile, align
from domainsim.measures.terms import kl_term


def tag_agreement(test: Profile, train: Profile) -> pd.DataFrame:
    """A row per word that both have, indexed by its id, over the tags that it has in either.

    `tau_b` is NaN where undefined, and `kl` is the divergence between the two P(tag | word).
    """
    # The arrays below have an entry per (word, tag) pair, and `rows` gives each entry's word.
    pairs, in_test, in_train = align(test.summary(_pair_counts), train.summary(_pair_counts))
    pair_words = pairs // len(test.corpus.tagset)
    words, n_tags = np.unique(pair_words, return_counts=True)
    rows = np.repeat(np.arange(len(words)), n_tags)

    test_tokens = np.bincount(rows, in_test)
    train_tokens = np.bincount(rows, in_train)
    # A word that one side lacks divides by zero here, and is dropped at the end.
    with np.errstate(divide="ignore", invalid="ignore"):
        kl_terms = kl_term(in_test / test_tokens[rows], in_train / train_tokens[rows], EPSILON)
        columns = {
            "tokens": test_tokens,
            "tags": n_tags,
            "tau_b": _tau_b_per_word(in_test, in_train, rows, n_tags),
            "kl": np.bincount(rows, np.where(in_test > 0, kl_terms, 0)),
        }
    shared = np.flatnonzero((test_tokens > 0) & (train_tokens > 0))
    return pd.DataFrame({name: column[shared] for name, column in columns.items()}, index=words[shared])


def _tau_b_per_word(in_test: Ints, in_train: Ints, rows: Ints, n_tags: Ints) -> Floats:
    """Eq. 2.26 between each word's tag counts on the two sides, for all words at once."""
    n_words = len(n_tags)
    concordant_minus_discordant, untied_in_test, untied_in_train = np.zeros((3, n_words))
    first = np.arange(len(rows))
    ends = np.cumsum(n_tags)[rows]
    for gap in range(1, n_tags.max()):  # a word's tags are adjacent, so this meets each pair of them once
        first = first[first + gap < ends[first]]
        test_order = np.sign(in_test[first + gap] - in_test[first])
        train_order = np.sign(in_train[first + gap] - in_train[first])
        concordant_minus_discordant += np.bincount(rows[first], test_order * train_order, n_words)
        untied_in_test += np.bincount(rows[first], test_order != 0, n_words)
        untied_in_train += np.bincount(rows[first], train_order != 0, n_words)
    return concordant_minus_discordant / np.sqrt(untied_in_test * untied_in_train)


def _pair_counts(corpus: Corpus) -> tuple[Ints, Ints]:
    keys = word_tag_keys(corpus.words, corpus.require_tags("comparing tags"), len(corpus.tagset))
    return np.unique(keys, return_counts=True)
