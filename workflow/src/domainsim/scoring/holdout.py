"""Ways to predict scores that were held out, for `leave_domain_out`, and how far off they were."""

import numpy as np
from scipy.special import stdtrit

from domainsim.arrays import Flags, Floats
from domainsim.stats.regression import Interval, Predictor, by_line, pearson


def by_raw_estimate(guesses: Floats, y: Floats) -> Predictor:
    """Take the guesses as they are. Their errors on the known rows give the interval."""

    def predict(known: Flags, asked: Flags) -> Interval:
        margin = stdtrit(known.sum(), 0.975) * np.sqrt(np.mean((guesses - y)[known] ** 2))
        return Interval(guesses[asked], guesses[asked] - margin, guesses[asked] + margin)

    return predict


def by_mean(y: Floats) -> Predictor:
    """Predict the mean of the known rows, which is the baseline."""
    return lambda known, asked: by_raw_estimate(np.full(len(y), y[known].mean()), y)(known, asked)


def by_best_line(x: Floats, y: Floats) -> Predictor:
    """Predict from the line of whichever column fits the known rows best."""
    return lambda known, asked: by_line(x[:, best_column(x[known], y[known])], y)(known, asked)


def best_column(x: Floats, y: Floats) -> int:
    """Return the column with the highest r². Rounding makes the first win among equally good ones."""
    r2 = np.nan_to_num([pearson(column, y) ** 2 for column in x.T], nan=-1)
    return int(np.argmax(r2.round(9)))


def summary(predictions: Interval, y: Floats) -> dict[str, float]:
    """Return the mean error, the coverage in percent and the mean width, over the predicted rows."""
    if not (made := ~np.isnan(predictions.predicted)).any():
        return dict.fromkeys(("mae", "coverage", "interval_width"), np.nan)
    predicted, low, high, y = (values[made] for values in (*predictions, y))
    return {
        "mae": float(np.abs(predicted - y).mean()),
        "coverage": 100 * float(np.mean((low <= y) & (y <= high))),
        "interval_width": float(np.mean(high - low)),
    }
