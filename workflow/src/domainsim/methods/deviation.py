"""Instance distance and distance deviation (4.3), and the synthetic features that they are tried on.

Instances are integers: a row per feature and a column per instance.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.defaults import DEFAULT_ALPHA
from domainsim.learners.knn.casebase import case_base
from domainsim.measures.divergences import renyi

Kind = Literal["random", "good", "bad"]
#: Per class, the chance that a good feature has a wrong value (4.3.3).
ALPHAS = np.array([0.1, 0.2, 0.3, 0.4, 0.5])
_REFERENCE_DRAWS = 5


def feature_distances(test: Ints, train: Ints) -> Floats:
    """Rényi, with the default α, between the two distributions of each feature's values (eq. 4.4)."""
    distances = []
    for rows in zip(test, train, strict=True):
        n_values = max(row.max() for row in rows) + 1
        p, q = (np.bincount(row, minlength=n_values) / len(row) for row in rows)
        distances.append(renyi(p, q, DEFAULT_ALPHA))
    return np.array(distances)


def instance_distance(distances: Floats, omitted: Sequence[int] = ()) -> float:
    """Eq. 4.5: the Euclidean norm of the features' distances, without the omitted ones."""
    kept = [feature not in omitted for feature in range(len(distances))]
    return float(np.sqrt(np.square(distances[kept]).sum()))


def distance_deviation(distances: Floats, omitted: Sequence[int]) -> float:
    """Eq. 4.6, in percent: how much of the instance distance goes with these features."""
    whole = instance_distance(distances)
    return 100 * (1 - instance_distance(distances, omitted) / whole) if whole else 0.0


def synthetic_feature(
    kind: Kind, classes: Ints, alphas: Floats, per_class: int, is_test: bool, random: np.random.Generator
) -> Ints:
    """A value for each instance. Each class owns `per_class` values.

    A good feature takes one of its instance's class, except with that class's α one of another class. A bad
    feature is good in training, and in the test errs with 1 − α.
    """
    n_classes = len(alphas)
    n = len(classes)
    if kind == "random":
        return random.integers(n_classes * per_class, size=n)
    error_rates = 1 - alphas if kind == "bad" and is_test else alphas
    is_wrong = random.random(n) < error_rates[classes]
    to_other_class = random.integers(1, max(n_classes, 2), n)
    owners = (classes + is_wrong * to_other_class) % n_classes
    return owners * per_class + random.integers(per_class, size=n)


class Checked(NamedTuple):
    """A real feature, or one of its group's two references. Deviations are within the group."""

    feature: int | Kind
    group: int
    values: int
    distance: float
    deviation: float
    information_gain: float = np.nan
    gain_ratio: float = np.nan
    suspect: bool = False


def check_features(test: Ints, train: Ints, labels: Ints, random: np.random.Generator) -> list[Checked]:
    """The recipe of 4.3.4. A feature is suspect if its distance is nearer the bad reference than the random.

    A group's features have at most twice the values of its first. Only the training labels are used.
    """
    base = case_base(train, labels)
    distances = feature_distances(test, train)
    checked = []
    for group, features in enumerate(_group_by_value_count(base.distinct_values), 1):
        n_values, random_distance, bad_distance = _references(
            base.classes, test.shape[1], base.distinct_values[features], random
        )
        together = np.array([*distances[features], random_distance, bad_distance])
        *deviations, random_deviation, bad_deviation = (
            distance_deviation(together, [place]) for place in range(len(together))
        )
        threshold = max((random_distance + bad_distance) / 2, random_distance)
        for feature, deviation in zip(features, deviations, strict=True):
            row = Checked(
                feature=feature,
                group=group,
                values=int(base.distinct_values[feature]),
                distance=float(distances[feature]),
                deviation=deviation,
                information_gain=float(base.information_gain[feature]),
                gain_ratio=float(base.gain_ratio[feature]),
                suspect=bool(distances[feature] > threshold),
            )
            checked.append(row)
        checked.append(Checked("random", group, n_values, random_distance, random_deviation))
        checked.append(Checked("bad", group, n_values, bad_distance, bad_deviation))
    return checked


def _group_by_value_count(n_values: Ints) -> list[list[int]]:
    """Group features by their number of values, because distance grows with that number."""
    groups: list[list[int]] = []
    for feature in np.argsort(n_values, kind="stable").tolist():
        if not groups or n_values[feature] > 2 * n_values[groups[-1][0]]:
            groups.append([])
        groups[-1].append(feature)
    return groups


def _references(
    classes: Ints, n_test: int, counts: Ints, random: np.random.Generator
) -> tuple[int, float, float]:
    """The number of values, and the mean distances, of a random and a bad feature like those of a group."""
    n_values = max(2, int(np.median(counts)))
    n_owners = min(n_values, max(2, int(classes.max()) + 1))
    per_class = round(n_values / n_owners)
    owners = classes % n_owners  # with fewer values than classes, several classes share theirs
    # The distance sees only marginals, so with balanced classes a bad feature shows only if α differs.
    alphas = np.linspace(ALPHAS[0], ALPHAS[-1], n_owners)

    def distance(kind: Kind) -> float:
        test = synthetic_feature(kind, random.choice(owners, n_test), alphas, per_class, True, random)
        train = synthetic_feature(kind, owners, alphas, per_class, False, random)
        return float(feature_distances(test[None], train[None])[0])

    means = np.mean([(distance("random"), distance("bad")) for _ in range(_REFERENCE_DRAWS)], axis=0)
    return n_owners * per_class, float(means[0]), float(means[1])
