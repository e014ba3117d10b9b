"""Measures on instances. An instance is a sentence, with a feature for each word: 1 if it has it."""

import warnings

import numpy as np
from scipy import sparse

from domainsim.arrays import Floats, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError
from domainsim.measures.profile import Profile


def expected_feature(test: Profile, train: Profile) -> float:
    """Eq. 2.40 and 2.42: Σ (E_train − E_test)² over the features."""
    in_train = train.summary(_bags_of_words).mean(axis=0)
    in_test = test.summary(_bags_of_words).mean(axis=0)
    return float(np.sum((in_train - in_test) ** 2))


def proxy_a_distance(test: Profile, train: Profile, *, proxy_error: str, proxy_loss: str) -> float:
    """Eq. 2.37: 100·(1 − loss) of a linear SVM that tells test sentences from training sentences.

    Corpora of one size that cannot be told apart score 50. The held-out loss is the mean of two halves.
    """
    bags = sparse.vstack([test.summary(_bags_of_words), train.summary(_bags_of_words)], format="csr")
    sizes = [test.corpus.n_sentences, train.corpus.n_sentences]
    labels = np.repeat([1, -1], sizes)
    if proxy_error == "training":
        margins = labels * _svm_scores(bags, labels, bags)
    elif min(sizes) < 2:
        raise DomainsimError("the held-out proxy A-distance needs two sentences in each corpus.")
    else:
        odd = np.concatenate([np.arange(size) % 2 == 1 for size in sizes])
        halves = [labels[half] * _svm_scores(bags[~half], labels[~half], bags[half]) for half in (odd, ~odd)]
        margins = np.concatenate(halves)
    # A sentence on the boundary, up to the solver's precision, is half wrong.
    wrong = (1 - np.sign(margins.round(3))) / 2
    losses = np.maximum(0, 1 - margins) / 2 if proxy_loss == "hinge" else wrong
    return max(0.0, 100 * (1 - float(losses.mean())))


def _bags_of_words(corpus: Corpus) -> sparse.csr_array:
    """A row per sentence and a column per word, with 1 where the sentence has the word."""
    csr_parts = np.ones(corpus.n_tokens), corpus.words.copy(), corpus.offsets.astype(np.int32)
    bags = sparse.csr_array(csr_parts, shape=(corpus.n_sentences, len(corpus.vocabulary)))
    bags.sum_duplicates()
    bags.data[:] = 1
    return bags


def _svm_scores(known: sparse.csr_array, labels: Ints, asked: sparse.csr_array) -> Floats:
    """The decision values for `asked` of an SVM trained on `known`. scikit-learn is slow to import."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return LinearSVC(C=1.0, dual=False).fit(known, labels).decision_function(asked)
