"""Repeat the design of 3.4.2 with folds by document, so that no text is in both training and test."""

from pathlib import Path

import pandas as pd

from domainsim.corpus.folds import Folds, TrainOn, cut_folds, fewest_documents
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.ratio_law.settings import MEASURES
from domainsim.replication.study.columns import RUN
from domainsim.replication.study.distance_runs import distance_runs
from domainsim.replication.study.groups import GROUPS
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.replication.study.tagging_runs import tagging_runs
from domainsim.tables import WORKING_DIGITS, write_table


def by_document(folds: Folds, seed: int) -> Folds:
    """Cut the same sample again. There are fewer folds if some domain has too few documents."""
    return cut_folds(folds.corpus, min(folds.count, fewest_documents(folds.corpus)), "document", seed)


def document_runs(folds: Folds, fold: int, train_on: TrainOn, models: list[TaggerSettings]) -> pd.DataFrame:
    """Return a row per run. The law is about the measures' defaults, so the config cannot change them."""
    runs = distance_runs(folds, fold, train_on, list(map(parse_measure, MEASURES)), MeasureOptions())
    for model in models:
        scores = tagging_runs(folds, fold, train_on, model.make())[[*RUN, "accuracy"]]
        runs = runs.merge(scores.rename(columns={"accuracy": f"accuracy_{model.name}"}))
    return runs


def write_runs(
    folds: Path, runs: Path, group: int, train_on: TrainOn, models: list[TaggerSettings], seed: int
) -> None:
    """Every fold is trained on, as documents differ much. With two folds, the last group has no rows."""
    again = by_document(Folds.load(folds), seed)
    tables = [document_runs(again, fold, train_on, models) for fold in range(group, again.count, GROUPS)]
    write_table(pd.concat(tables or [pd.DataFrame(columns=RUN)]), runs, WORKING_DIGITS)
