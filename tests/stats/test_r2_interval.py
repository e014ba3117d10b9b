import numpy as np
import pandas as pd
import pytest

from domainsim.replication.study.pairs import Pairs
from domainsim.stats.regression import r2_interval


def test_r2_intervals_weigh_as_repeating_would_and_widen_when_domains_differ():
    random = np.random.default_rng(0)
    x, y, weights = random.normal(size=20), random.normal(size=20), random.integers(3, size=20)
    repeated = np.corrcoef(np.repeat(x, weights), np.repeat(y, weights))[0, 1] ** 2
    assert r2_interval(x, y, weights[None]) == pytest.approx((repeated, repeated))
    index = pd.MultiIndex.from_product([range(6)] * 2, names=["train_domain", "test_domain"])
    x = pd.DataFrame({"kl": random.normal(size=36)}, index)
    pairs = Pairs(pd.DataFrame({"mbt": x["kl"] + 9 * (index.get_level_values(1) == 0)}), x).across_domains()
    _, low, high = pairs.r2_intervals("mbt", random).iloc[0]
    assert low < pairs.distance["kl"].corr(pairs.accuracy["mbt"]) ** 2 < 0.9
    assert high == pytest.approx(1)  # in the resamples without the odd domain
