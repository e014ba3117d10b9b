"""What each method can say of a pair of domains, given no label of the test domain."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.folds import Folds, TrainOn
from domainsim.learners.tagger import Tagger, correct_tokens
from domainsim.measures.distance import apply_by_id
from domainsim.measures.profile import Profile
from domainsim.methods.prediction.clues import FeatureExtractor
from domainsim.methods.prediction.confidence import calibrated_confidence, thresholded_confidence
from domainsim.methods.prediction.estimate import Calibration, held_out, labelled, observe
from domainsim.sections.prediction.settings import ON_PREDICTED_TAGS, OUR_METHODS
from domainsim.study.taggers import TaggerSettings
from domainsim.tables import WORKING_DIGITS, write_table


class Outcome(NamedTuple):
    """One model on one test domain."""

    #: The true accuracy, and each method's estimate of it.
    row: dict[str, float]
    predicted: Corpus


def prediction_runs(
    folds: Folds, train_on: TrainOn, test_folds: int, taggers: Mapping[str, Callable[[], Tagger]], seed: int
) -> pd.DataFrame:
    """One model per domain and tagger, from the first fold, is tested on the first folds of every other."""
    corpus = folds.corpus
    tested = np.flatnonzero(folds.fold_ids < test_folds)
    texts = {
        domain: corpus.take(np.intersect1d(tested, corpus.sentences_of(domain))) for domain in corpus.domains
    }
    rows = []
    for source in corpus.domains:
        train = folds.training_set((source, 0), train_on)
        targets = {domain: text for domain, text in texts.items() if domain != source}
        outcomes = {name: _one_model(make, train, targets, seed) for name, make in taggers.items()}
        for name, target in product(taggers, targets):
            row, predicted = outcomes[name][target]
            agreements = [
                correct_tokens(predicted, outcomes[other][target].predicted).mean()
                for other in taggers
                if other != name
            ]
            agreement = 100 * np.mean(agreements) if agreements else np.nan
            pair = {"train_domain": source, "test_domain": target}
            rows.append({"tagger": name, **pair, **row, "agreement": agreement})
    return pd.DataFrame(rows)


def _one_model(
    make: Callable[[], Tagger], train: Corpus, targets: Mapping[str, Corpus], seed: int
) -> dict[str, Outcome]:
    model = FeatureExtractor(make, train)
    source_parts, _ = held_out(make, train, seed)
    source_correct = np.concatenate([part.correct for part in source_parts])
    source_confidences = [part.observed.confidences for part in source_parts]
    on_source_alone = Calibration(source_parts, by_domain=False)
    labelled_targets = {name: labelled(model, text, len(targets) - 1, seed) for name, text in targets.items()}

    outcomes = {}
    for target, text in targets.items():
        observed = observe(model, replace(text, tags=None), seed)
        row = {
            "accuracy": model.tagger.score(text),
            "source-accuracy": 100 * float(source_correct.mean()),
            ON_PREDICTED_TAGS: apply_by_id(ON_PREDICTED_TAGS, Profile(observed.predicted), Profile(train)),
            "atc": np.nan,
            "confidence": np.nan,
        }
        if observed.confidences is not None:
            source = np.concatenate([values for values in source_confidences if values is not None])
            row["atc"] = thresholded_confidence(source, source_correct, observed.confidences)
            row["confidence"] = calibrated_confidence(source, source_correct, observed.confidences)

        other_domains = [part for name, part in labelled_targets.items() if name != target]
        calibrations = Calibration(other_domains, by_domain=True), on_source_alone
        for method, calibration in zip(OUR_METHODS, calibrations, strict=True):
            estimate = calibration.estimate(observed)
            row |= {method: estimate.accuracy, f"{method}:low": estimate.low, f"{method}:high": estimate.high}
        outcomes[target] = Outcome(row, observed.predicted)
    return outcomes


def write_runs(
    folds: Path, runs: Path, train_on: TrainOn, test_folds: int, models: list[TaggerSettings], seed: int
) -> None:
    taggers = {model.name: model.make for model in models}
    write_table(prediction_runs(Folds.load(folds), train_on, test_folds, taggers, seed), runs, WORKING_DIGITS)
