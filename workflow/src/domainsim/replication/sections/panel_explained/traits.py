"""The candidates for predicting a test domain's offset. All are reported, and not only the best."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from domainsim.arrays import Flags, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.folds import Folds

IN_DOMAIN_ACCURACY = "in-domain accuracy"


def _unknown(test: Corpus, train: Corpus) -> Flags:
    """Per token. The two are parts of one corpus."""
    return np.bincount(train.words, minlength=len(train.vocabulary))[test.words] == 0


def label_free_traits(folds: Folds) -> pd.DataFrame:
    """A row for each domain. Only the text is looked at: its own, and that of the other domains."""
    sample = folds.corpus

    def per_word(function: Callable[[str], int]) -> Ints:
        return np.array([function(word) for word in sample.vocabulary])

    letters = per_word(len)
    is_punctuation = per_word(lambda word: not any(map(str.isalnum, word)))
    is_name_or_number = per_word(lambda word: word[:1].isupper() or any(map(str.isdigit, word)))

    rows = {}
    for domain in sample.domains:
        text = sample.domain(domain)
        one_fold, other_folds = folds.test_set((domain, 0)), folds.training_set((domain, 0), "rest")
        foreign = [folds.test_set((other, 0)) for other in sample.domains if other != domain]
        unknown = np.concatenate([text.words[_unknown(text, train)] for train in foreign])
        rows[domain] = {
            "sentence length": text.n_tokens / text.n_sentences,
            "word length": letters[text.words].mean(),
            "punctuation": is_punctuation[text.words].mean(),
            "words unknown within the domain": _unknown(other_folds, one_fold).mean(),
            "words unknown to other domains": len(unknown) / (len(foreign) * text.n_tokens),
            "names and numbers among those": is_name_or_number[unknown].sum() / max(len(unknown), 1),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def domain_traits(folds: Folds, runs: pd.DataFrame) -> pd.DataFrame:
    """A row for each domain and trait. `runs` are one tagger's accuracies on these folds."""
    within = runs[runs["train_domain"] == runs["test_domain"]]
    traits = label_free_traits(folds)
    traits[IN_DOMAIN_ACCURACY] = within.groupby("test_domain")["accuracy"].mean()
    rows = traits.rename_axis("test_domain").reset_index().melt("test_domain", var_name="trait")
    return rows.assign(needs_labels=(rows["trait"] == IN_DOMAIN_ACCURACY).astype(int))
