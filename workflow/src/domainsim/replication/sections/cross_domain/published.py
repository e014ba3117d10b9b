"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    pooled = printed["table-3.3"].assign(tagger="mbt")
    return {
        "table-3.3": pooled,
        "table-3.4": printed["table-3.4"].assign(tagger="mbt", points=8),  # the other eight BNC domains
        "correlations": pd.concat([pooled, printed["table-3.6"]]),
    }
