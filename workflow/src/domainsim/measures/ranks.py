"""Kendall's τ between the frequency orders of two corpora, in O(n log n).

Each unordered pair of words counts once, as in the worked examples of A.4.3.
"""

import numpy as np
from scipy.stats import kendalltau

from domainsim.arrays import Floats


def tau_b(test: Floats, train: Floats) -> float:
    """Kendall's τb, eq. 2.26. It is 0 where undefined: when a corpus's words are equally frequent."""
    if not (_untied_pairs(test) and _untied_pairs(train)):
        return 0.0
    return float(kendalltau(test, train, method="asymptotic" if len(test) > 2 else "exact").statistic)


def tau_a(test: Floats, train: Floats) -> float:
    """Eq. 2.25: τb's numerator, concordant minus discordant pairs, over all pairs."""
    # SciPy gives only τb, so multiply its denominator back in.
    numerator = round(tau_b(test, train) * (_untied_pairs(test) * _untied_pairs(train)) ** 0.5)
    n_pairs = len(test) * (len(test) - 1) // 2
    return numerator / max(1, n_pairs)


def _untied_pairs(frequencies: Floats) -> int:
    """The number of pairs of words whose frequencies differ."""
    _, sizes = np.unique(frequencies, return_counts=True)
    return (len(frequencies) ** 2 - int(np.sum(sizes**2))) // 2
