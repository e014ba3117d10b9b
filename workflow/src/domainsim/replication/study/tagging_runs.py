"""Train on one fold of each domain, and test on every other fold (3.4.2)."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.folds import Folds, TrainOn
from domainsim.learners.tagger import Tagger
from domainsim.replication.study.columns import RUN
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.scoring.metrics import RIGHT, Metric, score
from domainsim.scoring.taggings import metric_for, tagging_counts, trivial_tagging
from domainsim.tables import WORKING_DIGITS, write_table


def scored_runs(
    folds: Folds, fold: int, train_on: TrainOn, tag: Callable[[Corpus], Corpus], metric: Metric
) -> pd.DataFrame:
    """Return a row per run, whose column `accuracy` has the score by the metric.

    Given a training set, `tag` tags the whole sample, which is then scored fold by fold.
    """
    sample, places = folds.corpus, {part: place for place, part in enumerate(folds.parts)}
    groups = np.empty(sample.n_sentences, np.int64)
    for part, sentences in folds.parts.items():
        groups[sentences] = places[part]
    rows = []
    for domain in sample.domains:
        counts = tagging_counts(sample, tag(folds.training_set((domain, fold), train_on)), metric, groups)
        for test in folds.tests_for((domain, fold), train_on):
            own, tokens = counts[places[test]], sample.lengths[folds.parts[test]].sum()
            rows.append((domain, fold, *test, tokens, int(own[RIGHT].sum()), score(metric, own)))
    return pd.DataFrame(rows, columns=[*RUN, "tokens", "correct", "accuracy"])


def tagging_runs(
    folds: Folds, fold: int, train_on: TrainOn, tagger: Tagger, metric: Metric = "accuracy"
) -> pd.DataFrame:
    """Return a row for each run of one tagger."""
    return scored_runs(folds, fold, train_on, lambda train: tagger.fit(train).predict(folds.corpus), metric)


def with_scoring(
    runs: pd.DataFrame, folds: Folds, fold: int, train_on: TrainOn, metric: Metric
) -> pd.DataFrame:
    """Add the columns that say what was scored, and what the commonest training tag would have scored."""
    trivial = scored_runs(folds, fold, train_on, lambda train: trivial_tagging(train, folds.corpus), metric)
    return runs.assign(metric=metric, tag_column=folds.corpus.tag_column, baseline=trivial["accuracy"])


def write_accuracies(
    folds: Path, accuracies: Path, fold: int, train_on: TrainOn, model: TaggerSettings, metric: str
) -> None:
    sample = Folds.load(folds)
    chosen = metric_for(sample.corpus, metric)
    runs = tagging_runs(sample, fold, train_on, model.make(), chosen).assign(tagger=model.name)
    write_table(with_scoring(runs, sample, fold, train_on, chosen), accuracies, WORKING_DIGITS)
