"""The ratio law: error(s → t) / error(t → t) ≈ KL(t ‖ s) / KL(t ‖ t).

Here s → t trains on a fold of domain s and tests on domain t, and t → t trains on another fold of t.
Matrices are test domain × training domain.
"""

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.replication.evidence.lines import POOLED, moments, signed_r2
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.sections.ratio_law.settings import TAGGERS
from domainsim.seeds import stream

TABLE = "document-pairs"
_PERMUTATIONS = 200


def log_ratios(sample: Sample, tagger: str) -> tuple[Floats, Floats]:
    """Return the logarithms of the two sides, distance first. A domain on itself is no point."""
    kl, accuracy = sample.array(TABLE, ["kl", f"accuracy_{tagger}"], "test_domain", "train_domain")
    with np.errstate(divide="ignore", invalid="ignore"):  # a tagger may make no error at all
        x, y = (np.log(side / np.diag(side)[:, None]) for side in (kl, 100 - accuracy))
    is_point = np.isfinite(x + y) & ~np.eye(len(x), dtype=bool)
    return np.where(is_point, x, np.nan), np.where(is_point, y, np.nan)


def fit(sample: Sample, tagger: str) -> float:
    """Return the r² of the least-squares line, which is negative if errors fall with distance."""
    x, y = log_ratios(sample, tagger)
    return float(signed_r2(x, -y))


def slope(sample: Sample, tagger: str) -> float:
    xy, xx, _ = moments(*log_ratios(sample, tagger), POOLED)
    return float(xy / xx)


def permuted_fit(sample: Sample, tagger: str) -> float:
    """Return the mean r² when the training domains are permuted within each target.

    What is left then comes from dividing both sides by the target's own values.
    """
    x, y = log_ratios(sample, tagger)
    others = ~np.eye(len(x), dtype=bool)
    x, y = (side[others].reshape(len(side), -1) for side in (x, y))
    permuted = stream(0, "ratio law").permuted(np.tile(y, (_PERMUTATIONS, 1, 1)), axis=-1)
    return float(signed_r2(x, -permuted).mean())


def points(pairs: pd.DataFrame) -> pd.DataFrame:
    """Return both ratios for each tagger and pair of domains. Rows of the same pair are averaged first."""
    sample, domains = Sample({TABLE: pairs}), sorted(set(pairs["test_domain"]))
    index = pd.MultiIndex.from_product([domains, domains], names=["test_domain", "train_domain"])
    each = {
        tagger: np.exp(log_ratios(sample, tagger)).reshape(2, -1).T
        for tagger in TAGGERS
        if f"accuracy_{tagger}" in pairs
    }
    tables = [
        pd.DataFrame(ratios, index, ["kl_ratio", "error_ratio"]).assign(tagger=tagger)
        for tagger, ratios in each.items()
    ]
    return pd.concat(tables).dropna().reset_index()
