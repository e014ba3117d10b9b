"""Every measure keeps what it declares."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from domainsim import DomainsimError, distance
from domainsim.measures.distance import apply
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import FAMILIES, parse_measure, require_measure
from support.corpora import content, corpora, corpus_of, tagged

WITHOUT_MODEL = {name: family for name, family in FAMILIES.items() if not family.pretrained}
IDS = [f"{name}:{f.parameter.example}" if f.parameter else name for name, f in WITHOUT_MODEL.items()]
IDS += ["js", "js:0.2", "renyi:0", "renyi:0.5", "renyi:3", "skew:1"]
ON_FREQUENCIES = [name for name in IDS if parse_measure(name).family.takes == "frequencies"]


@pytest.mark.parametrize("name", IDS)
@settings(max_examples=15)
@given(corpora(), corpora(words="efghijk"))
def test_is_finite_within_its_range_and_as_symmetric_as_declared(name, test, train):
    measure, value = parse_measure(name), distance(test, train, name)
    assert np.isfinite(value)
    assert measure.family.low - 1e-12 <= value <= measure.family.high + 1e-12
    if measure.symmetric:
        assert distance(train, test, name) == pytest.approx(value)


@pytest.mark.parametrize("name", IDS)
def test_direction_and_asymmetry_are_as_declared(synthetic, name):
    measure, domain = parse_measure(name), synthetic.domain("synthetic-a")
    other = synthetic.domain("synthetic-d").head(2500)
    far, near = distance(other, domain, name), distance(domain, domain, name)
    if measure.family.direction != "none" and name not in ("mmd2", "renyi:3"):  # these two can go below 0
        assert far > near if measure.family.direction == "distance" else far < near
    if not measure.symmetric:
        assert distance(domain, other, name) != pytest.approx(far)


@pytest.mark.parametrize("name", ON_FREQUENCIES)
@pytest.mark.parametrize("nudge", [0, 1e-16, 1e-12, 1e-8])
def test_near_identical_corpora_stay_in_range(name, nudge):
    measure, random = parse_measure(name), np.random.default_rng(0)
    for _ in range(20):
        p = random.dirichlet(np.ones(50))
        q = p * (1 + nudge * random.normal(size=50))
        value = apply(measure, p, q / q.sum(), MeasureOptions())
        assert value >= (0 if name.startswith("renyi") else measure.family.low)
        assert value == pytest.approx(float(measure.family.direction == "similarity"), abs=1e-6)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("kl", 51),
        ("renyi:0.99", 5200),
        ("renyi:2", 52),
        ("js", 1),
        ("skew:0.75", 2),
        ("bhattacharyya", 1),
        ("l1", 2),
        ("euclidean", 1),
        ("cosine", 0),
        ("cosine-top:1", 0),
        ("kendall-tau", -1),
        ("suwr", 1),
        ("overlap", 1),
        ("perplexity", 3),
    ],
)
def test_disjoint_corpora_give_the_documented_value(name, value):
    assert distance(tagged("a/X b/X"), tagged("c/X d/X"), name) == pytest.approx(value)


@pytest.mark.parametrize("name", IDS)
def test_value_does_not_depend_on_a_shared_vocabulary(synthetic, name):
    test, train = synthetic.domain("synthetic-a"), synthetic.domain("synthetic-b")
    apart = distance(corpus_of(content(test)), corpus_of(content(train)), name)
    assert apart == pytest.approx(distance(test, train, name), rel=1e-12)


@pytest.mark.parametrize("name", IDS)
def test_word_counts_serve_only_the_measures_of_frequencies(name):
    text, other = tagged("a/X b/Y a/X"), tagged("a/X c/Y")
    counts = replace(text, has_order=False)
    if name in ON_FREQUENCIES:
        assert distance(counts, other, name) == distance(text, other, name)
    else:
        with pytest.raises(DomainsimError, match="holds word counts"):
            distance(other, counts, name)


def test_ids_have_one_spelling():
    assert [parse_measure(text).id for text in ("Renyi:.90", "cosine-top:5e2", " kl ")] == [
        "renyi:0.9",
        "cosine-top:500",
        "kl",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("reyni:0.5", "Did you mean 'renyi:0.5'"),
        ("euclidian", "Did you mean 'euclidean'"),
        ("renyi", "needs α"),
        ("renyi:1", "that is kl"),
        ("renyi:0,99", "needs α"),
        ("skew:nan", "from 0 to 1"),
        ("cosine-top:2.5", "whole number"),
        ("kl:2", "takes no parameter"),
    ],
)
def test_bad_ids_say_what_to_write(text, message):
    with pytest.raises(DomainsimError, match=message):
        require_measure(text)
