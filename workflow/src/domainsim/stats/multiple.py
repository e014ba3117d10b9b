"""Least squares on several regressors, and three ways to choose them (3.4.3)."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.kernels.compiled import kernel
from domainsim.kernels.heaps import sink_top

#: The most subsets of one size that are all tried. Seven of 39 measures are 15 million.
MAX_EXHAUSTIVE = 50_000_000
#: A regressor is redundant once the others leave less than this share of its variance.
_REDUNDANT = 1e-10
#: If they leave more than this, rounding has no say in what it adds.
_CLEARLY_NEW = 1e-14
#: Model averaging takes the best models up to this share of the Akaike weight, and at most so many.
_AVERAGED_WEIGHT = 0.95
_MAX_AVERAGED = 5000


class Linear(NamedTuple):
    """A linear model with a weight for every column. A column that it leaves out has the weight 0."""

    intercept: float
    weights: Floats

    def predict(self, x: Floats) -> Floats:
        return self.intercept + x @ self.weights


def fit_linear(x: Floats, y: Floats, columns: Sequence[int]) -> Linear:
    """Least squares on these columns. They are standardised first, as their scales differ widely."""
    standard, scale = _standardised(x[:, columns])
    weights = np.zeros(x.shape[1])
    weights[list(columns)] = np.linalg.lstsq(standard, y - y.mean())[0] / scale
    return Linear(float(y.mean() - x.mean(axis=0) @ weights), weights)


def r_squared(y: Floats, predicted: Floats) -> float:
    return float(1 - np.sum((y - predicted) ** 2) / np.sum((y - y.mean()) ** 2))


def adjusted(r2: float, n_points: int, n_regressors: int) -> float:
    """Adjusted r², eq. A.16; NaN when no degree of freedom is left."""
    degrees_of_freedom = n_points - 1 - n_regressors
    return 1 - (n_points - 1) / degrees_of_freedom * (1 - r2) if degrees_of_freedom > 0 else np.nan


def by_t_ratio(x: Floats, y: Floats, columns: Sequence[int]) -> list[int]:
    """Order the columns by falling |t|, which is the order of the loss in fit without each."""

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
        subsets, unexplained = _search_subsets(correlations, size, keep)
    else:
        base = best_subsets(x, y, size - 1)[0][0].tolist()
        subsets = np.array([[*base, column] for column in range(x.shape[1]) if column not in base])
        unexplained = np.array(
            [1 - r_squared(y, fit_linear(x, y, subset).predict(x)) for subset in subsets.tolist()]
        )
    order = np.argsort(unexplained, kind="stable")[: min(keep, np.isfinite(unexplained).sum())]
    return subsets[order], unexplained[order]


def averaged_model(x: Floats, y: Floats, size: int) -> Linear:
    """The mean of the best models of one size by their Akaike weights, up to 95% of the total weight."""
    subsets, unexplained = best_subsets(x, y, size, _MAX_AVERAGED)
    unexplained = np.maximum(unexplained, _REDUNDANT)
    shares = (unexplained / unexplained[0]) ** (-len(y) / 2)  # exp(−ΔAIC / 2), since the models have one size
    n_models = np.searchsorted(np.cumsum(shares), _AVERAGED_WEIGHT * shares.sum()) + 1
    shares = shares[:n_models]
    weights = np.average(_weights_of_each(x, y, subsets[: len(shares)]), axis=0, weights=shares)
    return Linear(float(y.mean() - x.mean(axis=0) @ weights), weights)


def _weights_of_each(x: Floats, y: Floats, subsets: Ints) -> Floats:
    """Fit least squares to many subsets of columns at once. None may have a redundant column."""
    standard, scale = _standardised(x)
    q, r = np.linalg.qr(standard.T[subsets].swapaxes(1, 2))
    solved = np.linalg.solve(r, ((y - y.mean()) @ q)[..., None])[..., 0]
    weights = np.zeros((len(subsets), x.shape[1]))
    np.put_along_axis(weights, subsets, solved / scale[subsets], axis=1)
    return weights


def _standardised(x: Floats) -> tuple[Floats, Floats]:
    """The columns with mean 0 and variance 1, and what each was divided by."""
    scale = np.maximum(x.std(axis=0), 1e-300)
    return (x - x.mean(axis=0)) / scale, scale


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
        path.append(_best_addition(x, y, path))
    steps = [path[:size] for size in range(1, len(path) + 1)]
    return fit_linear(x, y, max(steps, key=held_out_r2))


def _best_addition(x: Floats, y: Floats, chosen: list[int]) -> int:
    """The column that raises r² most. Regressing out the chosen columns shows the gain of all at once."""
    rest = np.setdiff1d(np.arange(x.shape[1]), chosen)
    standard, _ = _standardised(np.column_stack([x, y]))
    basis, _ = np.linalg.qr(standard[:, chosen])
    left = standard - basis @ (basis.T @ standard)
    squares = np.sum(left[:, rest] ** 2, axis=0)
    gains = (left[:, -1] @ left[:, rest]) ** 2 / np.maximum(squares, 1e-300) / len(y)
    # Where rounding might decide, as for a column that is all but redundant, each is fitted in full.
    is_clear = squares > _CLEARLY_NEW * len(y)
    close = rest[~is_clear | (gains >= gains[is_clear].max(initial=0) - 1e-7)].tolist()
    return max(close, key=lambda column: r_squared(y, fit_linear(x, y, [*chosen, column]).predict(x)))


@kernel
def _search_subsets(correlations: Floats, size: int, keep: int) -> tuple[Ints, Floats]:
    """The `keep` best subsets, in no order, and the share of variance that each leaves unexplained.

    The last row and column of `correlations` are the target's. The subsets are walked depth first, and
    `partial[depth]` holds the covariances that remain once the columns chosen above that depth are regressed
    out. Choosing a column is one step of Gaussian elimination, so no subset is fitted from scratch.
    """
    target = len(correlations) - 1
    partial = np.empty((size, target + 1, target + 1))
    for i in range(target + 1):
        for j in range(target + 1):
            partial[0, i, j] = correlations[i, j]
    subsets = np.zeros((keep, size), np.int64)
    scores = np.full(keep, np.inf)
    by_score = np.arange(keep)  # a heap of the kept subsets, with the worst on top
    chosen = np.full(size, -1)
    depth = 0
    while depth >= 0:
        chosen[depth] += 1
        new = chosen[depth]
        if new > target - size + depth:  # too few columns remain to fill the subset
            depth -= 1
        elif not partial[depth, new, new] > _REDUNDANT:
            continue
        elif depth == size - 1:
            explained = partial[depth, new, target] ** 2 / partial[depth, new, new]
            score = partial[depth, target, target] - explained
            worst = by_score[0]
            if score < scores[worst]:
                scores[worst] = score
                for place in range(size):
                    subsets[worst, place] = chosen[place]
                sink_top(by_score, scores)
        else:
            for i in range(new + 1, target + 1):
                slope = partial[depth, new, i] / partial[depth, new, new]
                for j in range(i, target + 1):
                    partial[depth + 1, i, j] = partial[depth, i, j] - slope * partial[depth, new, j]
            depth += 1
            chosen[depth] = new
    return subsets, scores
