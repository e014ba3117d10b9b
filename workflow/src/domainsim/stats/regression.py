"""A straight line through distance and accuracy, and how well it predicts (3.4.2, A.3)."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from domainsim.arrays import Flags, Floats


class Interval(NamedTuple):
    predicted: Floats
    low: Floats
    high: Floats


#: A function that takes a flag per row for those to learn from, and one for those to predict.
Predictor = Callable[[Flags, Flags], Interval]


class Linearity(NamedTuple):
    """The columns of Table 3.3. A value that the points cannot decide is NaN."""

    interval_size: float
    ratio: float
    r: float
    r2: float


def varies(values: Floats) -> bool:
    """Whether the values differ by more than rounding."""
    return bool(np.ptp(values) > 1e-9 * np.abs(values).max())


def pearson(x: Floats, y: Floats) -> float:
    """Pearson's r; NaN if either side is constant, or if there are only two points, which always fit."""
    if len(x) < 3 or not varies(x) or not varies(y):
        return np.nan
    return float(np.corrcoef(x, y)[0, 1])


def prediction_interval(x: Floats, y: Floats, new: Floats) -> Interval:
    """Eq. A.2 to A.7: the least-squares prediction at `new`, and where 95% of observations should fall."""
    n = len(x)
    if n < 3 or not varies(x):
        return Interval(*np.full((3, len(new)), np.nan))
    centred = x - x.mean()
    sum_of_squares = np.sum(centred**2)
    slope = np.sum(centred * y) / sum_of_squares
    mse = np.sum((y - y.mean() - slope * centred) ** 2) / (n - 2)
    predicted = y.mean() + slope * (new - x.mean())
    margin = stdtrit(n - 2, 0.975) * np.sqrt(mse * (1 + 1 / n + (new - x.mean()) ** 2 / sum_of_squares))
    return Interval(predicted, predicted - margin, predicted + margin)


def by_line(x: Floats, y: Floats) -> Predictor:
    """Predict from the least-squares line of `y` on `x` through the known rows."""
    return lambda known, asked: prediction_interval(x[known], y[known], x[asked])


def leave_domain_out(train: NDArray[Any], test: NDArray[Any], predict: Predictor) -> Interval:
    """Predict the rows of each test domain from the rows in which that domain plays no part.

    `train` and `test` name each row's domains. A row that leaves nothing to learn from gets NaN.
    """
    result = np.full((3, len(test)), np.nan)
    for domain in np.unique(test):
        asked = test == domain
        known = (train != domain) & ~asked
        if np.count_nonzero(known) >= 2:
            result[:, asked] = predict(known, asked)
    return Interval(*result)


def leave_one_out(x: Floats, y: Floats) -> Interval:
    """Return each point's prediction interval, from the line through the other points.

    All follow from the one line through all points, by each point's residual and leverage. Only a point with
    nearly all the leverage, for which that would lose digits, gets a line of its own.
    """
    n = len(x)
    if n < 4 or not varies(x):
        return Interval(*np.full((3, n), np.nan))
    centred = x - x.mean()
    residuals = y - y.mean() - centred * np.sum(centred * y) / np.sum(centred**2)
    rest = np.maximum(1 - 1 / n - centred**2 / np.sum(centred**2), 0.01)  # 1 less the leverage
    mse = np.maximum(np.sum(residuals**2) - residuals**2 / rest, 0) / (n - 3)
    predicted, margin = y - residuals / rest, stdtrit(n - 3, 0.975) * np.sqrt(mse / rest)
    result = np.array([predicted, predicted - margin, predicted + margin])
    for point in np.flatnonzero(rest <= 0.01):
        result[:, [point]] = prediction_interval(np.delete(x, point), np.delete(y, point), x[[point]])
    return Interval(*result)


def linearity(x: Floats, y: Floats) -> Linearity:
    """The mean width of the leave-one-out intervals, that width over the range of y, r and r²."""
    _, low, high = leave_one_out(x, y)
    size = float(np.mean(high - low))
    r = pearson(x, y)
    return Linearity(size, size / float(np.ptp(y)) if varies(y) else np.nan, r, r**2)
