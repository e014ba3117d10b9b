"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    subsets = pd.concat(printed[name] for name in ("table-4.1", "table-4.2", "table-4.3", "table-4.6"))
    return {"selection": subsets.assign(epsilon=0), "table-4.5": printed["table-4.5"].assign(epsilon=0)}
