"""Scores of taggings against seqeval and scikit-learn, and the commands that print them."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from seqeval.metrics import f1_score as seqeval_f1
from sklearn.metrics import accuracy_score, f1_score

import domainsim as ds
from domainsim.scoring import metrics
from domainsim.scoring.taggings import metric_for, score_tagging, tagging_counts, trivial_tagging

IOB = ["O", "O", "O", "B-PER", "I-PER", "B-LOC", "I-LOC"]


def tagged(tags):
    return ds.Corpus.from_sentences([[f"w{n}" for n in range(len(one))] for one in tags], tags=tags)


def random_tags(seed, names, n_sentences=40, more=()):
    """Gold tags and two systems' copies of them with mistakes. Many spans are ill-formed."""
    random = np.random.default_rng(seed)
    gold = [random.choice(names, random.integers(1, 9)).tolist() for _ in range(n_sentences)]

    def system():
        return [
            [str(random.choice([*names, *more])) if random.random() < 0.2 else t for t in s] for s in gold
        ]

    return gold, system(), system()


@pytest.mark.parametrize("names", [IOB, [*IOB, "E-PER", "S-PER", "E-LOC", "S-LOC"], ["O", "I-PER", "I-LOC"]])
@pytest.mark.parametrize("seed", range(5))
def test_span_f1_is_seqevals_also_with_a_type_that_the_gold_text_lacks(names, seed):
    gold, given, _ = random_tags(seed, names, more=["B-ORG", "I-ORG"])
    assert metric_for(tagged(gold)) == "span-f1"
    assert score_tagging(tagged(gold), tagged(given), "span-f1") == pytest.approx(
        100 * seqeval_f1(gold, given)
    )


@pytest.mark.parametrize("metric", ["accuracy", "macro-f1", "span-f1"])
def test_each_group_scores_as_it_would_alone(metric):
    gold, given, _ = random_tags(0, IOB, more=["B-ORG"])
    counts = tagging_counts(tagged(gold), tagged(given), metric, np.arange(len(gold)) % 3)
    for group in range(3):
        flat = [list(itertools.chain(*tags[group::3])) for tags in (gold, given)]
        expected = {
            "accuracy": accuracy_score(*flat),
            "macro-f1": f1_score(*flat, average="macro"),
            "span-f1": seqeval_f1(gold[group::3], given[group::3]),
        }
        assert metrics.score(metric, counts[group]) == pytest.approx(100 * expected[metric])


def test_a_labelled_text_counts_once_whatever_its_length():
    gold = replace(tagged([["good"] * 9, ["bad"], ["bad"], ["bad"]]), labels_texts=True)
    given = tagged([["bad"] * 9, ["bad"], ["bad"], ["good"]])
    assert score_tagging(gold, given, "accuracy") == 50
    assert score_tagging(gold, trivial_tagging(gold, gold), "accuracy") == 75


@pytest.mark.parametrize(
    ("tags", "metric"),
    [
        ("DT NN VBZ", "accuracy"),
        ("O N V", "accuracy"),
        ("N-N D-S O VB-I", "accuracy"),
        ("O O O PER", "span-f1"),
        pytest.param("O B-PER I-PER " * 600 + "V", "span-f1", id="one stray tag"),
        ("B-NP I-NP B-VP", "span-f1"),
        ("name=O name=O name=B-PER", "span-f1"),
    ],
)
def test_auto_chooses_by_the_tags(tags, metric):
    assert metric_for(tagged([tags.split()])) == metric


@pytest.mark.parametrize(
    ("tags", "asked", "message"),
    [
        ("O O O X-PER", "auto", "span F1 needs .* such as O, X-PER"),
        ("DT NN", "span-f1", "span F1 needs"),
        ("DT NN", "f1", "unknown metric 'f1'. Choose from: auto, accuracy, macro-f1, span-f1"),
    ],
)
def test_a_metric_that_does_not_fit_is_refused(tags, asked, message):
    with pytest.raises(ds.DomainsimError, match=message):
        metric_for(tagged([tags.split()]), asked)


def test_the_exact_test_of_span_f1_counts_every_swap_as_seqeval_would():
    gold, a, b = random_tags(3, IOB, n_sentences=8)
    gaps = []
    for swaps in itertools.product((False, True), repeat=len(gold)):
        first, second = zip(
            *((y, x) if swap else (x, y) for x, y, swap in zip(a, b, swaps, strict=True)), strict=True
        )
        gaps.append(seqeval_f1(gold, list(first)) - seqeval_f1(gold, list(second)))
    result = ds.significance(*map(tagged, (gold, a, b)))
    assert (result.metric, result.exact, result.baseline) == ("span-f1", True, 0)
    assert result.difference == pytest.approx(100 * gaps[0])
    assert 0 < result.p == np.mean(np.abs(gaps) >= abs(gaps[0]) - 1e-12) < 1
    assert repr(result).split()[:3] == ["system", "span", "F1"]
    assert "points of span F1" in repr(result)


@pytest.mark.parametrize("metric", ["span-f1", "macro-f1"])
def test_random_swaps_come_near_the_exact_test(metric, monkeypatch):
    corpora = list(map(tagged, random_tags(1, IOB, n_sentences=15)))
    exact = ds.significance(*corpora, metric=metric)
    monkeypatch.setattr("domainsim.scoring.randomisation.MAX_EXACT", 0)
    drawn = ds.significance(*corpora, metric=metric)
    assert (exact.exact, drawn.exact) == (True, False)
    assert drawn.p == pytest.approx(exact.p, abs=0.02)


def test_tag_and_selftrain_score_entities_by_span_f1(tmp_path, command):
    train, test = tmp_path / "train.conll", tmp_path / "test.conll"
    train.write_text("Ann B-PER\nsaw O\nthe O\nfog O\n\n" * 5)
    test.write_text("Ann B-PER\nsaw O\nthe O\nRhine B-LOC\n\n" * 5)
    arguments = ["tag", test, "--train", train, "--tagger", "majority"]
    assert "Span F1: 66.67%" in command(*arguments)[2]
    assert "Accuracy: 75.00%" in command(*arguments, "--metric", "accuracy")[2]

    result = ds.selftrain(test, train=train, target=test, run=True, tagger="majority")
    assert (result.metric, result.accuracy_before) == ("span-f1", 75)
    assert "Span F1 on the target: 66.67% before" in repr(result)
