import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domainsim import distance
from domainsim.corpus.corpus import concatenate
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import comparable
from domainsim.measures.registry import parse_measure
from domainsim.methods.selection.incremental import KINDS, empty_state, formula_for, try_batches
from domainsim.methods.selection.rivals import greedy_order, moore_lewis_order, within_budget
from domainsim.methods.selection.sequential import by_recomputing, select_sequentially
from support.corpora import corpora, plain

VARIANTS = [
    *(
        (name, {})
        for name in ("renyi:0.99", "renyi:0.3", "kl", "suwr", "overlap", "unknown-tokens", "js", "js:0.2")
    ),
    *((name, {}) for name in ("skew:0.9", "skew:1", "l1", "euclidean", "bhattacharyya")),
    ("renyi:0.99", {"renyi_smoothing": "all"}),
    ("skew:0.25", {"skew_direction": "swapped"}),
    ("suwr", {"unknown_unit": "tokens"}),
    ("overlap", {"unknown_unit": "tokens"}),
]


def figure_4_1(pool, target, measure, options, epsilon, step):
    """The algorithm as it is printed, with the public distance function."""
    kept, old = [], np.inf
    for start in range(0, pool.n_sentences, step):
        tried = kept + list(range(start, min(start + step, pool.n_sentences)))
        new = parse_measure(measure).as_distance(
            distance(target, pool.take(np.array(tried)), measure, **options)
        )
        if new < old + epsilon - 1e-9:
            kept, old = tried, new
    return kept


def test_every_incremental_measure_is_tried():
    assert {name.partition(":")[0] for name, _ in VARIANTS} == {*KINDS, "unknown-tokens"}


@pytest.mark.parametrize(("measure", "options"), [*VARIANTS, ("cosine", {}), ("renyi:2", {}), ("asl2", {})])
@settings(max_examples=25)
@given(
    corpora(max_sentences=25), corpora(words="defghij"), st.sampled_from([0, 0, 1, -0.01]), st.integers(1, 3)
)
def test_makes_the_choices_of_the_plain_algorithm(measure, options, pool, target, epsilon, step):
    pool, target = comparable([pool, target])
    ours = select_sequentially(pool, target, parse_measure(measure), MeasureOptions(**options), epsilon, step)
    assert ours.tolist() == figure_4_1(pool, target, measure, options, epsilon, step)


@pytest.mark.parametrize(("measure", "options"), VARIANTS)
def test_does_not_drift_over_a_long_pool(synthetic, measure, options):
    pool, target = concatenate([synthetic, synthetic], "twice"), synthetic.domain("synthetic-b")
    arguments = pool, target, parse_measure(measure), MeasureOptions(**options), 0, 1
    assert (
        select_sequentially(*arguments).tolist() == np.flatnonzero(list(by_recomputing(*arguments))).tolist()
    )


@pytest.mark.parametrize(("measure", "options"), VARIANTS)
@settings(max_examples=25)
@given(corpora(max_sentences=8), corpora(words="defghij"))
def test_the_running_sums_give_the_measures_own_value(measure, options, pool, target):
    pool, target = comparable([pool, target])
    formula = formula_for(parse_measure(measure), MeasureOptions(**options))
    counts = [np.bincount(corpus.words, minlength=len(pool.vocabulary)) for corpus in (target, pool)]
    state = empty_state(formula, *counts)
    for sentence in range(pool.n_sentences):
        try_batches(formula, state, pool.words, pool.offsets[sentence : sentence + 2], np.inf)
        expected = distance(target, pool.take(np.arange(sentence + 1)), measure, **options)
        assert state.distance == pytest.approx(expected, abs=1e-9)


def test_greedy_takes_the_best_gain_per_token_each_time(synthetic):
    pool, target = synthetic.domain("synthetic-a").head(900), synthetic.domain("synthetic-b")
    p = np.bincount(target.words, minlength=len(pool.vocabulary)) / target.n_tokens
    rows = np.array(
        [np.bincount(words, minlength=len(p)) for words in np.split(pool.words, pool.offsets[1:-1])]
    )
    order, counts = greedy_order(pool, target, 400), np.zeros(len(p))
    for place, sentence in enumerate(order):
        gains = ((counts + rows) ** 0.01 - counts**0.01) @ p**0.99 / pool.lengths
        assert gains[sentence] == pytest.approx(np.delete(gains, order[:place]).max())
        counts += rows[sentence]
    assert pool.lengths[order[:-1]].sum() < 400 <= pool.lengths[order].sum()


def test_moore_lewis_prefers_the_targets_kind_of_sentence():
    pool, target = comparable(
        [plain(*["stocks fell today", "cats purr softly"] * 20), plain(*["cats purr"] * 9)]
    )
    assert (moore_lewis_order(pool, target)[:20] % 2 == 1).all()


def test_a_budget_is_not_exceeded_but_for_one_sentence():
    order, lengths = np.array([2, 0, 1]), np.array([3, 4, 5])
    assert [within_budget(order, lengths, n).tolist() for n in (1, 8, 11, 99)] == [
        [2],
        [2, 0],
        [2, 0],
        [2, 0, 1],
    ]
