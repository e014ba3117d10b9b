"""The parts of `estimate`, each against an independent implementation or a truth known by construction."""

from itertools import chain

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit, logit
from scipy.stats import beta
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score

from domainsim.methods.estimation import backtest
from domainsim.methods.estimation.assessment import assess
from domainsim.methods.estimation.class_shift import ClassShift
from domainsim.methods.estimation.domain import LOG_ODDS, Domain
from domainsim.methods.estimation.estimator import CLASS_SHIFT, THRESHOLDED, Estimator
from domainsim.methods.estimation.labels import Sample
from domainsim.methods.estimation.reference import calibrate
from domainsim.scoring import metrics
from support.outputs import CLASSES, TAGS, domains, mixed, read, sentences, texts, unlabelled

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
def test_expected_counts_are_what_the_examples_add_up_to(make, classes, metric):
    one = domain(make(), classes, metric)
    expectation = Estimator.fit([one]).guess(one).expectation
    assert expectation.counts == pytest.approx(expectation.counts_per_example.sum(axis=0))
    assert expectation.shifted_to(42).score == pytest.approx(42, abs=1e-3)


@pytest.mark.parametrize("metric", ["accuracy", "macro-f1"])
def test_the_variance_is_that_of_labels_drawn_by_their_chances(metric):
    one = domain(mixed([0.9, 0.1], 600), CLASSES[:2], metric)
    expectation = Estimator.fit([one]).guess(one).expectation
    chosen, random = one.decisions.chosen, np.random.default_rng(0)
    golds = np.where(random.random((300, 600)) < expectation.p_right, chosen, 1 - chosen)
    average = "micro" if metric == "accuracy" else "macro"
    scores = [100 * f1_score(gold, chosen, average=average) for gold in golds]
    assert np.sqrt(expectation.variance) == pytest.approx(np.std(scores), rel=0.12)


def test_platt_scaling_is_scikit_learns_logistic_regression():
    one = domain(texts(3000, skill=2, overconfidence=2))
    x = logit(one.decisions.confidence).clip(max=LOG_ODDS[-1])[:, None]
    model = LogisticRegression(C=1e6).fit(x, one.decisions.is_right)
    assert Estimator.fit([one]).calibrated(LOG_ODDS) == pytest.approx(
        expit(model.decision_function(LOG_ODDS[:, None])), abs=0.005
    )


def test_thresholded_confidence_is_its_plain_twin():
    source, target = domain(texts(3000)), domain(texts(3000, skill=1.5, seed=1))
    cut = np.quantile(source.decisions.confidence, 1 - source.score / 100)
    expected = 100 * np.mean(target.decisions.confidence > cut)
    assert Estimator.fit([source]).guess(target).scores[THRESHOLDED] == pytest.approx(expected, abs=0.5)


def test_the_fit_finds_the_temperature_and_bias_that_were_planted_whatever_the_domains_shares():
    rows = [mixed(shares, 3000, seed=n) for n, shares in enumerate([[0.8, 0.2], [0.3, 0.7]])]
    skewed = [
        [row | {"logits": [2 * row["logits"][0], 2 * row["logits"][1] + 3]} for row in one] for one in rows
    ]
    found = ClassShift.fit([domain(one, CLASSES[:2]) for one in skewed])
    assert (found.slope, found.biases[1] - found.biases[0]) == pytest.approx((0.5, -1.5), rel=0.1)


def test_the_shares_are_the_likeliest_under_their_prior():
    probs = read(mixed([0.85, 0.15], 500), CLASSES[:2]).probs

    def loss(share):
        shares = np.array([share, 1 - share])
        return -np.log(probs @ shares).sum() - (500 / 10 + 2) / 2 * np.log(shares).sum()

    best = minimize_scalar(loss, bounds=(0.01, 0.99)).x
    expected = probs[:, 0] * best / (probs @ [best, 1 - best])
    found = ClassShift(slope=1, biases=[0, 0], shares=[0.5, 0.5]).corrected(probs)
    assert found[:, 0] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("usual", "shifted", "metric", "threshold"),
    [
        ([0.5, 0.5], [0.9, 0.1], "accuracy", 0.8),
        ([0.5, 0.5], [0.1, 0.9], "accuracy", 0.8),
        ([0.5, 0.5], [0.9, 0.1], "macro-f1", 0.5),
        ([0.95, 0.05], [0.7, 0.3], "accuracy", 0.95),
        ([0.95, 0.05], [0.7, 0.3], "macro-f1", 0.95),
    ],
)
def test_shifted_classes_are_found_and_corrected_for(usual, shifted, metric, threshold):
    def outputs(shares, seed):
        rows = mixed(shares, 2000, seed=seed)
        decided = [
            row | {"y_pred": CLASSES[int(np.diff(row["logits"])[0] > logit(threshold))]} for row in rows
        ]
        return read(decided, CLASSES[:2])

    target = outputs(shifted, 1)
    truth = Domain("", target, metric, 1).score
    found = assess(calibrate(outputs(usual, 0), metric, 1), target.with_labels_of([]), 1)
    errors = {method: abs(score - truth) for method, score in found.guess.scores.items()}
    # The pull towards the reference's shares leaves much of the error in macro F1 where a class becomes rare.
    most = errors[THRESHOLDED] if metric == "macro-f1" and min(shifted) == 0.1 else errors[THRESHOLDED] / 2
    assert abs(found.belief.centre - truth) < most
    assert found.belief.interval().covers(truth)
    assert list(found.class_shares().values()) == pytest.approx(shifted, abs=0.07)
    assert not found.causes


