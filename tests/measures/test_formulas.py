"""Each measure against SciPy, the dissertation's worked examples, or its formula written out."""

from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial import distance as spatial

from domainsim import distance
from domainsim.measures import divergences as d
from domainsim.measures.mmd import mmd2
from domainsim.measures.ranks import tau_a, tau_b
from domainsim.replication.study.published_files import published_path
from domainsim.tables import read_table
from support.corpora import plain, tagged


def distributions(lowest):
    counts = st.lists(st.tuples(st.integers(lowest, 9), st.integers(lowest, 9)), min_size=2, max_size=25)
    return counts.map(lambda rows: np.array([(1, 1), *rows]).T).map(
        lambda c: c / c.sum(axis=1, keepdims=True)
    )


@given(distributions(lowest=0))
def test_equal_scipy(pair):
    p, q = pair
    assert d.jensen_shannon(p, q) == pytest.approx(np.nan_to_num(spatial.jensenshannon(p, q, base=2)) ** 2)
    assert d.euclidean(p, q) == pytest.approx(spatial.euclidean(p, q))
    assert d.l1(p, q) == pytest.approx(spatial.cityblock(p, q))
    assert d.cosine(p, q) == pytest.approx(1 - spatial.cosine(p, q))
    assert d.skew(p, q, 0.9) == pytest.approx(stats.entropy(q, 0.9 * p + 0.1 * q, base=2))
    assert d.skew(p, q, 0.9, skew_direction="swapped") == pytest.approx(d.skew(q, p, 0.9))
    entropies = [stats.entropy(x, base=2) for x in (0.3 * p + 0.7 * q, p, q)]
    assert d.jensen_shannon(p, q, 0.3) == pytest.approx(np.dot(entropies, [1, -0.3, -0.7]))
    assert d.recurrence(p, q) == pytest.approx(np.abs(p - (p + q) / 2).sum())
    assert d.recurrence_squared(p, q) == pytest.approx(((p - (p + q) / 2) ** 2).sum())
    assert d.bhattacharyya(p, q) ** 2 == pytest.approx(1 - np.sqrt(p * q).sum())


@given(distributions(lowest=1))
def test_kl_equals_scipy_and_is_the_limit_of_renyi(pair):
    assert d.kl(*pair) == pytest.approx(stats.entropy(*pair, base=2))
    assert d.renyi(*pair, 1 - 1e-6) == pytest.approx(d.kl(*pair), abs=1e-5)


@given(distributions(lowest=0), st.floats(0.01, 0.99))
def test_renyi_obeys_eq_2_9_and_eq_3_2(pair, alpha):
    p, q = pair
    assert d.renyi(p, q, alpha) == pytest.approx(np.log2(np.sum(p**alpha * q ** (1 - alpha))) / (alpha - 1))
    assert d.renyi(p, q, alpha) == pytest.approx(alpha / (1 - alpha) * d.renyi(q, p, 1 - alpha))


def test_words_that_training_lacks():
    test, train = plain("a b"), plain("a")
    assert distance(test, train, "kl") == 0.5 * -1 + 0.5 * 51
    assert distance(train, test, "kl") == 1
    assert distance(test, train, "kl", epsilon=2**-10) == 0.5 * -1 + 0.5 * 9
    assert distance(test, train, "renyi:2") == -2
    assert distance(test, train, "renyi:2", renyi_smoothing="above-1") == pytest.approx(50)
    assert distance(test, train, "renyi:0.99", renyi_smoothing="above-1") == pytest.approx(99)
    assert distance(test, train, "renyi:0.99", renyi_smoothing="all") < 30


@pytest.mark.parametrize(
    ("first", "second", "a", "b"),
    [("p", "q", 1, 1), ("p", "r", -1, -1), ("r", "s", 0.2, 0.2), ("r", "t", 0.9, 0.95)],
)
def test_tau_gives_the_examples_of_a_4_3(first, second, a, b):
    table = read_table(published_path("table-A.3"))
    pair = table[first].to_numpy(), table[second].to_numpy()
    assert (tau_a(*pair), tau_b(*pair)) == pytest.approx((a, b), abs=0.002)


