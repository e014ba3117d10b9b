"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.replication.study.published import table_of
from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    examples = table_of(
        ["first", "second", "tau_a", "tau_b"],
        ("p", "q", text.tau_p_q, text.tau_p_q),
        ("p", "r", text.tau_p_r, text.tau_p_r),
        ("r", "s", text.tau_r_s, text.tau_r_s),
        ("r", "r without token 2", text.tau_r_without_token2, text.tau_r_without_token2),
        ("r", "r without token 3", text.tau_r_without_token3, text.tau_r_without_token3),
        ("r", "t", text.tau_a_r_t, text.tau_b_r_t),
    )
    return {"tau-examples": examples}
