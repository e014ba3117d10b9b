"""The mean of the runs for each pair of domains, and the points of the law's figure."""

from pathlib import Path

import pandas as pd

from domainsim.replication.sections.ratio_law.law import TABLE, points
from domainsim.replication.study.columns import FOLD_COLUMNS, PAIR
from domainsim.tables import read_table, write_tables


def write_results(runs: list[Path], results: list[Path], label: str) -> None:
    rows = pd.concat(table for table in map(read_table, runs) if len(table))
    pairs = rows.drop(columns=FOLD_COLUMNS).groupby(PAIR, as_index=False).mean()
    write_tables({TABLE: pairs, "error-ratios": points(pairs)}, results, label)
