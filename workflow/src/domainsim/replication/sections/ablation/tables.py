"""Table 3.10, its baselines, and each triple's score."""

from pathlib import Path

import pandas as pd

from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.published import write_with_published
from domainsim.tables import Tables, read_table


def ablation_tables(runs: pd.DataFrame) -> Tables:
    is_triple = runs["omitted_lexical_features"].notna()
    table = _summary(runs[is_triple], by="omitted_lexical_features")
    per_triple = _summary(runs[is_triple], by="system")
    whole, without_words = (
        runs[is_wanted].groupby(PAIR)["micro_f"].mean()
        for is_wanted in (runs["system"] == "all features", runs["omitted_lexical_features"] == 3)
    )
    return {
        "ablation-pairs": (whole - without_words).reset_index(name="lexical_gain"),
        "table-3.10": table.assign(share_pct=100 * table["runs"] / table["runs"].sum()),
        "ablation-baselines": _summary(runs[~is_triple], by="system"),
        "ablation-triples": per_triple.rename(columns={"system": "omitted_features"}),
    }


def _summary(runs: pd.DataFrame, by: str) -> pd.DataFrame:
    return runs.groupby(by, as_index=False).agg(
        micro_f=("micro_f", "mean"),
        sd_micro_f=("micro_f", "std"),
        accuracy=("accuracy", "mean"),
        runs=("micro_f", "size"),
    )


def write_results(runs: Path, results: list[Path], label: str) -> None:
    write_with_published(ablation_tables(read_table(runs, exact=True)), results, label)
