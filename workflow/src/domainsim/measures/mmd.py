"""Maximum mean discrepancy between two lists of word frequencies."""

import numpy as np

from domainsim.arrays import Floats


def mmd2(test: Floats, train: Floats) -> float:
    """Eq. 2.38 with the Gaussian kernel of eq. 2.39, each word's frequency being one observation.

    σ is the median distance between unequal observations. The estimate is unbiased, so it can be negative.
    Few frequencies are distinct, so the sums run over those and not over all pairs of words.
    """
    n_words = len(test)
    values, ids = np.unique(np.concatenate([test, train]), return_inverse=True)
    if n_words < 2 or len(values) < 2:
        return 0.0
    in_test, in_train = (np.bincount(half, minlength=len(values)) for half in (ids[:n_words], ids[n_words:]))
    gaps = np.abs(values[:, None] - values)
    n_pairs = np.outer(in_test + in_train, in_test + in_train)
    sigma = np.quantile(gaps[gaps > 0], 0.5, weights=n_pairs[gaps > 0], method="inverted_cdf")
    kernel = np.exp(-(gaps**2) / (2 * sigma**2))
    # The three sums of eq. 2.38 as one quadratic form, less the terms that pair a word with itself.
    all_pairs = (in_test - in_train) @ kernel @ (in_test - in_train)
    same_word = 2 * np.sum(1 - kernel[ids[:n_words], ids[n_words:]])
    return float(all_pairs - same_word) / (n_words * (n_words - 1))
