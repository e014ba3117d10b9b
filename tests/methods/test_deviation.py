from dataclasses import replace

import numpy as np
import pytest
from domainsim.experiments.real_features import domain_instances
from domainsim.experiments.synthetic_features import synthetic_features

from domainsim.corpus.corpus import Document
from domainsim.methods.deviation import ALPHAS, distance_deviation, instance_distance, synthetic_feature
from domainsim.sections.synthetic_features.settings import SyntheticFeatures
from support.corpora import tagged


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


def test_the_synthetic_tables_land_near_the_published_ones():
    tables = synthetic_features(SyntheticFeatures(), seed=2012)
    assert tables["table-4.7"]["micro_f"].tolist() == pytest.approx(
        [43.69, 43.15, 43.58, 26.10, 59.52, 42.89], abs=3
    )
    assert tables["table-4.7"]["distance_deviation_pct"][4] == pytest.approx(79.7, abs=5)
    assert tables["constant-alpha"]["distance_deviation_pct"][4] < 30
    assert tables["figure-4.6"]["bad_features"].value_counts().sort_index().tolist() == [70, 224, 168, 32, 1]


def test_a_value_means_the_same_in_every_domain():
    corpus = tagged("zoo/N run/V", "a/D a/D a/D run/V zoo/N run/N run/V")
    corpus = replace(corpus, documents=(Document("", "x"), Document("", "y")), document_ids=np.int32([0, 1]))
    (_, first), (_, second) = domain_instances(corpus, "known", None, seed=1)
    word, ambitag = 1, 8
    assert first.values[[word, ambitag], 0].tolist() == second.values[[word, ambitag], 4].tolist()
    assert (first.values[[word, ambitag], 1] == second.values[[word, ambitag], 3]).tolist() == [True, False]
