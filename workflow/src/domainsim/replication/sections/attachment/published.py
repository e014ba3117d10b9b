"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.study.published import table_of
from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    fits = table_of(
        ["task", "pairs", "r2"],
        ("attachment", "all", text.pp_r2),
        ("tagging", "all", text.pp_pos_r2),
        ("attachment", "without genia", text.pp_r2_ontonotes),
        ("tagging", "without genia", text.pp_pos_r2_ontonotes),
    )
    return {"attachment-fits": fits.assign(measure=DEFAULT_MEASURE)}
