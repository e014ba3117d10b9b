"""The parts of `estimate`, each against an independent implementation or a truth known by construction."""

from itertools import chain

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.special import expit, logit
from scipy.stats import beta
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score

from domainsim.methods.estimation.backtest import Backtest
from domainsim.methods.estimation.calibration import platt, threshold
from domainsim.methods.estimation.domain import LOG_ODDS, Domain
from domainsim.methods.estimation.labels import Sample
from domainsim.methods.estimation.reference import Reference
from domainsim.methods.estimation.transport import transport_plan
from domainsim.scoring import metrics
from support.outputs import CLASSES, TAGS, domains, read, sentences, texts, unlabelled

KINDS = [(texts, CLASSES, "accuracy"), (texts, CLASSES, "macro-f1"), (sentences, TAGS, "span-f1")]


def domain(rows, classes=CLASSES, metric="accuracy"):
    return Domain("domain", read(rows, classes), metric, seed=1)


def tags_chosen(rows, tags):
    return [[tags[place] for place in np.argmax(row["logits"], axis=1)] for row in rows]


@pytest.mark.parametrize("seed", range(10))
def test_accuracy_and_macro_f1_are_scikit_learns(seed):
    rows = sentences(1 + seed, seed=seed)  # the smallest lack some classes
    gold, chosen = [tag for row in rows for tag in row["tags"]], list(chain(*tags_chosen(rows, TAGS)))
    assert domain(rows, TAGS).score == pytest.approx(100 * accuracy_score(gold, chosen))
    assert domain(rows, TAGS, "macro-f1").score == pytest.approx(
        100 * f1_score(gold, chosen, average="macro")
    )


def test_a_span_is_as_sure_as_its_least_sure_token():
    probs = [[0, 0.9, 0.1, 0, 0], [0.3, 0, 0.7, 0, 0], [0.6, 0, 0, 0.4, 0], [0.2, 0, 0, 0.8, 0]]
    found = domain([{"probs": probs}], TAGS, "span-f1")
    assert found.decisions.confidence == pytest.approx([0.7, 0.8])
    assert found.own_score == pytest.approx(200 * 1.5 / (2 + 1.5 + 0.4))


@pytest.mark.parametrize(("make", "classes", "metric"), KINDS)
def test_influence_is_the_change_in_the_score(make, classes, metric):
    counts = domain(make(), classes, metric).decisions.true_counts()
    total = counts.sum(axis=0)
    changes = [
        (metrics.score(metric, total + 1e-5 * one) - metrics.score(metric, total)) / 1e-5 for one in counts
    ]
    assert metrics.influence(metric, counts, total) == pytest.approx(changes, abs=1e-5)


@pytest.mark.parametrize(("make", "classes", "metric"), KINDS)
def test_the_bins_give_what_the_examples_add_up_to(make, classes, metric):
    one = domain(make(), classes, metric)
    calibration = platt([one])
    assert calibration.counts(one) == pytest.approx(calibration.counts_per_example(one).sum(axis=0))
    assert calibration.shifted_to(42, one).score(one) == pytest.approx(42, abs=1e-3)


def test_platt_scaling_is_scikit_learns_logistic_regression():
    one = domain(texts(3000, skill=2, overconfidence=2))
    x = logit(one.decisions.confidence).clip(max=LOG_ODDS[-1])[:, None]
    model = LogisticRegression(C=1e6).fit(x, one.decisions.is_right)
    assert platt([one]).p_right == pytest.approx(expit(model.decision_function(LOG_ODDS[:, None])), abs=0.005)


def test_thresholded_confidence_is_its_plain_twin():
    source, target = domain(texts(3000)), domain(texts(3000, skill=1.5, seed=1))
    cut = np.quantile(source.decisions.confidence, 1 - source.score / 100)
    expected = 100 * np.mean(target.decisions.confidence > cut)
    assert threshold([source]).score(target) == pytest.approx(expected, abs=0.5)


@pytest.mark.parametrize("skill", [1, 4, 12])
def test_transport_is_near_the_exact_assignment(skill):
    probs = read(texts(300, skill=skill)).probs
    labels = np.repeat([0, 1, 2], [200, 70, 30])
    exact = probs[:, labels][linear_sum_assignment(probs[:, labels], maximize=True)].mean()
    plan = transport_plan(probs, np.bincount(labels) / 300)
    assert (plan * probs).sum(axis=1).mean() == pytest.approx(exact, abs=0.005)


