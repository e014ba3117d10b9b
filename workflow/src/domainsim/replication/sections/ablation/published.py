"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.replication.study.published import table_of
from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    with_all = ("all features", text.pp_mean_micro_f, text.pp_sd_micro_f)
    return {"ablation-baselines": table_of(["system", "micro_f", "sd_micro_f"], with_all)}
