"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.replication.study.published import table_of
from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    models = table_of(
        ["model", "regressors", "adj_r2"],
        ("average-model", text.average_model_regressors, text.average_model_adj_r2),
        ("cv-model", text.cv_model_regressors, text.cv_model_adj_r2),
    )
    return {"table-3.7": printed["table-3.7"].assign(tagger="mbt"), "combined-models": models}
