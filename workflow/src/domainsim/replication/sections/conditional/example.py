"""Table 1.1: a word that is mostly an adjective in one domain and a noun in another."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.corpus.corpus import Corpus
from domainsim.replication.sections.conditional.settings import MIN_TOKENS

#: How such tags start in the Penn, Brown, CLAWS and universal tag sets.
_ADJECTIVE = "jj|aj|adj"
_COMMON_NOUN = "nn(?!p)|noun"


def adjective_or_noun(corpus: Corpus, named: Mapping[str, str]) -> pd.DataFrame:
    """The word is `fat`, as published. If that is too rare, it is the word whose share differs most."""
    domains = list(dict.fromkeys([named["imaginative"], named["science"]]))
    texts = list(map(corpus.domain, domains))
    # Each has a row per domain and a column per word.
    as_adjective = np.array([_counts(text, _ADJECTIVE) for text in texts])
    as_either = as_adjective + np.array([_counts(text, _COMMON_NOUN) for text in texts])
    adjective_pct = 100 * as_adjective / np.maximum(as_either, 1)

    is_frequent = as_either.min(axis=0) >= 2 * MIN_TOKENS
    (word,) = corpus.vocabulary.encode(["fat"])
    if word < 0 or not is_frequent[word]:
        word = np.argmax(np.where(is_frequent, np.ptp(adjective_pct, axis=0), -1))
    table = pd.DataFrame(
        {
            "domain": domains,
            "adjective_pct": adjective_pct[:, word],
            "noun_pct": 100 - adjective_pct[:, word],
            "word": corpus.vocabulary[int(word)],
            "tokens": as_either[:, word],
        }
    )
    return table if is_frequent.any() else table.head(0)


def _counts(text: Corpus, tag_pattern: str) -> Floats:
    """How often each word has such a tag."""
    matches = [bool(re.match(tag_pattern, tag, re.IGNORECASE)) for tag in text.tagset]
    return np.bincount(
        text.words, np.take(matches, text.require_tags("Table 1.1")), len(text.vocabulary)
    ).astype(float)
