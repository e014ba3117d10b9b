"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.replication.study.published import table_of
from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    across = printed["table-3.5"].set_index("tagger").loc["mbt"]
    accuracies = table_of(
        ["design", "mean_accuracy", "sd_accuracy"],
        ("in-domain", text.indomain_mean_accuracy, text.indomain_sd_accuracy),
        ("out-of-domain", across.mean_accuracy, across.sd_accuracy),
    )
    return {
        "table-3.9": printed["table-3.9"].assign(tagger="mbt"),
        "in-domain": accuracies.assign(tagger="mbt"),
    }
