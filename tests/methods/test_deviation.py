import numpy as np
import pytest

from domainsim.methods.deviation import ALPHAS, distance_deviation, instance_distance, synthetic_feature


def test_eq_4_5_and_4_6_by_hand():
    distances = np.array([3.0, 4.0])
    assert (instance_distance(distances), distance_deviation(distances, [1])) == (5, pytest.approx(40))
    assert distance_deviation(np.zeros(2), [0]) == 0


@pytest.mark.parametrize(
    ("kind", "is_test", "right"),
    [("good", True, 1 - ALPHAS), ("bad", False, 1 - ALPHAS), ("bad", True, ALPHAS)],
)
def test_a_feature_errs_at_its_classes_rate(kind, is_test, right):
    classes = np.arange(100_000) % 5
    values = synthetic_feature(kind, classes, ALPHAS, 50, is_test, np.random.default_rng(0))
    assert np.bincount(classes, values // 50 == classes) / 20_000 == pytest.approx(right, abs=0.01)
    assert len(np.unique(values)) == 250
