from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest

from domainsim import make_tagger
from domainsim.corpus.folds import Folds, cut_folds
from domainsim.learners.registry import TAGGERS
from domainsim.learners.tagger import correct_tokens
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.prediction.runs import prediction_runs
from domainsim.replication.sections.prediction.tables import contest
from domainsim.replication.study.distance_runs import distance_runs
from domainsim.scoring.calibration import Outcomes, platt, threshold


def test_no_method_sees_a_label_of_the_test_domain(synthetic):
    folds, target = cut_folds(synthetic, 2, "sentence", seed=1), "synthetic-c"
    inside = np.isin(
        np.repeat(np.arange(synthetic.n_sentences), synthetic.lengths), synthetic.sentences_of(target)
    )
    tags = synthetic.tags.copy()
    tags[inside] = np.random.default_rng(0).permutation(tags[inside])

    def results(folds):
        taggers = {name: partial(make_tagger, name) for name in ("mbt", "majority")}
        distances = distance_runs(
            folds, 0, "one", list(map(parse_measure, ["kl", "js", "uptr"])), MeasureOptions()
        )
        table = contest(prediction_runs(folds, "one", 2, taggers, seed=1), distances, 2, seed=1)
        return table[table["test_domain"] == target]

    honest, scrambled = results(folds), results(Folds(replace(synthetic, tags=tags), folds.fold_ids))
    assert {"default", "atc", "agreement", "uptr", "cv-model", "mean"} <= set(honest.dropna()["method"])
    assert (scrambled["accuracy"] < honest["accuracy"] - 30).all()
    pd.testing.assert_frame_equal(
        honest.drop(columns="accuracy"), scrambled.drop(columns="accuracy"), check_exact=True
    )


@pytest.mark.parametrize("name", [name for name in TAGGERS if name != "encoder"])
def test_a_tagger_is_right_more_often_where_it_is_surer(synthetic, name):
    test = synthetic.domain("synthetic-b")
    predicted, confidences = (
        make_tagger(name).fit(synthetic.domain("synthetic-a")).predict_with_confidence(test)
    )
    correct = correct_tokens(test, predicted)
    assert 0 <= confidences.min() <= confidences.max() <= 1
    assert confidences[correct].mean() > confidences[~correct].mean() + 0.1


@pytest.mark.parametrize("method", [threshold, platt])
def test_a_confidence_method_gives_the_sources_accuracy_on_the_source(method):
    random = np.random.default_rng(0)
    confidences = random.choice([0.5, 0.8, 0.99], 5000)
    correct = random.random(5000) < confidences
    curve = method(Outcomes.of(confidences, correct))
    assert curve(confidences).mean() == pytest.approx(correct.mean(), abs=1e-3)
    assert curve(confidences[confidences < 0.9]).mean() < correct.mean() - 0.05
