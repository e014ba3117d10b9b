"""What each method can say of a pair of domains, given no label of the test domain."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.folds import Folds, TrainOn
from domainsim.experiments.measure_ids import PREDICTED_TAGS
from domainsim.learners.tagger import Tagger, correct_tokens
from domainsim.measures.distance import apply_by_id
from domainsim.measures.profile import Profile
from domainsim.methods.prediction.clues import FeatureExtractor
from domainsim.methods.prediction.confidence import calibrated_confidence, thresholded_confidence
from domainsim.methods.prediction.estimate import Calibration, held_out, labelled, observe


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
        train, others = (
            folds.training_set((source, 0), train_on),
            {d: t for d, t in texts.items() if d != source},
        )
        results = {name: _one_model(make, train, others, seed) for name, make in taggers.items()}
        for name, pairs in results.items():
            for target, (row, predicted) in pairs.items():
                peers = [
                    correct_tokens(predicted, r[target][1]).mean() for n, r in results.items() if n != name
                ]
                names = {"tagger": name, "train_domain": source, "test_domain": target}
                rows.append(names | row | {"agreement": 100 * np.mean(peers) if peers else np.nan})
    return pd.DataFrame(rows)


def _one_model(
    make: Callable[[], Tagger], train: Corpus, texts: Mapping[str, Corpus], seed: int
) -> dict[str, tuple[dict[str, float], Corpus]]:
    extractor, (own, _) = FeatureExtractor(make, train), held_out(make, train, seed)
    correct = np.concatenate([group.correct for group in own])
    sure = [group.observed.confidences for group in own if group.observed.confidences is not None]
    groups = {domain: labelled(extractor, text, len(texts) - 1, seed) for domain, text in texts.items()}
    alone, results = Calibration(own, by_domain=False), {}
    for target, text in texts.items():
        observed = observe(extractor, replace(text, tags=None), seed)
        row = {"accuracy": extractor.tagger.score(text), "source-accuracy": 100 * float(correct.mean())}
        row["uptr"] = apply_by_id(PREDICTED_TAGS, Profile(observed.predicted), Profile(train))
        for name, method in (("atc", thresholded_confidence), ("confidence", calibrated_confidence)):
            given = observed.confidences
            row[name] = np.nan if given is None else method(np.concatenate(sure), correct, given)
        elsewhere = [group for domain, group in groups.items() if domain != target]
        for name, result in (
            ("default", Calibration(elsewhere, by_domain=True).estimate(observed)),
            ("default-one-domain", alone.estimate(observed)),
        ):
            row |= {name: result.accuracy, f"{name}:low": result.low, f"{name}:high": result.high}
        results[target] = row, observed.predicted
    return results
