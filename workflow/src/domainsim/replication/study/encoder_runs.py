"""The runs of 3.4.2 for the tagger `encoder` and the measure `embedding`, from stored vectors."""

from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Floats, Ints
from domainsim.corpus.folds import Folds, TrainOn
from domainsim.learners.encoder.ridge import RidgeHead
from domainsim.measures.embedding import between_means, mean_vector
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.replication.study.columns import RUN
from domainsim.replication.study.distance_runs import distance_runs
from domainsim.replication.study.encoding import StoredVectors
from domainsim.tables import WORKING_DIGITS, write_table


def encoder_runs(
    folds: Folds, vectors: StoredVectors, fold: int, train_on: TrainOn, ridge: float
) -> pd.DataFrame:
    """The rows of `tagging_runs`. A test fold is read once, for the heads of all domains."""

    def tags_of(sentences: Ints) -> Ints:
        return folds.corpus.take(sentences).require_tags("training a tagger")

    heads = {}
    for domain in folds.corpus.domains:
        train = folds.training_sentences((domain, fold), train_on)
        heads[domain] = RidgeHead.fit(vectors.blocks(train), tags_of(train), ridge)

    scores = {}
    for test, sentences in folds.parts.items():
        blocks = (block.astype(np.float32) for block in vectors.blocks(sentences))
        predicted = np.hstack([[head.predict(block) for head in heads.values()] for block in blocks])
        for domain, is_right in zip(heads, predicted == tags_of(sentences), strict=True):
            scores[domain, test] = len(is_right), is_right.sum(), 100 * is_right.sum() / len(is_right)

    rows = [
        (domain, fold, *test, *scores[domain, test])
        for domain in heads
        for test in folds.tests_for((domain, fold), train_on)
    ]
    return pd.DataFrame(rows, columns=[*RUN, "tokens", "correct", "accuracy"])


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
    folds: Path, vectors: Path, accuracies: Path, fold: int, train_on: TrainOn, ridge: float
) -> None:
    sample = Folds.load(folds)
    runs = encoder_runs(sample, StoredVectors(vectors, sample.corpus), fold, train_on, ridge)
    write_table(runs.assign(tagger="encoder"), accuracies, WORKING_DIGITS)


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
