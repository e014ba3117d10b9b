"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    table = printed["table-3.8"]
    is_model = table["measure"].str.contains(r"\+|-model")
    return {"table-3.8": table.assign(tagger="mbt", weights=is_model.map({True: "frozen", False: "single"}))}