@pytest.mark.parametrize(("missing", "tau"), [(1, 0.4), (2, 0.6)])
def test_tau_with_a_word_missing_as_in_a_4_3(missing, tau):
    r = read_table(published_path("table-A.3"))["r"].to_numpy()
    assert tau_a(r, r * (np.arange(5) != missing)) == pytest.approx(tau)


@given(distributions(lowest=0))
def test_tau_equals_counting_pairs(pair):
    signs = np.array([np.sign(pair[:, i] - pair[:, j]) for i, j in combinations(range(pair.shape[1]), 2)])
    surplus, untied = signs.prod(axis=1).sum(), np.abs(signs).sum(axis=0).prod()
    assert tau_a(*pair) == pytest.approx(surplus / len(signs))
    assert tau_b(*pair) == pytest.approx(surplus / np.sqrt(untied) if untied else 0)


@given(distributions(lowest=0))
def test_mmd_equals_eq_2_38_term_by_term(pair):
    p, q = pair
    gaps = sorted(abs(x - y) for x, y in combinations([*p, *q], 2) if x != y) or [1]

    def k(x, y):
        return np.exp(-((x - y) ** 2) / (2 * gaps[(len(gaps) - 1) // 2] ** 2))

    pairs = permutations(range(len(p)), 2)
    terms = [k(p[i], p[j]) + k(q[i], q[j]) - k(p[i], q[j]) - k(p[j], q[i]) for i, j in pairs]
    assert mmd2(p, q) == pytest.approx(np.mean(terms))


@pytest.mark.parametrize(
    ("measure", "options", "expected"),
    [
        ("asl1", {}, 3),
        ("asl2", {}, 1),
        ("asl3", {}, 3 / 4),
        ("asl4", {}, -1),
        ("suwr", {}, 2 / 4),
        ("suwr", {"unknown_unit": "tokens"}, 2 / 6),
        ("suwr", {"lowercase": True}, 1 / 3),
        ("unknown-tokens", {}, 2 / 6),
        ("overlap", {}, 1 / 3),
        ("overlap", {"unknown_unit": "tokens"}, 2 / 4),
        ("cosine-top:2", {}, (1 / 2 * 1 / 4) / (1 / 2 * np.hypot(1 / 4, 1 / 2))),
        ("expected-feature", {}, 0 + 0.5**2 + 0.5**2 + 0.5**2 + 1),
        ("uptr", {"uptr_boundaries": False}, 1 / 2),
        ("uptr", {}, 4 / 6),
    ],
)
def test_by_hand(measure, options, expected):
    test, train = tagged("a/X a/Y b/Z", "a/Z A/Z c/Z"), tagged("a/X b/Y d/Z d/X")
    assert distance(test, train, measure, **options) == pytest.approx(expected)


def test_reverse_perplexity_swaps_the_corpora(synthetic):
    test, train = synthetic.domain("synthetic-a"), synthetic.domain("synthetic-b")
    assert distance(test, train, "reverse-perplexity") == distance(train, test, "perplexity")
    assert distance(train, train, "perplexity") < distance(test, train, "perplexity")


@pytest.mark.parametrize("options", [{}, {"proxy_error": "held-out"}, {"proxy_loss": "hinge"}])
def test_proxy_a_distance_runs_from_chance_to_perfect(options):
    test, train = plain(*["a b", "b c", "c"] * 20), plain(*["x y", "y z", "z"] * 20)
    assert distance(test, test, "proxy-a-distance", **options) == pytest.approx(50, abs=0.1)
    assert distance(test, train, "proxy-a-distance", **options) > 98


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1), st.integers(1, 12))
def test_cosine_top_takes_the_words_that_a_full_sort_puts_first(counts, k):
    test, train = np.array(counts, float).T
    top = sorted(range(len(counts)), key=lambda word: -sum(counts[word]))[:k]
    assert d.cosine_top(test, train, k) == d.cosine(test[top], train[top])
