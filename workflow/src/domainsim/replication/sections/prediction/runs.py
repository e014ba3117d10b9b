"""What each method can say of a pair of domains, given no label of the test domain."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from domainsim.arrays import Flags
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.folds import Folds, TrainOn
from domainsim.learners.tagger import Tagger, correct_tokens
from domainsim.measures.distance import apply_by_id
from domainsim.measures.profile import Profile
from domainsim.methods.prediction.clues import FeatureExtractor, Observed, log_odds
from domainsim.methods.prediction.error_model import Calibration, Labelled, held_out, labelled, observe
from domainsim.replication.sections.prediction.settings import ON_PREDICTED_TAGS, OUR_METHODS
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.scoring.calibration import Outcomes, platt, threshold
from domainsim.tables import WORKING_DIGITS, write_table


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
        rows += [{"train_domain": source, **row} for row in _one_source(taggers, train, targets, seed)]
    table = pd.DataFrame(rows)
    return table[["tagger", *table.columns.drop("tagger")]]


def _one_source(
    taggers: Mapping[str, Callable[[], Tagger]], train: Corpus, targets: Mapping[str, Corpus], seed: int
) -> list[dict[str, Any]]:
    """A row per tagger and target."""
    makers = list(taggers.values())
    models = FeatureExtractor(makers, train)
    source_parts, _ = held_out(makers, train, seed)
    on_source_alone = [Calibration(parts, by_domain=False) for parts in source_parts]
    labelled_targets = {
        name: labelled(models, text, len(targets) - 1, seed) for name, text in targets.items()
    }
    profile = Profile(train)

    rows: dict[str, list[dict[str, Any]]] = {name: [] for name in taggers}
    for target, text in targets.items():
        observations = observe(models, replace(text, tags=None), seed)
        for number, (name, observed) in enumerate(zip(taggers, observations, strict=True)):
            is_whole = observed.predicted.n_tokens == text.n_tokens
            predicted = observed.predicted if is_whole else models.taggers[number].predict(text)
            row = {
                "tagger": name,
                "test_domain": target,
                "accuracy": 100 * int(correct_tokens(text, predicted).sum()) / text.n_tokens,
                "source-accuracy": 100 * float(_correct(source_parts[number]).mean()),
                ON_PREDICTED_TAGS: apply_by_id(ON_PREDICTED_TAGS, Profile(observed.predicted), profile),
                **_by_confidence(source_parts[number], observed),
            }
            others = [parts[number] for domain, parts in labelled_targets.items() if domain != target]
            calibrations = Calibration(others, by_domain=True), on_source_alone[number]
            for method, calibration in zip(OUR_METHODS, calibrations, strict=True):
                accuracy, low, high, *_ = calibration.estimate(observed)
                row |= {method: accuracy, f"{method}:low": low, f"{method}:high": high}
            rows[name].append(row | {"agreement": _agreement(observed, observations)})
    return list(chain(*rows.values()))


def _by_confidence(source_parts: Sequence[Labelled], target: Observed) -> dict[str, float]:
    if target.confidences is None:
        return {"atc": np.nan, "confidence": np.nan}
    confidences = (part.observed.confidences for part in source_parts)
    source = np.concatenate([values for values in confidences if values is not None])
    correct = _correct(source_parts)
    thresholded = threshold(Outcomes.of(source, correct))(target.confidences)
    calibrated = platt(Outcomes.of(log_odds(source), correct))(log_odds(target.confidences))
    return {"atc": 100 * float(thresholded.mean()), "confidence": 100 * float(calibrated.mean())}


def _agreement(own: Observed, of_all_taggers: Sequence[Observed]) -> float:
    """The percentage of tokens on which another tagger agrees, as a mean over the others."""
    others = [observed for observed in of_all_taggers if observed is not own]
    shares = [correct_tokens(own.predicted, other.predicted).mean() for other in others]
    return 100 * float(np.mean(shares)) if shares else np.nan


def _correct(parts: Sequence[Labelled]) -> Flags:
    return np.concatenate([part.correct for part in parts])


def write_runs(
    folds: Path, runs: Path, train_on: TrainOn, test_folds: int, models: list[TaggerSettings], seed: int
) -> None:
    taggers = {model.name: model.make for model in models}
    write_table(prediction_runs(Folds.load(folds), train_on, test_folds, taggers, seed), runs, WORKING_DIGITS)
