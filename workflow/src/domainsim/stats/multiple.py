"""Least squares on several regressors, and three ways to choose them (3.4.3)."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.runtime.compiled import kernel

#: The most subsets of one size that are all tried. Seven of 39 measures are 15 million.
MAX_EXHAUSTIVE = 50_000_000
#: A regressor is redundant once the others leave less than this share of its variance.
_REDUNDANT = 1e-10
_AVERAGED_WEIGHT, _MAX_AVERAGED = 0.95, 5000


class Linear(NamedTuple):
    """A weight for every column; those that the model leaves out have 0."""

    intercept: float
    weights: Floats

    def predict(self, x: Floats) -> Floats:
        return self.intercept + x @ self.weights


def fit_linear(x: Floats, y: Floats, columns: Sequence[int]) -> Linear:
    chosen = x[:, columns]
    mean, scale = chosen.mean(axis=0), np.maximum(chosen.std(axis=0), 1e-300)
    weights = np.zeros(x.shape[1])
    weights[list(columns)] = np.linalg.lstsq((chosen - mean) / scale, y - y.mean())[0] / scale
    return Linear(float(y.mean() - x.mean(axis=0) @ weights), weights)


def r_squared(y: Floats, predicted: Floats) -> float:
    return float(1 - np.sum((y - predicted) ** 2) / np.sum((y - y.mean()) ** 2))


def adjusted(r2: float, n_points: int, n_regressors: int) -> float:
    """Eq. A.16; NaN when no degree of freedom is left."""
    spare = n_points - 1 - n_regressors
    return 1 - (n_points - 1) / spare * (1 - r2) if spare > 0 else np.nan


def by_t_ratio(x: Floats, y: Floats, columns: Sequence[int]) -> list[int]:
    """By falling |t|, which is the order of the loss in fit when one column is left out."""

    def fit_without(column: int) -> float:
        return r_squared(y, fit_linear(x, y, [other for other in columns if other != column]).predict(x))

    return sorted(columns, key=fit_without)


def is_exhaustive(n_columns: int, size: int) -> bool:
    return comb(n_columns, size) <= MAX_EXHAUSTIVE


def best_subsets(x: Floats, y: Floats, size: int, keep: int = 1) -> tuple[Ints, Floats]:
    """The best sets of columns of one size, best first, and the share of variance that each leaves.

    Where there are too many to try, the best smaller set is extended by one column.
    """
    correlations = np.ascontiguousarray(np.corrcoef(np.column_stack([x, y]), rowvar=False))
    if is_exhaustive(x.shape[1], size):
        subsets, left = _search(correlations, size, keep)
    else:
        base = best_subsets(x, y, size - 1)[0][0].tolist()
        subsets = np.array([[*base, column] for column in range(x.shape[1]) if column not in base])
        left = np.array(
            [1 - r_squared(y, fit_linear(x, y, subset).predict(x)) for subset in subsets.tolist()]
        )
    order = np.argsort(left, kind="stable")[: min(keep, np.isfinite(left).sum())]
    return subsets[order], left[order]


def averaged_model(x: Floats, y: Floats, size: int) -> Linear:
    """The mean of the best models of one size by their Akaike weights, up to 95% of the total weight."""
    subsets, left = best_subsets(x, y, size, _MAX_AVERAGED)
    left = np.maximum(left, _REDUNDANT)
    shares = (left / left[0]) ** (-len(y) / 2)
    shares = shares[: np.searchsorted(np.cumsum(shares), _AVERAGED_WEIGHT * shares.sum()) + 1]
    models = [fit_linear(x, y, subset) for subset in subsets[: len(shares)].tolist()]
    intercepts, weights = (np.average(values, axis=0, weights=shares) for values in zip(*models, strict=True))
    return Linear(float(intercepts), weights)


def stepwise_model(x: Floats, y: Floats, n_folds: int, random: np.random.Generator) -> Linear:
    """Add the column that fits best, one at a time, and stop at the step with the best cross-validated r²."""
    folds = random.permutation(len(y)) % n_folds

    def held_out_r2(columns: list[int]) -> float:
        predicted = np.empty(len(y))
        for test in (folds == fold for fold in np.unique(folds)):
            predicted[test] = fit_linear(x[~test], y[~test], columns).predict(x[test])
        return r_squared(y, predicted)

    path: list[int] = []
    for _ in range(min(x.shape[1], len(y) // 2)):
        rest = [column for column in range(x.shape[1]) if column not in path]
        path.append(max(rest, key=lambda column: r_squared(y, fit_linear(x, y, [*path, column]).predict(x))))
    return fit_linear(x, y, max((path[:size] for size in range(1, len(path) + 1)), key=held_out_r2))


@kernel
def _search(correlations: Floats, size: int, keep: int) -> tuple[Ints, Floats]:
    """Walk all subsets depth first. Each level holds the covariances left by the columns chosen above it."""
    y = len(correlations) - 1
    left = np.empty((size, y + 1, y + 1))
    for i in range(y + 1):
        for j in range(y + 1):
            left[0, i, j] = correlations[i, j]
    subsets, scores, worst = np.zeros((keep, size), np.int64), np.full(keep, np.inf), 0
    chosen, depth = np.full(size, -1), 0
    while depth >= 0:
        chosen[depth] += 1
        new = chosen[depth]
        if new > y - size + depth:
            depth -= 1
        elif not left[depth, new, new] > _REDUNDANT:
            continue
        elif depth == size - 1:
            score = left[depth, y, y] - left[depth, new, y] ** 2 / left[depth, new, new]
            if score < scores[worst]:
                scores[worst] = score
                for place in range(size):
                    subsets[worst, place] = chosen[place]
                worst = int(np.argmax(scores))
        else:
            for i in range(new + 1, y + 1):
                slope = left[depth, new, i] / left[depth, new, new]
                for j in range(i, y + 1):
                    left[depth + 1, i, j] = left[depth, i, j] - slope * left[depth, new, j]
            depth += 1
            chosen[depth] = new
    return subsets, scores
