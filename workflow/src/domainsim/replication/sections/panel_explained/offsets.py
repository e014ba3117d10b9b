"""How much of the pooled line's misfit is one offset for each test domain, and what predicts that offset."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.stats.regression import pearson, varies

TOGETHER = "all label-free traits together"
#: Added to the diagonal of the traits' correlations when they predict together, as domains are few.
_RIDGE = 0.5


class Misfit(NamedTuple):
    offset_share_pct: float
    #: What that share would be if the residuals were independent noise.
    chance_share_pct: float
    #: In points of accuracy.
    offset_sd: float
    r2: float
    #: Of parallel lines, one for each test domain.
    r2_with_offsets: float


def _residuals(x: Floats, y: Floats) -> Floats:
    """Around the least-squares line through the origin, of values that have been centred."""
    spread = np.sum(x * x)
    return y - x * (np.sum(x * y) / spread if spread else 0)


def _pooled_residuals(distance: Floats, accuracy: Floats) -> Floats:
    return _residuals(distance - distance.mean(), accuracy - accuracy.mean())


def offsets(distance: Floats, accuracy: Floats) -> Floats:
    """Each test domain's mean residual. The arrays are seed × test domain × training domain."""
    return np.mean(list(map(_pooled_residuals, distance, accuracy)), axis=(0, 2))


def misfit(distance: Floats, accuracy: Floats) -> Misfit:
    """The mean over seeds."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return Misfit(*np.mean(list(map(_misfit_of_seed, distance, accuracy)), axis=0))


def _misfit_of_seed(distance: Floats, accuracy: Floats) -> Misfit:
    residuals = _pooled_residuals(distance, accuracy)
    by_target = residuals.mean(axis=1)
    within = _residuals(*(values - values.mean(axis=1, keepdims=True) for values in (distance, accuracy)))
    return Misfit(
        offset_share_pct=100 * by_target.var() / residuals.var(),
        chance_share_pct=100 * (len(by_target) - 1) / (residuals.size - 1),
        offset_sd=by_target.std(),
        r2=1 - residuals.var() / accuracy.var(),
        r2_with_offsets=1 - within.var() / accuracy.var(),
    )


def _standardised(values: pd.Series) -> pd.Series:
    """A trait that is the same in all of a corpus's domains says nothing about them."""
    return (values - values.mean()) / values.std(ddof=0) if varies(values.to_numpy()) else 0 * values


def _held_out_r2(corpora: list[pd.DataFrame], traits: list[str], ridge: float) -> list[float]:
    """For each corpus, the share of its offsets' variance that a line from the other corpora predicts.

    The values are standardised within each corpus, and every corpus has the same weight.
    """
    if len(corpora) < 2:
        return [np.nan] * len(corpora)
    data = [(corpus[traits].to_numpy(), corpus["offset"].to_numpy()) for corpus in corpora]
    scores = []
    for left_out, (x_new, y_new) in enumerate(data):
        others = data[:left_out] + data[left_out + 1 :]
        among_traits = np.mean([x.T @ x / len(x) for x, _ in others], axis=0)
        with_offset = np.mean([x.T @ y / len(x) for x, y in others], axis=0)
        slopes = np.linalg.pinv(among_traits + ridge * np.eye(len(traits))) @ with_offset
        scores.append(float(1 - np.mean((y_new - x_new @ slopes) ** 2)))
    return scores


def predictors(domains: pd.DataFrame) -> pd.DataFrame:
    """A row for each trait and corpus, from a row for each corpus, test domain and trait."""
    columns = ["trait", "needs_labels", "corpus", "r", "held_out_r2"]
    corpora = {}
    for corpus, rows in domains.groupby("corpus", sort=False):
        wide = rows.pivot(index="test_domain", columns="trait", values="value")
        wide["offset"] = rows.groupby("test_domain")["offset"].first()
        if varies(wide["offset"].to_numpy()):
            corpora[corpus] = wide.apply(_standardised)

    needs_labels = dict(zip(domains["trait"], domains["needs_labels"], strict=True))
    label_free = [trait for trait, needs in needs_labels.items() if not needs]
    found = []
    for trait in [*label_free, TOGETHER, *(trait for trait in needs_labels if trait not in label_free)]:
        alone = trait != TOGETHER
        scores = _held_out_r2(
            list(corpora.values()), [trait] if alone else label_free, 0 if alone else _RIDGE
        )
        for (corpus, wide), score in zip(corpora.items(), scores, strict=True):
            r = pearson(wide[trait].to_numpy(), wide["offset"].to_numpy()) if alone else np.nan
            found.append((trait, needs_labels.get(trait, 0), corpus, r, score))
    return pd.DataFrame(found, columns=columns)
