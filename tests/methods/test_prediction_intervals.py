"""Coverage on synthetic corpora, with planted shifts that the calibration text does not show.

The shifts are sized so that only a widened interval holds them. They guard the mechanism; how it does on real
text is measured by `benchmarks/bench_predict.py`.
"""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from domainsim import make_tagger
from domainsim.corpus.corpus import concatenate, on_shared_vocabulary
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.methods.prediction import interval
from domainsim.methods.prediction.error_model import AccuracyPredictor
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated


def with_jargon(text, random):
    """The longer words get new spellings, and a sixth of their tokens a tag that no clue hints at."""
    is_jargon = np.array([len(word) > 4 for word in text.vocabulary])
    spellings = [f"{word[0]}q{word[1:]}" if len(word) > 4 else word for word in text.vocabulary]
    text = with_other_tags(text, is_jargon[text.words] / 6, random)
    return text.with_vocabulary(Vocabulary(spellings), spellings)


def with_other_tags(text, chances, random):
    """Some tokens get the tag of another token, as if the text followed other conventions."""
    changed = random.random(text.n_tokens) < chances
    return replace(text, tags=np.where(changed, random.permutation(text.tags), text.tags))


@pytest.fixture(scope="module")
def trials():
    """By kind of target and number of labelled domains: each predictor, target and true accuracy."""
    trials = {}
    for seed in (1, 2, 3):
        corpus = generate("synthetic", Generated(domains=7, sentences=1000), seed)
        domains = [corpus.domain(name) for name in corpus.domains]
        random = np.random.default_rng(seed)
        targets = []
        for text in (domain.head(3000) for domain in domains[3:]):
            targets += [
                ("near", text),
                ("far", with_jargon(text, random)),
                ("other conventions", with_other_tags(text, 0.02, random)),
                ("tiny", text.head(12)),
            ]
        one, several, *texts = on_shared_vocabulary(
            [
                domains[0],
                concatenate([domain.head(4000) for domain in domains[:3]], "several"),
                *(text for _, text in targets),
            ]
        )
        for labelled, train in (("one", one), ("several", several)):
            predictor = AccuracyPredictor(partial(make_tagger, "mbt"), train, None, seed)
            for (kind, _), text in zip(targets, texts, strict=True):
                trials.setdefault((kind, labelled), []).append(
                    (predictor, text, predictor.tagger.score(text))
                )
    return trials


def record(trials):
    """The coverage, the mean width, and the share that is marked unreliable."""
    rows = []
    for predictor, target, truth in trials:
        estimate = predictor.estimate(target)
        assert 0 <= estimate.low <= estimate.accuracy <= estimate.high <= 100
        rows.append(
            (estimate.low <= truth <= estimate.high, estimate.high - estimate.low, bool(estimate.causes))
        )
    return np.mean(rows, axis=0)


@pytest.mark.parametrize("labelled", ["one", "several"])
@pytest.mark.parametrize("kind", ["near", "far", "other conventions"])
def test_the_interval_holds_the_truth_without_an_alarm(trials, kind, labelled):
    coverage, _, unreliable = record(trials[kind, labelled])
    assert coverage >= 0.9
    assert unreliable == 0


@pytest.mark.parametrize("labelled", ["one", "several"])
def test_the_interval_is_narrow_nearby_and_wide_for_far_and_tiny_targets(trials, labelled):
    near, far, tiny = (record(trials[kind, labelled]) for kind in ("near", "far", "tiny"))
    assert near[1] < 10
    assert far[1] > 1.3 * near[1]
    assert tiny[1] > 20
    assert tiny[0] >= 0.9


@pytest.mark.parametrize(("constant", "kind"), [("PER_DISTANCE", "far"), ("NEW_DOMAIN", "other conventions")])
def test_these_targets_need_the_widening(trials, monkeypatch, constant, kind):
    monkeypatch.setattr(interval, constant, 0)
    assert record(trials[kind, "one"])[0] < 0.9
