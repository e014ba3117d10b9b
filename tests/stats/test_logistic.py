import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from domainsim.stats.logistic import fit_logistic


def test_logistic_regression_equals_scikit_learns_and_nearly_so_with_a_group_left_out():
    random = np.random.default_rng(0)
    x = random.normal(size=(5, 400, 3))
    y = random.random((5, 400)) < 1 / (1 + np.exp(-x @ [1, -2, 0]))
    weights, left_out = fit_logistic(list(x), list(y))
    for ours, start, tolerance in ((weights, 0, 1e-3), (left_out[0], 1, 0.01)):
        theirs = LogisticRegression(fit_intercept=False, tol=1e-10).fit(
            np.vstack(x[start:]), y[start:].ravel()
        )
        assert ours == pytest.approx(theirs.coef_[0], abs=tolerance)
