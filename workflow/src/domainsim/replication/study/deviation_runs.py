"""Omit features, and see what that does to a classifier's score and to the instance distance (4.3)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from domainsim.arrays import Ints
from domainsim.learners.knn.ablation import ablate
from domainsim.methods.deviation import distance_deviation, feature_distances, instance_distance
from domainsim.replication.study.batch_scores import micro_f_and_accuracy

#: What the column `excluded_feature` holds for the run with all features.
NONE = "none"


class Instances(NamedTuple):
    values: Ints  # feature × instance
    classes: Ints

    def take(self, which: Ints) -> "Instances":
        return Instances(self.values.take(which, axis=1), self.classes[which])

    def thirds(self, random: np.random.Generator, count: int = 3) -> list["Instances"]:
        """Deal the instances into thirds at random, and return the first `count` of those."""
        return [self.take(part) for part in np.array_split(random.permutation(len(self.classes)), 3)[:count]]


def joined(parts: Iterable[Instances]) -> Instances:
    values, classes = zip(*parts, strict=True)
    return Instances(np.concatenate(values, axis=1), np.concatenate(classes))


def omission_runs(
    tests: Sequence[Instances], train: Instances, omitted: Sequence[Sequence[int]] | None = None
) -> pd.DataFrame:
    """For each test set: a row with all features, and a row for each set of features omitted.

    By default each feature is omitted alone. `omitted` counts features from 0, and the table from 1.
    """
    if omitted is None:
        omitted = [(feature,) for feature in range(len(train.values))]
    feature_sets = [(), *omitted]
    predictions = ablate(train.values, train.classes, joined(tests).values, feature_sets)
    test_ends = np.cumsum([len(test.classes) for test in tests])

    rows = []
    for test, predicted in zip(tests, np.split(predictions, test_ends[:-1], axis=1), strict=True):
        distances = feature_distances(test.values, train.values)
        scores, _ = micro_f_and_accuracy(test.classes, predicted, train.classes)
        for features, score in zip(feature_sets, scores, strict=True):
            rows.append(
                {
                    "excluded_feature": "+".join(str(feature + 1) for feature in features) or NONE,
                    "micro_f": score,
                    "performance_difference": score - scores[0] if features else np.nan,
                    "distance": instance_distance(distances, features),
                    "distance_deviation_pct": distance_deviation(distances, features) if features else np.nan,
                }
            )
    return pd.DataFrame(rows)
