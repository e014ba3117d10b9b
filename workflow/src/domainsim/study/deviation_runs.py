"""Omit features, and see what that does to a classifier's score and to the instance distance (4.3)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from domainsim.arrays import Ints
from domainsim.learners.knn.ablation import ablate
from domainsim.methods.deviation import distance_deviation, feature_distances, instance_distance
from domainsim.stats.scores import micro_f

NONE = "none"


class Instances(NamedTuple):
    values: Ints  # feature × instance
    classes: Ints

    def take(self, which: Ints) -> "Instances":
        return Instances(self.values.take(which, axis=1), self.classes[which])

    def thirds(self, random: np.random.Generator) -> list["Instances"]:
        return [self.take(part) for part in np.array_split(random.permutation(len(self.classes)), 3)]


def joined(parts: Iterable[Instances]) -> Instances:
    values, classes = zip(*parts, strict=True)
    return Instances(np.concatenate(values, axis=1), np.concatenate(classes))


def omission_runs(
    tests: Sequence[Instances], train: Instances, omitted: Sequence[Sequence[int]] | None = None
) -> pd.DataFrame:
    """A row per test set and omitted set: by default none, then each feature alone. Features count from 1."""
    sets = [(), *([(f,) for f in range(len(train.values))] if omitted is None else omitted)]
    predictions = ablate(train.values, train.classes, joined(tests).values, sets)
    ends, rows = np.cumsum([len(test.classes) for test in tests]), []
    for test, predicted in zip(tests, np.split(predictions, ends[:-1], axis=1), strict=True):
        distances = feature_distances(test.values, train.values)
        scores = [micro_f(test.classes, labels, train.classes) for labels in predicted]
        for features, score in zip(sets, scores, strict=True):
            name = "+".join(str(feature + 1) for feature in features) or NONE
            deviation = distance_deviation(distances, features) if features else np.nan
            difference = score - scores[0] if features else np.nan
            rows.append((name, score, difference, instance_distance(distances, features), deviation))
    columns = ["excluded_feature", "micro_f", "performance_difference", "distance", "distance_deviation_pct"]
    return pd.DataFrame(rows, columns=columns)
