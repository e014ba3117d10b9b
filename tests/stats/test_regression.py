import numpy as np
import pytest
from scipy import stats

from domainsim.stats.regression import leave_one_out, linearity, prediction_interval


def line(n, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(1, 7, n)
    return x, 95 - x + random.normal(0, 0.5, n)


def test_interval_equals_scipys_line_and_the_t_of_a_3():
    x, y = line(71)
    fit, new = stats.linregress(x, y), np.array([2.5])
    predicted, low, high = prediction_interval(x, y, new)
    mse = np.sum((y - fit.intercept - fit.slope * x) ** 2) / 69
    error = np.sqrt(mse + mse / 71 + (fit.stderr * (new - x.mean())) ** 2)
    assert predicted == pytest.approx(fit.intercept + fit.slope * new)
    assert (high - low) / 2 / error == pytest.approx(1.9949, abs=1e-4)
    assert linearity(x, y).r == pytest.approx(fit.rvalue)


def test_a_point_has_no_say_in_its_own_interval():
    x, y = line(10)
    moved = y + 50 * (np.arange(10) == 3)
    assert np.array(leave_one_out(x, moved))[:, 3] == pytest.approx(np.array(leave_one_out(x, y))[:, 3])


def test_intervals_cover_95_percent():
    covered = [
        (i.low <= y) & (y <= i.high)
        for s in range(200)
        for x, y in [line(12, s)]
        for i in [leave_one_out(x, y)]
    ]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.015)


def test_what_the_points_cannot_decide_is_nan():
    assert np.isnan(linearity(np.array([0.3, 0.1 + 0.2, 0.3, 0.3]), np.arange(4.0))).all()
    assert np.isnan(linearity(np.arange(2.0), np.arange(2.0))).all()


@pytest.mark.parametrize("x", [np.arange(9.0), np.exp(4 * np.arange(9.0)), 1.0 * (np.arange(9) == 0)])
def test_leaving_out_by_leverage_equals_a_line_for_each_point(x):
    _, y = line(9)
    each = [prediction_interval(np.delete(x, i), np.delete(y, i), x[[i]]) for i in range(9)]
    np.testing.assert_allclose(leave_one_out(x, y), np.hstack(each), rtol=1e-7)
