"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.study.published import table_of
from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    fits = table_of(
        ["predictor", "r2"],
        ("summed tau_b", text.conditional_sum_tau_r2),
        ("conditional kl", text.conditional_kl_correlation),
        (DEFAULT_MEASURE, text.conditional_distance_r2),
    )
    return {"conditional": fits.assign(text="filtered", judged=1)}
