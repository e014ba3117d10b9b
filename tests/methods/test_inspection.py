import numpy as np
import pytest

from domainsim import DomainsimError, distance, read_corpus
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import parse_measure
from domainsim.methods.inspection import _word_terms, bootstrap_intervals, check_explainable, contributions
from support.licensed import put

# Each measure, as it follows from the sum of its terms.
RECOMPOSED = [
    *((name, {}, float) for name in ("kl", "js", "js:0.3", "skew:0.9", "skew:1", "l1", "unknown-tokens")),
    ("skew:0.9", {"skew_direction": "swapped"}, float),
    ("suwr", {"unknown_unit": "tokens"}, float),
    ("overlap", {"unknown_unit": "tokens"}, float),
    ("suwr", {}, lambda total: total / 4),  # the test words
    ("overlap", {}, lambda total: total / 5),  # the training words
    ("euclidean", {}, np.sqrt),
    ("bhattacharyya", {}, lambda total: np.sqrt(total / 2)),
    ("recurrence", {}, lambda total: total / 2),
    ("recurrence-sq", {}, lambda total: total / 4),
    ("renyi:0.9", {}, lambda total: np.log2(1 - total) / -0.1),
    ("renyi:0.9", {"renyi_smoothing": "all"}, lambda total: np.log2(1 - total) / -0.1),
]


@pytest.mark.parametrize(("name", "options", "from_sum"), RECOMPOSED)
def test_the_words_shares_recompose_the_distance(tmp_path, name, options, from_sum):
    test, train = comparable(
        [read_corpus(put(tmp_path / "text", text)) for text in ("a a a b c c d", "a b b c c c c e f")]
    )
    p, q = np.array([3, 1, 2, 1, 0, 0]) / 7, np.array([1, 2, 4, 0, 1, 1]) / 9
    settings = parse_measure(name), MeasureOptions(**options)
    terms = _word_terms(p, q, *settings)
    assert from_sum(terms.sum()) == pytest.approx(distance(test, train, name, **options))
    shares = contributions(Profile(test), Profile(train), *settings).set_index("word")["share_pct"]
    assert shares.is_monotonic_decreasing
    assert shares[list("abcdef")].tolist() == pytest.approx(100 * terms / terms.sum())


def test_an_interval_is_negative_only_where_the_measure_can_be(synthetic):
    text, measures = synthetic.domain("synthetic-a"), list(map(parse_measure, ["renyi:0.99", "renyi:2"]))
    intervals = bootstrap_intervals(text, text, measures, MeasureOptions(), 20, seed=1)
    assert intervals["renyi:2"][0] < 0 == intervals["renyi:0.99"][0] < intervals["renyi:0.99"][1]


@pytest.mark.parametrize("name", ["cosine", "renyi:2", "perplexity"])
def test_a_measure_that_is_no_sum_over_words_is_refused(name):
    with pytest.raises(DomainsimError, match=r"cannot be explained\. Use one such as kl or js\."):
        check_explainable(parse_measure(name), MeasureOptions())


@pytest.mark.parametrize("side", ["test", "train"])
def test_a_corpus_of_too_few_units_gets_no_interval(synthetic, side):
    corpora = {"test": synthetic, "train": synthetic, side: synthetic.take(np.arange(1))}
    with pytest.raises(DomainsimError, match="has 1 sentence, too few to resample"):
        bootstrap_intervals(
            **corpora, measures=[parse_measure("js")], options=MeasureOptions(), draws=20, seed=1
        )
