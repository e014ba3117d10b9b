from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

from domainsim.stats import multiple
from domainsim.stats.scaling import plane, triangle_violations


def data(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(40, 8)) + random.normal(size=(40, 1))
    return x * [1, 1e-4, 1, 1e3, 1, 1, 1, 1], 3 * x[:, 1] - 2 * x[:, 3] + x[:, 6] + random.normal(0, 0.3, 40)


@given(st.integers(0, 10**6), st.integers(1, 4))
def test_best_subsets_equal_fitting_every_one(seed, size):
    x, y = data(seed)
    left = {c: np.linalg.lstsq(np.c_[np.ones(40), x[:, c]], y)[1][0] for c in combinations(range(8), size)}
    subsets, shares = multiple.best_subsets(x, y, size, keep=3)
    assert list(map(tuple, subsets)) == sorted(left, key=left.get)[:3]
    assert shares[0] == pytest.approx(min(left.values()) / (40 * y.var()))


def test_a_repeated_column_is_not_chosen_twice():
    x, y = data(0)
    assert len(multiple.best_subsets(np.c_[x[:, 1], 2 * x[:, 1]], y, 2)[0]) == 0


def test_every_search_finds_a_clear_model(monkeypatch):
    x, y = data(0)
    assert multiple.by_t_ratio(x, y, [6, 3, 1]) == [1, 3, 6]
    for model in (
        multiple.averaged_model(x, y, 5),
        multiple.stepwise_model(x, y, 6, np.random.default_rng(0)),
    ):
        assert model.weights[[1, 3, 6]] == pytest.approx([3e4, -2e-3, 1], rel=0.15)
    monkeypatch.setattr(multiple, "MAX_EXHAUSTIVE", 30)
    assert sorted(multiple.best_subsets(x, y, 3)[0][0]) == [1, 3, 6]


def test_adjusted_r2_gives_table_3_7():
    assert multiple.adjusted(0.943, 72, 4) == pytest.approx(0.939, abs=0.001)


def test_a_plane_is_recovered_and_the_triangle_of_a_1_is_broken():
    distances = squareform(pdist(np.random.default_rng(0).normal(size=(6, 2))))
    points, shown = plane(distances)
    assert (squareform(pdist(points)), shown) == (pytest.approx(distances), pytest.approx(1))
    assert (triangle_violations(distances), triangle_violations(squareform([1, 0.6, 0.3]))) == (0, 2)


@given(st.integers(0, 10**6), st.integers(0, 6))
def test_the_best_addition_is_that_of_fitting_every_one(seed, n_chosen):
    x, y = data(seed)
    x[:, 7] = x[:, 0] + 1e-5 * x[:, 7]  # all but a copy
    chosen = list(range(n_chosen))
    left = {c: np.linalg.lstsq(np.c_[np.ones(40), x[:, [*chosen, c]]], y)[1][0] for c in range(n_chosen, 8)}
    assert left[multiple._best_addition(x, y, chosen)] == pytest.approx(min(left.values()))


@given(st.integers(0, 10**6))
def test_models_that_are_fitted_together_equal_those_fitted_alone(seed):
    x, y = data(seed)
    subsets = np.array(list(combinations(range(8), 3)))
    alone = [multiple.fit_linear(x, y, subset).weights for subset in subsets.tolist()]
    assert multiple._weights_of_each(x, y, subsets) == pytest.approx(np.array(alone))
