"""Tables 4.7 to 4.10, and the points of Figures 4.5 and 4.6."""

from pathlib import Path

import pandas as pd

from domainsim.labels import SYNTHETIC
from domainsim.replication.sections.synthetic_features.settings import SCORES
from domainsim.replication.study.published import write_with_published
from domainsim.tables import Tables, read_table


def synthetic_feature_tables(draws: pd.DataFrame) -> Tables:
    """A table per design: means over the draws, with standard deviations."""
    tables = {"deviation-draws": draws}
    for design, rows in draws.fillna({"feature_type": ""}).groupby("design"):
        features = rows.groupby(["excluded_feature", "feature_type"], sort=False)
        means = features[[*SCORES, "r2", "n_feature_values", "information_gain", "gain_ratio"]].mean()
        tables[design] = means.join(features[SCORES].std().add_prefix("sd_")).reset_index()

    weights = tables["table-4.9"].rename(columns={"excluded_feature": "feature"}).dropna(subset="gain_ratio")
    return tables | {"table-4.10": weights[["feature", "information_gain", "gain_ratio", "feature_type"]]}


def write_results(draws: Path, one_omitted: Path, four_omitted: Path, results: list[Path]) -> None:
    tables = synthetic_feature_tables(read_table(draws, exact=True))
    tables["figure-4.5"] = read_table(one_omitted, exact=True)
    tables["figure-4.6"] = read_table(four_omitted, exact=True)
    write_with_published(tables, results, SYNTHETIC)
