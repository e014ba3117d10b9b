"""The core's arithmetic and its rules, against SciPy and by hand."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import Estimate, differ, jackknife, pool
from domainsim.replication.evidence.judging import evidence_table, jackknife_table
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.evidence.verdicts import across_corpora, on_a_corpus

VALUES = np.array([0.2, 0.9, 1.4, 2.0, 1.1])


def mean_of(column, **details):
    return Effect(column, lambda sample: sample.array("t", column, "domain").mean(), **details)


def run(claim, corpus, **columns):
    return jackknife_table([claim], {"t": pd.DataFrame({"domain": list("abcde"), **columns})}).assign(
        corpus=corpus
    )


def between(low, high):
    return Estimate((low + high) / 2, (high - low) / 2 / stats.t.ppf(0.975, 8), 9)


def test_seeds_are_averaged_and_a_mean_gets_students_interval():
    claim = Claim("X", "", "", [mean_of("x")])
    wobble = np.array([5, -3, 0, 1, 9])
    runs = pd.concat(
        [run(claim, "c", x=VALUES + wobble), run(claim, "c", x=VALUES - wobble), run(claim, "c")]
    )
    (row,) = evidence_table([claim], runs).itertuples()
    assert (row.low, row.high) == pytest.approx(stats.ttest_1samp(VALUES, 0).confidence_interval())


def test_a_domain_is_left_out_in_all_its_roles():
    rows = [(train, test, 10 * i + j) for i, test in enumerate("abc") for j, train in enumerate("abc")]
    sample = Sample({"pairs": pd.DataFrame(rows[::-1], columns=["train_domain", "test_domain", "x"])})
    np.testing.assert_equal(sample.without("b", "domain").pairs("x"), [[np.nan, 2], [20, np.nan]])


def test_three_domains_give_no_interval_and_no_verdict():
    assert on_a_corpus(mean_of("x"), jackknife(9, np.array([9, 9.1, 8.9])), 0).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("details", "interval", "verdict"),
    [
        ({"bound": 1}, (0.1, 2.1), "holds"),
        ({"bound": 1}, (0.1, 1.5), "weaker"),
        ({"bound": 1}, (-0.1, 0.9), "fails"),
        ({"bound": 1}, (-0.1, 5), "inconclusive"),
        ({}, (-2, -0.1), "fails"),
        ({}, (-2, 0.1), "inconclusive"),
        ({"margin": (-1, 1)}, (-0.9, 0.9), "holds"),
        ({"margin": (-1, 1)}, (0, 1.1), "inconclusive"),
        ({"margin": (-1, 1)}, (1.1, 2), "fails"),
        ({"margin": (-1, 1)}, (-2, -1.1), "fails"),
    ],
)
def test_the_verdict_on_a_corpus(details, interval, verdict):
    assert on_a_corpus(mean_of("x", **details), between(*interval), 0).verdict == verdict


@pytest.mark.parametrize(
    ("centres", "width", "verdict"),
    [
        ([2, 2.1], 0.1, "too few"),
        ([2, 3, 4, 5], 0.1, "general"),  # they differ, but not in their verdicts
        ([0.9, 1.1, 1.2, 1.3], 0.5, "general"),  # their verdicts differ, but by chance
        ([0.4, 0.5, 0.6], 2, "weaker"),
        ([-0.1, 0, 0.1], 2, "not found"),
        ([-1, 1, 3], 4, "undecided"),
        ([0, 0, 2, 2], 0.1, "depends"),
    ],
)
def test_the_verdict_across_corpora(centres, width, verdict):
    corpora = [between(centre - width, centre + width) for centre in centres]
    assert across_corpora(mean_of("x", bound=1), corpora, [0] * len(corpora)).verdict == verdict


def test_pooling_covers_the_mean_and_a_new_corpus_and_seldom_sees_a_difference_in_none():
    random = np.random.default_rng(1)
    outcomes = []
    for domains in random.normal(size=(500, 8, 5)):
        corpora = [Estimate(one.mean(), one.std(ddof=1) / 5**0.5, 5) for one in domains]
        mean, new = (estimate.interval() for estimate in pool(corpora[1:]))
        outcomes.append((mean[0] < 0 < mean[1], new[0] < corpora[0].centre < new[1], not differ(corpora)))
    assert np.mean(outcomes, axis=0) == pytest.approx([0.95] * 3, abs=0.03)


def test_a_claim_gets_the_row_of_its_weakest_part():
    claim = Claim("X", "", "", [mean_of("x"), mean_of("y", bound=9)])
    runs = pd.concat(
        run(claim, corpus, x=VALUES + 5, y=VALUES + shift)
        for corpus, shift in zip(["brown", "p", "q"], (1, 1.1, 1.2), strict=True)
    )
    rows = evidence_table([claim], runs, pooled=True).set_index(["id", "corpus"])
    assert rows.loc["Xa", "verdict"].tolist() == ["holds", "holds", "holds", "general"]
    assert rows.loc["X", "part"].eq("Xb").all()
    pd.testing.assert_frame_equal(rows.loc["X"].drop(columns="part"), rows.loc["Xb"].drop(columns="part"))
    assert rows.loc["X", "blind"].to_dict() == {"brown": 0, "p": 1, "q": 1, "all": 0}