def off_by(errors):
    """A method with these errors, which fails if it is ever shown the domain that it has to estimate."""

    def fit(reference):
        def estimate(target):
            assert target not in reference
            return target.score + errors[int(target.name)]

        return estimate

    return fit


def numbered_domains(n):
    return [Domain(str(number), read(texts(30, seed=number)), "accuracy", 1) for number in range(n)]


@pytest.mark.parametrize("n", [6, 30])
def test_a_clear_winner_takes_the_weight_and_equals_share_it(n):
    methods = {"good": off_by([1] * n), "as good": off_by([-1] * n), "bad": off_by([9] * n)}
    backtest = Backtest(numbered_domains(n), methods)
    assert backtest.choose(list(methods)).weights == pytest.approx(
        {"good": 0.5, "as good": 0.5, "bad": 0}, abs=1e-4
    )
    assert backtest.choose(["good", "bad"]).errors == pytest.approx([1] * n, abs=0.01)
    assert [row.mae for row in backtest.table()] == pytest.approx([1, 1, 9])


def test_the_errors_count_the_cost_of_choosing():
    """Each method is the best until the one domain on which it fails is left out."""
    methods = {str(n): off_by(np.where(np.arange(4) == n, 20, 0.1)) for n in range(4)}
    backtest = Backtest(numbered_domains(4), methods)
    assert backtest.table()[0].mae == pytest.approx(5.075)
    assert backtest.choose(list(methods)).errors == pytest.approx([20] * 4, abs=0.01)


def test_the_likelihood_of_plain_coins_is_binomial():
    log_likelihood = Sample(score=80, size=50, population=10**9, design_effect=1).log_likelihood()
    mass = np.exp(log_likelihood).cumsum()
    assert np.searchsorted(mass, 0.025 * mass[-1]) / 10**4 == pytest.approx(beta(41, 11).ppf(0.025), abs=1e-3)


@pytest.mark.parametrize(("make", "classes", "metric"), KINDS)
def test_intervals_hold_on_new_domains(make, classes, metric):
    reference = Reference(read(domains(make), classes), metric, seed=1)
    held = []
    for seed, skill in enumerate(np.linspace(2, 5, 20), 100):
        target = read(make(100, skill=skill, seed=seed), classes)
        truth = Domain("", target, metric, 1).score
        held.append(reference.assess(target.with_labels_of([])).evidence.interval().covers(truth))
    assert np.mean(held) >= 0.9


@pytest.mark.parametrize(("make", "classes", "metric"), KINDS)
def test_the_rows_to_label_give_an_unbiased_estimate_that_overrules_a_wrong_prior(make, classes, metric):
    reference = Reference(read(domains(make), classes), metric, seed=1)
    rows = make(600, skill=4, seed=9)
    for row, other in zip(rows[::2], make(300, seed=10), strict=True):  # as sure as ever, but often wrong
        row |= {"label": other["label"]} if "label" in row else {"tags": ["B-LOC"] * len(row["tags"])}
    target = read(rows, classes)
    truth = Domain("", target, metric, 1).score
    before = reference.assess(target.with_labels_of([])).evidence
    assert not before.interval().covers(truth)

    draws = [before.draw(150, np.random.default_rng(seed)) for seed in range(40)]
    after = [reference.assess(target.with_labels_of(examples)).evidence for examples in draws]
    assert np.mean([one.sample.score for one in after]) == pytest.approx(truth, abs=1.5)
    assert np.mean([one.interval().covers(truth) for one in after]) >= 0.85
    assert all(one.sample.size == 150 for one in after)


def test_every_row_has_the_same_chance_to_be_drawn():
    evidence = Reference(read(texts()), "accuracy", 1).assess(read(unlabelled(texts(25), but=5))).evidence
    random = np.random.default_rng(0)
    chances = np.bincount(np.concatenate([evidence.draw(7, random) for _ in range(4000)])) / 4000
    assert chances == pytest.approx([0] * 5 + [7 / 20] * 20, abs=0.03)
