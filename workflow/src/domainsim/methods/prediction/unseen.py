"""Predict the scores on a domain from pairs in which it plays no part."""

from collections.abc import Callable

import numpy as np
from scipy.special import stdtrit

from domainsim.arrays import Flags, Floats
from domainsim.stats.regression import Interval, pearson, prediction_interval

#: It takes a flag per row for those to learn from, and one for those to predict.
Predictor = Callable[[Flags, Flags], Interval]


def leave_domain_out(train: Floats, test: Floats, predict: Predictor) -> Interval:
    """`train` and `test` name each row's domains. A row that leaves nothing to learn from gets NaN."""
    result = np.full((3, len(test)), np.nan)
    for domain in np.unique(test):
        known = (train != domain) & (test != domain)
        if known.sum() >= 2:
            result[:, test == domain] = predict(known, test == domain)
    return Interval(*result)


def by_line(x: Floats, y: Floats) -> Predictor:
    """The least-squares line of `y` on `x` through the known rows."""
    return lambda known, asked: prediction_interval(x[known], y[known], x[asked])


def by_raw_estimate(guesses: Floats, y: Floats) -> Predictor:
    """An estimate that is not fitted. Its errors on the known rows give the interval."""

    def predict(known: Flags, asked: Flags) -> Interval:
        margin = stdtrit(known.sum(), 0.975) * np.sqrt(np.mean((guesses - y)[known] ** 2))
        return Interval(guesses[asked], guesses[asked] - margin, guesses[asked] + margin)

    return predict


def by_mean(y: Floats) -> Predictor:
    """The baseline: the mean of the known rows."""
    return lambda known, asked: by_raw_estimate(np.full(len(y), y[known].mean()), y)(known, asked)


def by_best_line(x: Floats, y: Floats) -> Predictor:
    """The line of whichever column fits the known rows best."""
    return lambda known, asked: by_line(x[:, best_column(x[known], y[known])], y)(known, asked)


def best_column(x: Floats, y: Floats) -> int:
    """The column with the highest r². Rounding makes the first win among those that fit equally well."""
    r2 = np.nan_to_num([pearson(column, y) ** 2 for column in x.T], nan=-1)
    return int(np.argmax(r2.round(9)))


def summary(predictions: Interval, y: Floats) -> dict[str, float]:
    """Over the rows that have a prediction. Coverage is in percent."""
    if not (made := ~np.isnan(predictions.predicted)).any():
        return dict.fromkeys(("mae", "coverage", "interval_width"), np.nan)
    predicted, low, high, y = (values[made] for values in (*predictions, y))
    return {
        "mae": float(np.abs(predicted - y).mean()),
        "coverage": 100 * float(np.mean((low <= y) & (y <= high))),
        "interval_width": float(np.mean(high - low)),
    }
