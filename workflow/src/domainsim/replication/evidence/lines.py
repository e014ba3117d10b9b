"""How closely points follow a line. NaN marks a missing point, and leading axes hold separate fits."""

import numpy as np

from domainsim.arrays import Floats

Axes = int | tuple[int, ...]
#: The axes of `Sample.pairs` for one line through all pairs, and for a line for each test domain.
POOLED, PER_TARGET = (-2, -1), -1
#: The r² that section 3.4.4 accepts as a straight line, and that which section 3.5.2 calls low.
LINEAR, LOW = 0.80, 0.40


def moments(x: Floats, y: Floats, axis: Axes) -> tuple[Floats, Floats, Floats]:
    """Return the centred sums of x·y, x² and y². Differences that are only rounding count as none."""
    present = ~np.isnan(x + y)
    count = np.maximum(present.sum(axis, keepdims=True), 1)

    def centred(values: Floats) -> Floats:
        values = np.where(present, values, 0)
        left: Floats = (values - values.sum(axis, keepdims=True) / count) * present
        return np.where(np.abs(left) > 1e-9 * np.abs(values), left, 0)

    x, y = centred(x), centred(y)
    return (x * y).sum(axis), (x * x).sum(axis), (y * y).sum(axis)


def correlation(x: Floats, y: Floats, axis: Axes = POOLED) -> Floats:
    """Return Pearson's r: 0 if either side is constant, and NaN for under three points, which always fit."""
    xy, xx, yy = moments(x, y, axis)
    return np.where((~np.isnan(x + y)).sum(axis) > 2, xy / np.sqrt(np.maximum(xx * yy, 1e-300)), np.nan)


def signed_r2(distance: Floats, score: Floats, axis: Axes = POOLED) -> Floats:
    """Return r², with a minus sign if the score rises with the distance. Noise then averages 0."""
    r = correlation(distance, score, axis)
    return -r * np.abs(r)


def lead(ahead: Floats, behind: Floats) -> float:
    """Return the worst signed r² of one group less the best of another, whose lines may run either way."""
    return float(np.min(ahead) - np.max(np.abs(behind)))
