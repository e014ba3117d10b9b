"""One line through all pairs of domains, a line for each test domain, and the choice of a training domain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.seeds import stream

_RESAMPLES = 2000
#: Two points always lie on a line.
_MIN_POINTS = 3
#: Of standardised values. Less than this is rounding.
_MIN_VARIANCE = 1e-12
#: Fisher's z is infinite at 1.
_MAX_R = 0.9999
_NORMAL_95 = 1.959964


class Fit(NamedTuple):
    """A value that the points cannot decide is NaN."""

    r2: float
    r2_low: float
    r2_high: float
    #: Fisher's z of the root of r², positive if accuracy falls with distance; and its standard error.
    z: float
    z_error: float


class Choice(NamedTuple):
    """What taking the nearest training domain gives, and what a random one would, as means over targets."""

    top_1_pct: float
    points_lost: float
    random_top_1_pct: float
    random_points_lost: float


def as_arrays(pairs: Sequence[pd.DataFrame], column: str) -> Floats:
    """From each seed's table of pairs, an array of seed × test domain × training domain.

    A row leaves out its own domain, so it is one shorter than there are domains.
    """
    values = np.array([table[column].to_numpy(float) for table in pairs])
    n_domains = int(np.ceil(np.sqrt(values.shape[1])))
    return values.reshape(len(pairs), n_domains, n_domains - 1)


def in_order(pairs: pd.DataFrame) -> pd.DataFrame:
    """The order of rows that `as_arrays` needs."""
    return pairs.sort_values(["test_domain", "train_domain"], ignore_index=True)


class Resampling:
    """Draws of whole domains with replacement: those behind the interval of Table 3.3 with this seed."""

    def __init__(self, n_domains: int, seed: int) -> None:
        counts = stream(seed, "domains").multinomial(n_domains, np.full(n_domains, 1 / n_domains), _RESAMPLES)
        counts = counts[np.count_nonzero(counts, axis=1) >= _MIN_POINTS]
        counts = np.roll(counts, 1, axis=1)  # Table 3.3 meets the first domain last, as a test domain
        #: Draw × domain: how often each was drawn. The first row is the data as it is.
        self._counts = np.vstack([np.ones(n_domains), counts])
        self._is_pair = ~np.eye(n_domains, dtype=bool)
        drawn = self._counts > 0
        self._has_line = drawn & (drawn.sum(axis=1, keepdims=True) > _MIN_POINTS)

    def fits(self, distance: Floats, accuracy: Floats) -> tuple[Fit, Fit]:
        """The pooled and the per-target fit, as means over seeds. Each draw of domains serves all seeds."""
        with np.errstate(invalid="ignore", divide="ignore"):
            by_seed = [self._correlations(x, y) for x, y in zip(distance, accuracy, strict=True)]
            pooled, per_target = (np.hstack(seeds) for seeds in zip(*by_seed, strict=True))
            weights = np.tile(self._counts * self._has_line, len(distance))
            # With the fewest domains that give a line, every usable draw is the data itself.
            n_domains = len(self._is_pair)
            return (
                _summary(pooled, np.ones_like(pooled), has_interval=n_domains > _MIN_POINTS),
                _summary(per_target, weights, has_interval=n_domains > _MIN_POINTS + 1),
            )

    def _correlations(self, distance: Floats, accuracy: Floats) -> tuple[Floats, Floats]:
        """For each draw, r over all pairs, and r for each test domain."""
        x, y = _standardised(distance), _standardised(accuracy)
        terms = np.zeros((6, *self._is_pair.shape))
        terms[:, self._is_pair] = np.reshape([np.ones_like(x), x, y, x * x, y * y, x * y], (6, -1))
        # Term × draw × test domain. A pair counts as often as the product of its two domains' draws.
        sums = self._counts @ terms.transpose(0, 2, 1)
        return _pearson(np.einsum("kdt,dt->kd", sums, self._counts))[:, None], _pearson(sums)


def _standardised(values: Floats) -> Floats:
    varies = np.ptp(values) > 1e-9 * np.abs(values).max()
    return (values - values.mean()) / values.std() if varies else np.zeros_like(values)


def _pearson(sums: Floats) -> Floats:
    """From the weighted sums of 1, x, y, x², y² and xy."""
    x, y, xx, yy, xy = sums[1:] / sums[0]
    variance_x, variance_y = xx - x * x, yy - y * y
    defined = (variance_x > _MIN_VARIANCE) & (variance_y > _MIN_VARIANCE)
    return np.where(defined, (xy - x * y) / np.sqrt(variance_x * variance_y), np.nan)


def _summary(r: Floats, weights: Floats, has_interval: bool) -> Fit:
    """`r` is draw × line. Lines without an r are left out of a draw's mean, as in Table 3.4."""
    defined = np.isfinite(r)
    r, weights = np.where(defined, r, 0), weights * defined
    r2 = np.minimum(np.sum(weights * r * r, axis=1) / weights.sum(axis=1), 1)
    direction = np.where(np.sum(weights * r, axis=1) > 0, -1, 1)
    z = direction * np.arctanh(np.minimum(np.sqrt(r2), _MAX_R))

    draws = np.array([r2, z])[:, 1:][:, np.isfinite(r2[1:])]
    if not has_interval or not draws.size:
        return Fit(r2[0], np.nan, np.nan, z[0], np.nan)
    (low, z_low), (high, z_high) = np.quantile(draws, [0.025, 0.975], axis=1)
    return Fit(r2[0], low, high, z[0], (z_high - z_low) / (2 * _NORMAL_95))


def choice(distance: Floats, accuracy: Floats) -> Choice:
    """Where several training domains are equally near, each is taken equally often."""
    lost = accuracy.max(axis=-1, keepdims=True) - accuracy
    is_best = lost == 0
    nearest = distance == distance.min(axis=-1, keepdims=True)
    with np.errstate(invalid="ignore"):
        taken = nearest / nearest.sum(axis=-1, keepdims=True)
    return Choice(
        100 * np.sum(taken * is_best, axis=-1).mean(),
        np.sum(taken * lost, axis=-1).mean(),
        100 * is_best.mean(),
        lost.mean(),
    )
