"""The claims again, with other seeds and other readings of the text."""

from collections.abc import Mapping

import pandas as pd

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
