from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from domainsim.corpus.corpus import Document
from domainsim.corpus.domains import keep_domains
from domainsim.learners.knn.settings import Knn
from domainsim.replication.sections.real_features.runs import all_feature_runs, domain_instances, feature_runs
from domainsim.replication.sections.real_features.settings import RealFeatures
from domainsim.replication.sections.real_features.tables import feature_tables
from domainsim.replication.study.deviation_runs import joined
from domainsim.seeds import stream
from support.claims import verdict
from support.corpora import tagged
from support.plain_knn import PlainKnn


def test_a_value_means_the_same_in_every_domain():
    corpus = tagged("zoo/N run/V", "a/D a/D a/D run/V zoo/N run/N run/V")
    corpus = replace(corpus, documents=(Document("", "x"), Document("", "y")), document_ids=np.int32([0, 1]))
    (_, first), (_, second) = domain_instances(corpus, "known", None, seed=1)
    word, ambitag = 1, 8
    assert first.values[[word, ambitag], 0].tolist() == second.values[[word, ambitag], 4].tolist()
    assert (first.values[[word, ambitag], 1] == second.values[[word, ambitag], 3]).tolist() == [True, False]


LIMITS = {"known": 30, "unknown": 24}


@pytest.fixture(scope="module")
def points(small):
    return all_feature_runs(small, LIMITS, seed=1)


@pytest.fixture(scope="module")
def omissions(small):
    settings = RealFeatures(known_instances=30, unknown_instances=24, injected_instances=9)
    return pd.concat(feature_runs(small, part, settings, seed=1) for part in ("known", "unknown", "injected"))


def plain_distance(test, train):
    """Eq. 4.4 and 4.5."""
    renyis = []
    for p, q in zip(map(Counter, test.values), map(Counter, train.values), strict=True):
        terms = [(p[value] / p.total()) ** 0.99 * (q[value] / q.total()) ** 0.01 for value in p]
        renyis.append(np.log2(sum(terms)) / (0.99 - 1))
    return np.linalg.norm(renyis)


def plain_micro_f(test, train):
    """Eq. A.13: each class's F, weighted by its share of the training instances."""
    classifier = PlainKnn(train.values.T.tolist(), train.classes.tolist(), Knn())
    predicted = np.array([classifier.predict(row) for row in test.values.T.tolist()])
    score = 0
    for label, count in Counter(train.classes).items():
        said, is_so = predicted == label, test.classes == label
        score += count * 2 * np.sum(said & is_so) / max(1, said.sum() + is_so.sum())
    return 100 * score / len(train.classes)


def test_a_point_of_figure_4_4_is_the_mean_of_nine_plain_runs(small):
    domains = dict(domain_instances(small, "known", 90, seed=1))
    name = small.domains[1]
    random = stream(1, name, "thirds")
    tests = domains.pop(name).thirds(random)
    runs = [(test, train) for train in joined(domains.values()).thirds(random) for test in tests]
    point = all_feature_runs(small, {"known": 90}, seed=1).set_index("test_domain").loc[name]
    assert point[["distance", "micro_f"]].tolist() == pytest.approx(
        np.mean([(plain_distance(*run), plain_micro_f(*run)) for run in runs], axis=0)
    )


def test_each_classifier_has_its_own_limit_and_none_means_all(small, points):
    assert points.groupby("classifier")["instances"].agg(set).to_dict() == {"known": {30}, "unknown": {24}}
    unlimited = all_feature_runs(small, {"known": None}, seed=1)
    assert unlimited["instances"].tolist() == [small.domain(name).n_tokens for name in small.domains]


def test_at_equal_limits_the_points_are_those_of_the_runs_that_omit_nothing(points, omissions):
    whole = omissions.query("excluded_feature == 'none' and part != 'injected'")
    for column in ("distance", "micro_f"):
        assert points[column].tolist() == pytest.approx(whole[column].tolist())


def test_c28_is_fitted_on_its_own_run(points, omissions):
    random = np.random.default_rng(0)
    points = points.assign(distance=random.random(len(points)), micro_f=random.random(len(points)))
    fits = feature_tables(omissions, points)["instance-fits"].set_index("classifier")["r2"]
    assert fits.to_dict() == pytest.approx(
        {
            name: stats.pearsonr(p["distance"], p["micro_f"])[0] ** 2
            for name, p in points.groupby("classifier")
        }
    )


def test_c28_is_not_judged_on_two_domains(small, omissions):
    points = all_feature_runs(keep_domains(small, small.domains[:2]), LIMITS, seed=1)
    assert verdict("C28", feature_tables(omissions, points)) == "not-run"
