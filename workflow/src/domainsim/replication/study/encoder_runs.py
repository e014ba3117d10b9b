"""The runs of 3.4.2 for the tagger `encoder` and the measure `embedding`, from stored vectors."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Floats, Ints, ranges
from domainsim.corpus.folds import Folds, TrainOn
from domainsim.errors import DomainsimError
from domainsim.learners.encoder.ridge import RidgeHead
from domainsim.measures.embedding import between_means, mean_vector
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.replication.study.columns import RUN
from domainsim.replication.study.distance_runs import distance_runs
from domainsim.replication.study.encoding import StoredVectors
from domainsim.replication.study.tagging_runs import scored_runs, with_scoring
from domainsim.scoring.metrics import Metric
from domainsim.scoring.taggings import metric_for
from domainsim.tables import WORKING_DIGITS, write_table


def encoder_runs(
    folds: Folds,
    vectors: StoredVectors,
    fold: int,
    train_on: TrainOn,
    ridge: float,
    metric: Metric = "accuracy",
) -> pd.DataFrame:
    """The rows of `tagging_runs`. A test fold is read once, for the heads of all domains."""

    def tags_of(sentences: Ints) -> Ints:
        return folds.corpus.take(sentences).require_tags("training a tagger")

    heads = {}
    for domain in folds.corpus.domains:
        train = folds.training_sentences((domain, fold), train_on)
        heads[domain] = RidgeHead.fit(vectors.blocks(train), tags_of(train), ridge)

    sample = folds.corpus
    predicted = np.empty((len(heads), sample.n_tokens), np.int32)
    for sentences in folds.parts.values():
        blocks = (block.astype(np.float32) for block in vectors.blocks(sentences))
        tokens = ranges(sample.offsets[sentences], sample.lengths[sentences])
        predicted[:, tokens] = np.hstack(
            [[head.predict(block) for head in heads.values()] for block in blocks]
        )
    taggings = {domain: replace(sample, tags=tags) for domain, tags in zip(heads, predicted, strict=True)}
    return scored_runs(folds, fold, train_on, lambda train: taggings[train.domains[0]], metric)


def embedding_runs(
    folds: Folds, vectors: StoredVectors, trained: list[int], train_on: TrainOn
) -> pd.DataFrame:
    """The rows of `distance_runs`, for each of the `trained` folds."""

    def mean_of(sentences: Ints) -> Floats:
        return mean_vector(vectors.blocks(sentences), folds.corpus.lengths[sentences].sum())

    means = {part: mean_of(sentences) for part, sentences in folds.parts.items()}
    rows = []
    for part in (part for part in folds.parts if part[1] in trained):
        train = mean_of(folds.training_sentences(part, train_on))
        rows += [
            (*part, *test, between_means(means[test], train)) for test in folds.tests_for(part, train_on)
        ]
    return pd.DataFrame(rows, columns=[*RUN, "embedding"])


def write_accuracies(
    folds: Path, vectors: Path, accuracies: Path, fold: int, train_on: TrainOn, ridge: float, metric: str
) -> None:
    sample = Folds.load(folds)
    if sample.corpus.labels_texts:
        raise DomainsimError("the encoder tags tokens, and the corpus has a label for each text.")
    chosen = metric_for(sample.corpus, metric)
    runs = encoder_runs(sample, StoredVectors(vectors, sample.corpus), fold, train_on, ridge, chosen)
    write_table(
        with_scoring(runs.assign(tagger="encoder"), sample, fold, train_on, chosen),
        accuracies,
        WORKING_DIGITS,
    )


def write_distances(
    folds: Path,
    vectors: Path,
    distances: Path,
    trained: list[int],
    train_on: TrainOn,
    options: MeasureOptions,
) -> None:
    """KL is measured here too, so that the comparison does not depend on the study's `measures`."""
    sample = Folds.load(folds)
    kl = pd.concat(distance_runs(sample, fold, train_on, [parse_measure("kl")], options) for fold in trained)
    embedding = embedding_runs(sample, StoredVectors(vectors, sample.corpus), trained, train_on)
    write_table(kl.merge(embedding, on=RUN), distances, WORKING_DIGITS)
