"""One line through all pairs of domains, a line for each test domain, and the choice of a training domain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.replication.evidence.intervals import MEAN_R2, R2, Estimate, Scale, jackknife, pool
from domainsim.replication.evidence.lines import PER_TARGET, POOLED, Axes, signed_r2

#: Each kind of fit, with the axes of its lines and the scale of its interval.
FITS: dict[str, tuple[Axes, Scale]] = {"pooled": (POOLED, R2), "per-target": (PER_TARGET, MEAN_R2)}


class Fit(NamedTuple):
    """A value that the points cannot decide is NaN."""

    r2: float
    r2_low: float
    r2_high: float
    accuracy_falls: int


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


def estimate(distance: Floats, accuracy: Floats, kind: str) -> Estimate:
    """Return the signed r² as the mean over seeds, with the same jackknife over domains as a claim has."""
    axes, scale = FITS[kind]
    n_domains = distance.shape[1]
    square = np.full((2, len(distance), n_domains, n_domains), np.nan)
    square[..., ~np.eye(n_domains, dtype=bool)] = np.reshape([distance, accuracy], (2, len(distance), -1))
    others = np.array([np.delete(np.arange(n_domains), domain) for domain in range(n_domains)])
    x, y = square[..., others[:, :, None], others[:, None, :]].swapaxes(1, 2)  # left out × seed × pairs
    without_each = signed_r2(x, y, axes).reshape(n_domains, -1).mean(axis=1)
    return jackknife(scale.to(signed_r2(square[0], square[1], axes).mean()), scale.to(without_each))


def as_fit(found: Estimate, scale: Scale) -> Fit:
    """Give the r² of the direction that was found. What its interval has of the other counts as 0."""
    sign = -1 if found.centre < 0 else 1
    low, high = np.maximum(np.sort(sign * scale.back(found.interval())), 0)
    return Fit(sign * scale.back(found.centre), low, high, int(found.centre > 0))


def both_fits(distance: Floats, accuracy: Floats) -> list[Fit]:
    return [as_fit(estimate(distance, accuracy, kind), scale) for kind, (_, scale) in FITS.items()]


def across_corpora(estimates: Sequence[Estimate], scale: Scale) -> dict[str, float]:
    """Return the mean fit and the range for a new corpus. A line that rises counts as no fit."""
    usable = [one for one in estimates if np.isfinite(one.centre)]
    values = np.full(5, np.nan)
    if len(usable) > 1:
        mean, new = pool(usable)
        values = np.maximum(scale.back(np.array([mean.centre, *mean.interval(), *new.interval()])), 0)
    columns = ["r2", "r2_low", "r2_high", "new_corpus_low", "new_corpus_high"]
    return {"corpora": len(usable), **dict(zip(columns, values, strict=True))}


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
