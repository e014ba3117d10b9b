"""Whether KL and Rényi lead the other measures by more than the choice of domains explains."""

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.measures.compared import PUBLISHED_MEASURES
from domainsim.replication.study.pairs import Pairs
from domainsim.stats.regression import varies

#: The measures at the top of the published Table 3.3.
BEST_THREE = ("kl", "renyi:0.95", DEFAULT_MEASURE)
BEST_FOUR = (*BEST_THREE, "renyi:0.9")

_RESAMPLES = 2000
_COLUMNS = ["tagger", "lead", "lead_low", "lead_high"]


def lead_of_best_four(pairs: Pairs, random: np.random.Generator) -> pd.DataFrame:
    """The best pooled r² of the four minus the best of the other published measures, with its central 95%.

    Domains are resampled as for Table 3.3, and both winners are found anew in each resample. Three domains
    give no interval, since every resample that has a line is then the sample itself.
    """
    accuracy = pairs.accuracy[pairs.tagger].to_numpy()
    tried = [measure for measure in PUBLISHED_MEASURES if measure in pairs.distance]
    measures = [measure for measure in tried if varies(pairs.distance[measure].to_numpy())]
    is_of_four = np.isin(measures, BEST_FOUR)
    if is_of_four.all() or not is_of_four.any() or not varies(accuracy):
        return pd.DataFrame([(pairs.tagger, np.nan, np.nan, np.nan)], columns=_COLUMNS)

    domains = pairs.domains("test").unique()
    counts = random.multinomial(len(domains), np.full(len(domains), 1 / len(domains)), _RESAMPLES)
    counts = np.vstack([np.ones(len(domains)), counts[np.count_nonzero(counts, axis=1) >= 3]])
    train, test = (counts[:, domains.get_indexer(pairs.domains(role))] for role in ("train", "test"))
    r2 = _weighted_r2(pairs.distance[measures].to_numpy(), accuracy, 1.0 * train * test)

    leads = r2[:, is_of_four].max(axis=1) - r2[:, ~is_of_four].max(axis=1)  # the first is the sample's own
    low, high = np.quantile(leads[1:], [0.025, 0.975]) if len(domains) > 3 else (np.nan, np.nan)
    return pd.DataFrame([(pairs.tagger, leads[0], low, high)], columns=_COLUMNS)


def _weighted_r2(x: Floats, y: Floats, weights: Floats) -> Floats:
    """For each row of weights, the r² of each column of x with y. What is constant there explains nothing."""
    x, y = ((values - values.mean(axis=0)) / values.std(axis=0) for values in (x, y[:, None]))
    shares = weights / weights.sum(axis=1, keepdims=True)
    mean_x, mean_y = shares @ x, shares @ y
    covariance = shares @ (x * y) - mean_x * mean_y
    variances = (shares @ x**2 - mean_x**2) * (shares @ y**2 - mean_y**2)
    r2: Floats = np.divide(covariance**2, variances, out=np.zeros_like(variances), where=variances > 1e-12)
    return r2
