"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.replication.study.published import table_of
from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    subsets = pd.concat(printed[name] for name in ("table-4.1", "table-4.2", "table-4.3", "table-4.6"))
    gains = [(domain, "wsj", text.selection_preliminary_gain) for domain in ("bc", "bn")]
    return {
        "selection": subsets.assign(epsilon=0),
        "table-4.5": printed["table-4.5"].assign(epsilon=0, test_domain="bc"),
        "selection-without-nearest": table_of(["test_domain", "dropped_domain", "gain"], *gains),
    }
