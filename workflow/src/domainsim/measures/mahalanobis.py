"""The Mahalanobis distance (eq. 2.44), with its matrix learned by ITML (Davis et al. 2007)."""

from itertools import combinations

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.measures.profile import Profile, align

_PARTS = 4
_MAX_SWEEPS = 2000
_TOLERANCE = 1e-9


def itml(points: Floats, labels: Ints) -> Floats:
    """The points, moved so that Euclidean distances between them are the learned Mahalanobis distances.

    The matrix stays as near to the identity as it can while pairs with one label come within the 5th
    percentile of the original squared distances, and other pairs pass the 95th; slack costs γ = 1. It differs
    from the identity only within the span of the points, so it is learned there.
    """
    coordinates = np.linalg.qr((points - points.mean(axis=0)).T).R.T
    pairs = [(i, j) for i, j in combinations(range(len(points)), 2) if (points[i] != points[j]).any()]
    if not pairs:
        return coordinates
    gaps = np.array([coordinates[i] - coordinates[j] for i, j in pairs])
    signs = np.array([1 if labels[i] == labels[j] else -1 for i, j in pairs])
    near, far = np.percentile(np.sum(gaps**2, axis=1), [5, 95])
    gaps = gaps / far**0.5  # the unit in which the far bound is 1
    bounds = np.where(signs > 0, near / far, 1.0)
    matrix = np.eye(gaps.shape[1])
    duals = np.zeros(len(pairs))
    for _ in range(_MAX_SWEEPS):
        before = duals.copy()
        # Each pair is a constraint. A Bregman projection moves the matrix just far enough to meet it.
        for n, (gap, sign) in enumerate(zip(gaps, signs, strict=True)):
            transformed_gap = matrix @ gap
            squared_distance = gap @ transformed_gap
            alpha = min(duals[n], sign / 2 * (1 / squared_distance - 1 / bounds[n]))
            duals[n] -= alpha
            bounds[n] /= 1 + sign * alpha * bounds[n]
            beta = sign * alpha / (1 - sign * alpha * squared_distance)
            matrix += beta * np.outer(transformed_gap, transformed_gap)
        if np.abs(duals - before).sum() <= _TOLERANCE * np.abs(duals).sum():
            break
    return coordinates @ np.linalg.cholesky(matrix)


def mahalanobis(test: Profile, train: Profile, words: float = 500) -> float:
    """The Mahalanobis distance on the most frequent words, with a matrix that ITML learns.

    Two corpora are too few points to learn from, so each is cut in four.
    """
    ids, in_test, in_train = align(test.word_counts, train.word_counts)
    shares = in_test / test.corpus.n_tokens + in_train / train.corpus.n_tokens
    top = ids[np.argsort(-shares, kind="stable")[: int(words)]]
    test_parts, train_parts = _parts(test), _parts(train)
    parts = [*test_parts, *train_parts]
    points = np.array([np.bincount(part, minlength=top.max() + 1)[top] / len(part) for part in parts])
    sides = np.repeat([0, 1], [len(test_parts), len(train_parts)])
    sizes = np.array([len(part) for part in parts])

    moved = itml(points, sides)
    test_mean, train_mean = (
        np.average(moved[sides == side], axis=0, weights=sizes[sides == side]) for side in (0, 1)
    )
    return float(np.linalg.norm(test_mean - train_mean))


def _parts(profile: Profile) -> list[Ints]:
    """The corpus's words, cut into runs of equal length."""
    return np.array_split(profile.corpus.words, min(_PARTS, profile.corpus.n_tokens))
