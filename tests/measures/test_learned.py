from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from scipy import optimize, stats
from scipy.spatial.distance import pdist

from domainsim.measures.conditional import tag_agreement
from domainsim.measures.mahalanobis import itml
from domainsim.measures.profile import Profile, comparable
from support.corpora import corpora


@pytest.mark.parametrize("labels", [[0, 1, 2, 3], [0, 0, 1, 1]])
def test_itml_reaches_the_optimum_that_scipy_finds(labels):
    points = np.random.default_rng(0).normal(size=(4, 5))
    near, far = np.percentile(pdist(points) ** 2, [5, 95])
    same = np.array([a == b for a, b in combinations(labels, 2)])

    def objective(flat):
        """LogDet divergence from the identity, and that of each violated bound from its slack."""
        matrix = flat.reshape(5, 5)
        ratios = pdist(points @ matrix) ** 2 / np.where(same, near, far)
        ratios = np.where(same, np.maximum(ratios, 1), np.minimum(ratios, 1))
        return np.sum(matrix**2) - 2 * np.linalg.slogdet(matrix)[1] + np.sum(ratios - np.log(ratios))

    best = optimize.minimize(objective, np.eye(5).ravel(), tol=1e-10).x.reshape(5, 5)
    assert pdist(itml(points, np.array(labels))) == pytest.approx(pdist(points @ best), rel=1e-4)


@given(corpora(words="abc", tags="WXYZ"), corpora(words="bcd", tags="WXYZ"))
def test_tag_agreement_equals_scipy_word_by_word(test, train):
    test, train = comparable([test, train])
    table = tag_agreement(Profile(test), Profile(train))
    assert set(table.index) == set(test.words) & set(train.words)
    for word, row in table.iterrows():
        p, q = (Counter(corpus.tags[corpus.words == word]) for corpus in (test, train))
        p, q = (np.array([counts[tag] for tag in p | q]) for counts in (p, q))
        assert row["tau_b"] == pytest.approx(stats.kendalltau(p, q)[0] if len(p) > 1 else np.nan, nan_ok=True)
        assert row["kl"] == pytest.approx(stats.entropy(p, np.maximum(q / q.sum(), 2**-52), base=2))
