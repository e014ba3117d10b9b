"""Table 2.1, from what each measure declares."""

from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.measures.registry import FAMILIES
from domainsim.replication.study.published import write_with_published


def measure_properties() -> pd.DataFrame:
    """An empty bound means that there is none."""
    rows = [
        {
            "measure": name,
            "symmetry": "symmetric" if family.symmetric else "asymmetric",
            "range_min": family.low,
            "range_max": family.high,
            "range_min_exclusive": int(family.low_excluded),
            "zero_frequency_token": family.zero_frequency,
            "direction": family.direction,
        }
        for name, family in FAMILIES.items()
        if not family.pretrained
    ]
    return pd.DataFrame(rows).replace([-np.inf, np.inf], np.nan)


def write_results(results: list[Path]) -> None:
    write_with_published({"table-2.1": measure_properties()}, results)
