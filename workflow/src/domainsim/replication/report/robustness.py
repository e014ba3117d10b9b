"""The claims again, with other seeds and other readings of the text."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from domainsim.files import write_text

BASE = "as run"


def robustness(claims: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A column of verdicts per variant, the first being `BASE`. Seeds that disagree are inconclusive."""
    verdicts = pd.DataFrame({name: table.set_index("id")["verdict"] for name, table in claims.items()})
    judged = verdicts.where(verdicts != "not-run")
    seeds_agree = judged.filter(regex=f"^{BASE}$|^seed-").nunique(axis=1) <= 1
    differs = judged.notna() & judged.ne(verdicts[BASE], axis=0)
    return verdicts.assign(
        over_seeds=verdicts[BASE].where(seeds_agree, "inconclusive"),
        changes_under=[", ".join(row.index[row]) for _, row in differs.iterrows()],
        corpus=claims[BASE].set_index("id")["corpus"],
    ).reset_index()


def record_variant(claims: Path, verdicts: Path, config_file: Path, config: dict[str, Any]) -> None:
    write_text(verdicts, claims.read_text(encoding="utf-8"))
    write_text(config_file, yaml.safe_dump(config))
