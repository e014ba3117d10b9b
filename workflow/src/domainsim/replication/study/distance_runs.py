"""The distances for the same pairs of folds that the taggers run on (3.4.2)."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from domainsim.corpus.folds import Folds, TrainOn
from domainsim.measures.distance import compare
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import Measure, parse_measure
from domainsim.replication.study.columns import RUN
from domainsim.tables import WORKING_DIGITS, write_table


def distance_runs(
    folds: Folds,
    fold: int,
    train_on: TrainOn,
    measures: Sequence[Measure],
    options: MeasureOptions,
    within: bool = False,
) -> pd.DataFrame:
    """A row per run, and a column per measure. `within` keeps to the runs inside one domain."""
    folds = Folds(comparable([folds.corpus], options.lowercase)[0], folds.fold_ids)
    tests = {part: Profile(folds.test_set(part)) for part in folds.parts}
    rows = []
    for domain in folds.corpus.domains:
        train = Profile(folds.training_set((domain, fold), train_on))
        for test in folds.tests_for((domain, fold), train_on):
            if within and test[0] != domain:
                continue
            rows.append((domain, fold, *test, *compare(tests[test], train, measures, options).values()))
    return pd.DataFrame(rows, columns=[*RUN, *(measure.id for measure in measures)])


def write_distances(
    folds: Path, distances: Path, fold: int, train_on: TrainOn, measures: list[str], options: MeasureOptions
) -> None:
    runs = distance_runs(Folds.load(folds), fold, train_on, list(map(parse_measure, measures)), options)
    write_table(runs, distances, WORKING_DIGITS)
