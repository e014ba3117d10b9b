"""One SVM per tag, each against the rest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domainsim.arrays import Floats, Ints, ranges
from domainsim.learners.svm.features import N_CONTEXTS, NO_KEY, Profiles
from domainsim.learners.svm.index import build_index, values_of
from domainsim.learners.svm.solver import Examples, separate

#: A feature must occur this often, as in SVMTool's sample settings.
MIN_COUNT = 2

Scores = NDArray[np.float32]


class Problem(NamedTuple):
    """The numbers of the examples that have a tag, and of those that could have it but do not."""

    positive: Ints
    negative: Ints


class Weights(NamedTuple):
    #: Per feature, its key. They are sorted by falling count, after `NO_KEY`.
    keys: Ints
    #: Per weight that is not zero: its feature, its problem, and its value.
    features: Ints
    problems: Ints
    values: Floats
    #: Indexed by distance from the token, profile and problem: the sum over the profile's features.
    profile_scores: Scores


def train_weights(keys: Ints, problems: Sequence[Problem], profiles: Profiles, cost: float) -> Weights:
    """Train an SVM for each problem. `keys` has a row of feature keys per example."""
    feature_keys = _frequent_keys(keys)
    index = build_index(feature_keys[1:], np.arange(1, len(feature_keys)))
    examples = Examples.from_rows(values_of(index, keys), len(feature_keys))
    profile_features = values_of(index, profiles.keys).astype(np.int64)

    features, values = [], []
    profile_scores = np.empty((*profile_features.shape[:2], len(problems)), np.float32)
    for number, (positive, negative) in enumerate(problems):
        # With no negative example there is nothing to tell apart, so all that occurs speaks for the tag.
        weights = separate(examples, positive, negative, cost) if len(negative) else _mean(examples, positive)
        features.append(np.flatnonzero(weights != 0))
        values.append(weights[features[-1]])
        profile_scores[:, :, number] = weights[profile_features].sum(axis=2)
    numbers = np.repeat(np.arange(len(problems)), [len(some) for some in features])
    return Weights(feature_keys, np.concatenate(features), numbers, np.concatenate(values), profile_scores)


def _frequent_keys(keys: Ints) -> Ints:
    """Return `NO_KEY`, followed by the keys that occur often enough, by falling count."""
    frequent_keys, frequent_counts = [], []
    # A context feature stands in one column only, and many small sorts are quicker than a large one.
    for columns in np.split(keys, np.arange(1, N_CONTEXTS + 1), axis=1):
        distinct, counts = np.unique(columns[columns != NO_KEY], return_counts=True)
        is_frequent = counts >= min(MIN_COUNT, len(keys))
        frequent_keys.append(distinct[is_frequent])
        frequent_counts.append(counts[is_frequent])
    order = np.argsort(-np.concatenate(frequent_counts), kind="stable")
    return np.append(NO_KEY, np.concatenate(frequent_keys)[order])


def _mean(examples: Examples, chosen: Ints) -> Floats:
    starts = examples.offsets[chosen]
    features = examples.features[ranges(starts, examples.offsets[chosen + 1] - starts)]
    return np.bincount(features, minlength=examples.n_features) / max(len(chosen), 1)
