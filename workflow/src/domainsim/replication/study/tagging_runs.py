"""Train on one fold of each domain, and test on every other fold (3.4.2)."""

from pathlib import Path

import pandas as pd

from domainsim.corpus.folds import Folds, TrainOn
from domainsim.learners.tagger import Tagger, correct_per_sentence
from domainsim.replication.study.columns import RUN
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.tables import WORKING_DIGITS, write_table


def tagging_runs(folds: Folds, fold: int, train_on: TrainOn, tagger: Tagger) -> pd.DataFrame:
    """A row per run. Each model tags the whole sample once, and is scored fold by fold."""
    sample = folds.corpus
    rows = []
    for domain in sample.domains:
        predicted = tagger.fit(folds.training_set((domain, fold), train_on)).predict(sample)
        correct = correct_per_sentence(sample, predicted)
        for test in folds.tests_for((domain, fold), train_on):
            sentences = folds.parts[test]
            tokens = sample.lengths[sentences].sum()
            right = correct[sentences].sum()
            rows.append((domain, fold, *test, tokens, right, 100 * right / tokens))
    return pd.DataFrame(rows, columns=[*RUN, "tokens", "correct", "accuracy"])


def write_accuracies(
    folds: Path, accuracies: Path, fold: int, train_on: TrainOn, model: TaggerSettings
) -> None:
    runs = tagging_runs(Folds.load(folds), fold, train_on, model.make())
    write_table(runs.assign(tagger=model.name), accuracies, WORKING_DIGITS)
