"""How the tags of each word differ between two tagged corpora (3.6)."""

import numpy as np
import pandas as pd

from domainsim.arrays import Floats, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.measures.divergences import EPSILON
from domainsim.measures.profile import Profile, align


def tag_agreement(test: Profile, train: Profile) -> pd.DataFrame:
    """A row per word that both have, indexed by its id, over the tags that it has in either.

    `tau_b` is NaN where undefined, and `kl` is the divergence between the two P(tag | word).
    """
    pairs, in_test, in_train = align(test.summary(_pair_counts), train.summary(_pair_counts))
    words, place, n_tags = np.unique(
        pairs // len(test.corpus.tagset), return_inverse=True, return_counts=True
    )

    def per_word(values: Floats | Ints, places: Ints = place) -> Floats:
        return np.bincount(places, values, len(words)).astype(float)

    surplus, untied_test, untied_train = np.zeros((3, len(words)))
    for gap in range(1, n_tags.max()):  # a word's tags are adjacent, so this meets each pair of them once
        first = np.flatnonzero(place[gap:] == place[:-gap])
        p, q = (np.sign(counts[first + gap] - counts[first]) for counts in (in_test, in_train))
        surplus += per_word(p * q, place[first])
        untied_test += per_word(p * p, place[first])
        untied_train += per_word(q * q, place[first])
    tokens, training_tokens = per_word(in_test), per_word(in_train)
    with np.errstate(divide="ignore", invalid="ignore"):
        p, q = in_test / tokens[place], np.where(in_train > 0, in_train / training_tokens[place], EPSILON)
        columns = {
            "tokens": tokens,
            "tags": n_tags,
            "tau_b": surplus / np.sqrt(untied_test * untied_train),
            "kl": per_word(np.where(in_test > 0, p * np.log2(p / q), 0)),
        }
    return pd.DataFrame(columns, index=words)[(tokens > 0) & (training_tokens > 0)]


def _pair_counts(corpus: Corpus) -> tuple[Ints, Ints]:
    tags = corpus.require_tags("comparing tags")
    return np.unique(corpus.words.astype(np.int64) * len(corpus.tagset) + tags, return_counts=True)
