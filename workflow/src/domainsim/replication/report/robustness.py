"""The claims again, with other seeds and other readings of the text."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from domainsim.files import write_text
from domainsim.replication.evidence.verdicts import NOT_RUN
from domainsim.replication.report.verdicts import claim_tables

BASE = "as run"


def robustness(claims: Mapping[str, pd.DataFrame], replicates: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return a column of verdicts for each variant, the first being `BASE`, and one over all seeds.

    `replicates` has each variant's jackknife table. Seeds are averaged, as they are in the panel.
    """
    seeds = pd.concat(rows for name, rows in replicates.items() if name == BASE or name.startswith("seed-"))
    over_seeds = claim_tables(seeds, {})["claims"].set_index("id")["verdict"]
    verdicts = pd.DataFrame({name: table.set_index("id")["verdict"] for name, table in claims.items()})
    differs = verdicts.ne(NOT_RUN) & verdicts.ne(verdicts[BASE], axis=0)
    return verdicts.assign(
        over_seeds=over_seeds,
        changes_under=[", ".join(row.index[row]) for _, row in differs.iterrows()],
        corpus=claims[BASE].set_index("id")["corpus"],
    ).reset_index()


def record_variant(claims: Path, verdicts: Path, config_file: Path, config: dict[str, Any]) -> None:
    write_text(verdicts, claims.read_text(encoding="utf-8"))
    write_text(config_file, yaml.safe_dump(config))
