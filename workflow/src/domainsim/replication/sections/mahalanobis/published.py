"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    table = printed["table-A.1"].assign(tagger="mbt")
    return {"table-A.1": table, "mahalanobis-draws": table.assign(draw=0)}
