"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.replication.study.published import table_of
from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    fits = table_of(
        ["classifier", "micro_f", "sd_micro_f", "r2"],
        ("known", text.known_mean_micro_f, text.known_sd_micro_f, text.instance_r2_known),
        ("unknown", text.unknown_mean_micro_f, text.unknown_sd_micro_f, text.instance_r2_unknown),
    )
    injected = table_of(
        ["injected", "performance_difference", "distance_deviation_pct"],
        ("bad, many values", text.injected_large_bad_difference, text.injected_large_bad_deviation),
        ("good, many values", -text.injected_large_good_loss, text.injected_large_good_deviation),
    )
    return {"instance-fits": fits, "injected-features": injected}
