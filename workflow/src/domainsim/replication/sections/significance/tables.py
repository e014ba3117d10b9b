"""Tables A.5 and A.6."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.replication.study.published_files import published_path
from domainsim.seeds import stream
from domainsim.stats.significance import chi_square, randomisation
from domainsim.tables import Tables, read_table, write_tables


def significance_examples(contingency: pd.DataFrame) -> Tables:
    """The input is Table A.5. In Table A.6 one system has both of two instances right, and the other none."""
    independence = chi_square(contingency[["left", "right"]].to_numpy()[:2])
    first = np.array([1, 1])
    second = np.array([0, 0])
    shuffles = [
        (*swaps, 100 * np.where(swaps, second, first).mean(), 100 * np.where(swaps, first, second).mean())
        for swaps in product((0, 1), repeat=2)
    ]
    table = pd.DataFrame(shuffles, columns=["first_swapped", "second_swapped", "accuracy_1", "accuracy_2"])
    table["difference"] = (table["accuracy_1"] - table["accuracy_2"]).abs()
    return {
        "table-A.5": contingency.assign(chi_square=independence.statistic, p=independence.p),
        "table-A.6": table.assign(p=randomisation(first, second, stream(0)).p),
    }


def write_results(results: list[Path]) -> None:
    write_tables(significance_examples(read_table(published_path("table-A.5"))), results)