def test_few_texts_of_many_classes_are_not_taken_for_a_shift():
    classes = [f"c{n}" for n in range(40)]
    reference, target = (read(mixed([1 / 40] * 40, n, 3, n, classes), classes) for n in (2000, 100))
    guess = Estimator.fit([Domain("", reference, "accuracy", 1)]).guess(Domain("", target, "accuracy", 1))
    assert guess.scores[CLASS_SHIFT] == pytest.approx(guess.scores["calibrated-confidence"], abs=3)


@pytest.mark.parametrize("n", [2, 14])
def test_the_backtest_tries_every_domain_and_shifted_batch_without_its_labels(n, monkeypatch):
    tried = []

    class Spy:
        def __init__(self, known):
            self.names, self.estimator = {one.name for one in known}, Estimator.fit(known)

        def guess(self, batch):
            assert batch.name not in self.names
            tried.append(np.bincount(batch.predictions.gold).max() / len(batch) == 0.9)
            return self.estimator.guess(batch)

        fit = classmethod(lambda cls, known: cls(known))

    monkeypatch.setattr(backtest, "Estimator", Spy)
    record, _ = backtest.backtest([Domain(str(i), read(texts(90, seed=i)), "accuracy", 1) for i in range(n)])
    assert (record.n_domains, len(tried), sum(tried)) == (n, 4 * n, 3 * n)


def test_a_reference_that_misleads_the_estimate_widens_its_interval():
    def width(overconfidences):
        rows = [row for n, one in enumerate(overconfidences) for row in texts(300, 3, n, one, domain=str(n))]
        return (
            assess(calibrate(read(rows), "accuracy", 1), read(unlabelled(texts())), 1).belief.interval().width
        )

    assert width([0.2, 1, 5] * 2) > 1.5 * width([1] * 6)


def test_the_likelihood_of_plain_coins_is_binomial():
    # The design effect undoes the caution for a small sample.
    log_likelihood = Sample(score=80, size=50, population=10**9, design_effect=50 / 70).log_likelihood()
    mass = np.exp(log_likelihood).cumsum()
    assert np.searchsorted(mass, 0.025 * mass[-1]) / 10**4 == pytest.approx(beta(41, 11).ppf(0.025), abs=1e-3)


@pytest.mark.parametrize(("make", "classes", "metric"), KINDS)
def test_intervals_hold_on_new_domains(make, classes, metric):
    reference = calibrate(read(domains(make), classes), metric, seed=1)
    held = []
    for seed, skill in enumerate(np.linspace(2, 5, 20), 100):
        target = read(make(100, skill=skill, seed=seed), classes)
        truth = Domain("", target, metric, 1).score
        held.append(assess(reference, target.with_labels_of([]), 1).evidence.interval().covers(truth))
    assert np.mean(held) >= 0.9


@pytest.mark.parametrize(("make", "classes", "metric"), KINDS)
def test_the_rows_to_label_give_an_unbiased_estimate_that_overrules_a_wrong_prior(make, classes, metric):
    reference = calibrate(read(domains(make), classes), metric, seed=1)
    rows = make(600, skill=4, seed=9)
    for row, other in zip(rows[::2], make(300, seed=10), strict=True):  # as sure as ever, but often wrong
        row |= {"label": other["label"]} if "label" in row else {"tags": ["B-LOC"] * len(row["tags"])}
    target = read(rows, classes)
    truth = Domain("", target, metric, 1).score
    before = assess(reference, target.with_labels_of([]), 1).evidence
    assert not before.interval().covers(truth)

    # Evenly spaced rows make few distinct samples if their number divides the target's.
    draws = [before.draw(133, np.ones(600, bool), np.random.default_rng(seed)) for seed in range(40)]
    after = [assess(reference, target.with_labels_of(examples), 1).evidence for examples in draws]
    assert np.mean([one.sample.score for one in after]) == pytest.approx(truth, abs=1.5)
    assert np.mean([one.interval().covers(truth) for one in after]) >= 0.85
    assert all(one.sample.size == 133 for one in after)


def test_every_row_has_the_same_chance_to_be_drawn():
    evidence = assess(calibrate(read(texts()), "accuracy", 1), read(unlabelled(texts(25))), 1).evidence
    random = np.random.default_rng(0)
    chances = (
        np.bincount(np.concatenate([evidence.draw(7, np.arange(25) >= 5, random) for _ in range(4000)]))
        / 4000
    )
    assert chances == pytest.approx([0] * 5 + [7 / 20] * 20, abs=0.03)
