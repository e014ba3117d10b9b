"""One-against-rest linear SVMs over hashed features, stored for fast scoring."""

import warnings
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from domainsim.arrays import Floats, Ints, offsets_of
from domainsim.learners.svm.features import NO_KEY
from domainsim.runtime.compiled import kernel, step

#: A feature must occur this often, as in SVMTool's sample settings.
MIN_COUNT = 2


class Weights(NamedTuple):
    """An open-addressed hash table with rows (key, start, end), which give a stretch of tags and weights."""

    slots: Ints
    tags: Ints
    weights: Floats


def train_weights(keys: Ints, tags: Ints, examples: Mapping[int, Ints], c: float) -> Weights:
    """`keys` has a row per example. `examples` has, for each tag, the rows that its model learns from."""
    distinct, columns, counts = np.unique(keys.ravel(), return_inverse=True, return_counts=True)
    frequent = (distinct != NO_KEY) & (counts >= min(MIN_COUNT, len(keys)))
    present = frequent[columns].reshape(keys.shape)
    indices = (np.cumsum(frequent, dtype=np.int32) - 1)[columns[present.ravel()]]
    parts = np.ones(len(indices)), indices, offsets_of(present.sum(axis=1)).astype(np.int32)
    features = sparse.csr_array(parts, shape=(len(keys), frequent.sum()))

    rows = [sparse.csr_array((1, features.shape[1]))] * (max(examples, default=0) + 1)
    for tag, chosen in examples.items():
        subset = features if len(chosen) == len(keys) else features[chosen]
        rows[tag] = sparse.csr_array(_separate(subset, tags[chosen] == tag, c))
    by_feature = sparse.vstack(rows, format="csr").tocsc()
    slots = _hash_table(distinct[frequent], by_feature.indptr.astype(np.int64))
    return Weights(slots, by_feature.indices.astype(np.int32), by_feature.data)


def _separate(features: sparse.csr_array, positive: Ints, c: float) -> Floats:
    if positive.all():  # nothing to tell apart, so whatever occurs speaks for the tag
        return features.mean(axis=0)[None]
    svm = LinearSVC(C=c, loss="hinge", dual=True, tol=0.1, fit_intercept=False, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return svm.fit(features, positive).coef_


@kernel
def _hash_table(keys: Ints, starts: Ints) -> Ints:
    size = 4
    while size < 2 * len(keys):
        size *= 2
    slots = np.zeros((size, 3), np.int64)
    for number, key in enumerate(keys):
        if starts[number] < starts[number + 1]:
            slot = _find(slots, key)
            slots[slot, 0], slots[slot, 1], slots[slot, 2] = key, starts[number], starts[number + 1]
    return slots


@step
def _find(slots: Ints, key: int) -> int:
    """The key's slot, or the free one where it would go."""
    slot = (key >> 1) & (len(slots) - 1)
    while slots[slot, 0] != key and slots[slot, 0] != NO_KEY:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@step
def add_scores(model: Weights, key: int, scores: Floats) -> None:
    slot = _find(model.slots, key)
    for entry in range(model.slots[slot, 1], model.slots[slot, 2]):
        scores[model.tags[entry]] += model.weights[entry]
