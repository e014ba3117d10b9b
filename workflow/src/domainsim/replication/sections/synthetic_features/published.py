"""The published values, under the names and columns of this section's tables."""

import pandas as pd

from domainsim.tables import Tables


def as_our_tables(printed: Tables, text: pd.Series) -> Tables:
    designs = {
        "table-4.7": printed["table-4.7"],
        "table-4.8": printed["table-4.8"],
        "table-4.9": printed["table-4.9"].assign(gain_ratio=printed["table-4.10"]["gain_ratio"]),
    }
    draws = pd.concat(table.assign(design=name, draw=0) for name, table in designs.items())
    return designs | {"deviation-draws": draws}
