from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from domainsim import distance, make_tagger
from domainsim.config import MeasureOptions
from domainsim.corpus.folds import Folds, cut_folds
from domainsim.experiments.distance_runs import distance_runs
from domainsim.experiments.pairs import Pairs
from domainsim.experiments.prediction import contest
from domainsim.experiments.prediction_runs import prediction_runs
from domainsim.experiments.robustness import BASE, robustness
from domainsim.learners.registry import TAGGERS
from domainsim.learners.tagger import correct_tokens
from domainsim.measures.profile import Profile
from domainsim.measures.registry import parse_measure
from domainsim.methods.inspection import _terms, contributions
from domainsim.methods.prediction.confidence import calibrated_confidence, thresholded_confidence
from domainsim.stats.logistic import fit_logistic
from domainsim.stats.regression import r2_interval


def test_no_method_sees_a_label_of_the_test_domain(synthetic):
    folds, target = cut_folds(synthetic, 2, "sentence", seed=1), "synthetic-c"
    inside = np.isin(
        np.repeat(np.arange(synthetic.n_sentences), synthetic.lengths), synthetic.sentences_of(target)
    )
    tags = synthetic.tags.copy()
    tags[inside] = np.random.default_rng(0).permutation(tags[inside])

    def results(folds):
        taggers = {name: partial(make_tagger, name) for name in ("mbt", "majority")}
        distances = distance_runs(
            folds, 0, "one", list(map(parse_measure, ["kl", "js", "uptr"])), MeasureOptions()
        )
        table = contest(prediction_runs(folds, "one", 2, taggers, seed=1), distances, 2, seed=1)
        return table[table["test_domain"] == target]

    honest, scrambled = results(folds), results(Folds(replace(synthetic, tags=tags), folds.fold_ids))
    assert {"default", "atc", "agreement", "uptr", "cv-model", "mean"} <= set(honest.dropna()["method"])
    assert (scrambled["accuracy"] < honest["accuracy"] - 30).all()
    pd.testing.assert_frame_equal(
        honest.drop(columns="accuracy"), scrambled.drop(columns="accuracy"), check_exact=True
    )


@pytest.mark.parametrize("name", TAGGERS)
def test_a_tagger_is_right_more_often_where_it_is_surer(synthetic, name):
    test = synthetic.domain("synthetic-b")
    predicted, confidences = (
        make_tagger(name).fit(synthetic.domain("synthetic-a")).predict_with_confidence(test)
    )
    correct = correct_tokens(test, predicted)
    assert 0 <= confidences.min() <= confidences.max() <= 1
    assert confidences[correct].mean() > confidences[~correct].mean() + 0.1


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


@pytest.mark.parametrize("method", [thresholded_confidence, calibrated_confidence])
def test_a_confidence_method_gives_the_sources_accuracy_on_the_source(method):
    random = np.random.default_rng(0)
    confidences = random.choice([0.5, 0.8, 0.99], 5000)
    correct = random.random(5000) < confidences
    assert method(confidences, correct, confidences) == pytest.approx(100 * correct.mean(), abs=0.05)
    assert method(confidences, correct, confidences[confidences < 0.9]) < 100 * correct.mean() - 5


@pytest.mark.parametrize(
    ("name", "total"),
    [
        *((name, lambda d: d) for name in ("kl", "js:0.3", "skew:0.9", "l1", "unknown-tokens")),
        ("euclidean", np.square),
        ("renyi:0.9", lambda d: 1 - 2 ** (-0.1 * d)),
    ],
)
def test_the_terms_that_explain_a_distance_add_up_to_it(synthetic, name, total):
    test, train = synthetic.domain("synthetic-a"), synthetic.domain("synthetic-b")
    p, q = (np.bincount(c.words, minlength=len(c.vocabulary)) / c.n_tokens for c in (test, train))
    assert _terms(p, q, parse_measure(name), MeasureOptions()).sum() == pytest.approx(
        total(distance(test, train, name))
    )
    table = contributions(Profile(test), Profile(train), parse_measure(name), MeasureOptions())
    assert table["share_pct"].sum() == pytest.approx(100)


def test_r2_intervals_weigh_as_repeating_would_and_widen_when_domains_differ():
    random = np.random.default_rng(0)
    x, y, weights = random.normal(size=20), random.normal(size=20), random.integers(3, size=20)
    repeated = np.corrcoef(np.repeat(x, weights), np.repeat(y, weights))[0, 1] ** 2
    assert r2_interval(x, y, weights[None]) == pytest.approx((repeated, repeated))
    index = pd.MultiIndex.from_product([range(6)] * 2, names=["train_domain", "test_domain"])
    x = pd.DataFrame({"kl": random.normal(size=36)}, index)
    pairs = Pairs(pd.DataFrame({"mbt": x["kl"] + 9 * (index.get_level_values(1) == 0)}), x).across_domains()
    _, low, high = pairs.r2_intervals("mbt", random).iloc[0]
    assert low < pairs.distance["kl"].corr(pairs.accuracy["mbt"]) ** 2 < 0.9
    assert high == pytest.approx(1)  # in the resamples without the odd domain


def test_robustness_names_what_changes_a_verdict():
    def claims(*verdicts):
        return pd.DataFrame({"id": ["C01", "C02", "C03"], "verdict": verdicts, "corpus": "toy"})

    runs = {BASE: claims("holds", "holds", "fails"), "seed-1": claims("fails", "holds", "not-run")}
    table = robustness(runs | {"four-fifths": claims("fails", "fails", "fails")})
    assert table["over_seeds"].tolist() == ["inconclusive", "holds", "fails"]
    assert table["changes_under"].tolist() == ["seed-1, four-fifths", "four-fifths", ""]
