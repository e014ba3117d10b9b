"""One fit for all corpora: a random-effects mean of their Fisher's z, and their spread around it."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from domainsim.arrays import Floats

#: So that a perfect fit, whose every resample is perfect too, has a finite weight.
_MIN_ERROR = 1e-3


class RandomEffects(NamedTuple):
    mean: float
    #: Half the width of the mean's 95% interval, and of that for a new corpus.
    margin: float
    new_margin: float
    #: The standard deviation of the corpora's true values.
    tau: float
    #: The share of the variance between the corpora's estimates that is more than their errors explain.
    i2: float


class Estimate(NamedTuple):
    corpora: int
    r2: float = np.nan
    r2_low: float = np.nan
    r2_high: float = np.nan
    new_corpus_low: float = np.nan
    new_corpus_high: float = np.nan
    tau: float = np.nan
    i2_pct: float = np.nan


def random_effects(values: Floats, errors: Floats) -> RandomEffects:
    """DerSimonian and Laird's estimate from two or more values.

    The mean's variance is Hartung and Knapp's where that is larger than the usual one. The interval for a new
    value takes three.
    """
    count = len(values)
    precision = 1 / errors**2
    q = np.sum(precision * (values - np.average(values, weights=precision)) ** 2)
    excess = max(q - (count - 1), 0)
    tau2 = excess / (precision.sum() - np.sum(precision**2) / precision.sum())

    weights = 1 / (errors**2 + tau2)
    mean = float(np.average(values, weights=weights))
    variance = max(np.sum(weights * (values - mean) ** 2) / (count - 1), 1) / weights.sum()
    return RandomEffects(
        mean=mean,
        margin=stdtrit(count - 1, 0.975) * np.sqrt(variance),
        new_margin=stdtrit(count - 2, 0.975) * np.sqrt(variance + tau2) if count > 2 else np.nan,
        tau=np.sqrt(tau2),
        i2=excess / q if excess else 0,
    )


def _as_r2(z: float) -> float:
    """A line on which accuracy rises with distance counts as no fit."""
    return float(np.tanh(np.maximum(z, 0)) ** 2)


def estimate(fits: pd.DataFrame) -> Estimate:
    """From a `Fit` for each corpus. One with too few domains for an interval is left out."""
    fits = fits.dropna(subset=["z", "z_error"])
    if fits.empty:
        return Estimate(0)
    if len(fits) == 1:
        only = fits.iloc[0]
        return Estimate(1, *only[["r2", "r2_low", "r2_high"]] * (only["z"] > 0))
    found = random_effects(fits["z"].to_numpy(float), np.maximum(fits["z_error"].to_numpy(float), _MIN_ERROR))
    return Estimate(
        corpora=len(fits),
        r2=_as_r2(found.mean),
        r2_low=_as_r2(found.mean - found.margin),
        r2_high=_as_r2(found.mean + found.margin),
        new_corpus_low=_as_r2(found.mean - found.new_margin),
        new_corpus_high=_as_r2(found.mean + found.new_margin),
        tau=found.tau,
        i2_pct=100 * found.i2,
    )
