"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.replication.study.published import table_of
from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    by_alpha = printed["table-4.16"]
    thresholds = [
        text[f"best_k_{row.measure.replace(':', '_')}"] if row.k_optimized else 1
        for row in by_alpha.itertuples()
    ]
    fits = table_of(
        ["fit", "r", "r2"],  # only r² is printed; the sign of r is that of the figures' slopes
        ("gold labels against d3", -(text.d3_r2**0.5), text.d3_r2),
        ("gold labels against d4", -(text.gold_added_r2**0.5), text.gold_added_r2),
        ("own labels against d4", -(text.self_labelled_added_r2**0.5), text.self_labelled_added_r2),
        ("positive indicator", text.indicator_r2_positive**0.5, text.indicator_r2_positive),
        ("negative indicator", text.indicator_r2_negative**0.5, text.indicator_r2_negative),
    )
    fixed = table_of(
        ["train_domain", "r", "r2"], ("applied_science", -(text.fixed_train_r2**0.5), text.fixed_train_r2)
    )
    return {"table-4.16": by_alpha.assign(k=thresholds), "selftraining-fits": fits, "fixed-training": fixed}
