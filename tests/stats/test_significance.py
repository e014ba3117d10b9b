import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from domainsim.replication.sections.significance.tables import significance_examples
from domainsim.replication.study.published_files import published_path
from domainsim.stats.scores import macro_f, micro_f, precision_recall_f
from domainsim.stats.significance import chi_square, randomisation
from domainsim.tables import read_table


def test_the_worked_examples():
    tables = significance_examples(read_table(published_path("table-A.5")))
    assert tables["table-A.5"]["chi_square"][0] == pytest.approx(88.64, abs=0.005)
    assert tables["table-A.6"][["difference", "p"]].to_numpy().tolist() == [
        [100, 0.5],
        [0, 0.5],
        [0, 0.5],
        [100, 0.5],
    ]


@given(st.lists(st.integers(1, 99), min_size=6, max_size=6))
def test_chi_square_equals_scipy(counts):
    table = np.reshape(counts, (2, 3))
    assert chi_square(table) == pytest.approx(stats.chi2_contingency(table, correction=False)[:2])


def test_chi_square_of_an_empty_row_is_undefined():
    assert np.isnan(chi_square([[0, 0], [3, 4]])).all()


@pytest.mark.parametrize(("n", "exact", "tolerance"), [(10, True, 1e-12), (200, False, 0.02)])
def test_randomisation_equals_scipys_permutation_test(n, exact, tolerance):
    random = np.random.default_rng(1)
    first, second = random.integers(5, 12, (2, n))
    theirs = stats.permutation_test(
        (first - second,), np.sum, permutation_type="samples", n_resamples=20_000, random_state=random
    )
    ours = randomisation(first, second, random)
    assert (ours.p, ours.exact) == (pytest.approx(theirs.pvalue, abs=tolerance), exact)


def test_equal_systems_give_p_1_and_no_p_is_0():
    random, ones = np.random.default_rng(0), np.ones(99, int)
    assert (randomisation(ones, ones, random).p, randomisation(ones, 0 * ones, random, 999).p) == (1, 0.001)


def test_f_scores_equal_scikit_learns_with_training_priors():
    gold, predicted, training = np.random.default_rng(0).integers([[5], [5], [4]], size=(3, 200))
    each = 100 * metrics.f1_score(gold, predicted, labels=range(4), average=None)
    assert macro_f(gold, predicted, training) == pytest.approx(each.mean())
    assert micro_f(gold, predicted, training) == pytest.approx(
        np.average(each, weights=np.bincount(training))
    )
    assert precision_recall_f(2, 4, 8, beta=2).f == pytest.approx(100 * 5 * 0.5 * 0.25 / (4 * 0.5 + 0.25))
    assert precision_recall_f(0, 0, 0) == (0, 0, 0)
