"""Tables 4.11 to 4.13, and the points of Figure 4.4."""

from pathlib import Path

import pandas as pd

from domainsim.replication.study.deviation_runs import NONE
from domainsim.replication.study.published import write_with_published
from domainsim.stats.regression import pearson
from domainsim.tables import Tables, read_stacked, read_table

_SCORES = ["performance_difference", "distance_deviation_pct"]


def feature_tables(runs: pd.DataFrame, points: pd.DataFrame) -> Tables:
    """From the runs that omit features, and the points of those that have them all."""
    runs = runs.astype({"excluded_feature": str})
    injected = pd.concat(
        _per_feature(runs, "injected", kind).query("description == 'injected'").assign(injected=kind)
        for kind in runs["injected"].unique()
        if kind != NONE
    )
    fits = []
    for classifier, rows in points.groupby("classifier"):
        r = pearson(rows["distance"].to_numpy(), rows["micro_f"].to_numpy())
        fits.append((classifier, rows["micro_f"].mean(), rows["micro_f"].std(), r**2))
    return {
        "table-4.11": _per_feature(runs, "unknown"),
        "table-4.12": _per_feature(runs, "known"),
        "table-4.13": _without_and_with_a_bad_feature(runs),
        "injected-features": injected[["injected", "n_feature_values", *_SCORES]],
        "instance-fits": pd.DataFrame(fits, columns=["classifier", "micro_f", "sd_micro_f", "r2"]),
        "feature-runs": runs[runs["excluded_feature"] != NONE],
        "instance-points": points,
        "figure-4.4": points[["classifier", "test_domain", "distance", "micro_f", "instances"]],
    }


def _per_feature(runs: pd.DataFrame, part: str, injected: str = NONE) -> pd.DataFrame:
    """Means over the held-out domains, by rising number of values."""
    rows = runs[(runs["part"] == part) & (runs["injected"] == injected) & (runs["excluded_feature"] != NONE)]
    features = rows.groupby(["excluded_feature", "description"])
    means = features[[*_SCORES, "n_feature_values", "gain_ratio"]].mean()
    return means.reset_index().sort_values(["n_feature_values", "distance_deviation_pct"])


def _without_and_with_a_bad_feature(runs: pd.DataFrame) -> pd.DataFrame:
    with_bad = _per_feature(runs, "injected", "bad, few values")
    real = _per_feature(runs, "injected").set_index("excluded_feature")
    feature = with_bad["excluded_feature"]
    return with_bad[["excluded_feature", "n_feature_values", "description"]].assign(
        performance_difference_real=feature.map(real["performance_difference"]),
        performance_difference_with_bad=with_bad["performance_difference"],
        distance_deviation_real_pct=feature.map(real["distance_deviation_pct"]),
        distance_deviation_with_bad_pct=with_bad["distance_deviation_pct"],
    )


def write_results(runs: list[Path], points: Path, results: list[Path], label: str) -> None:
    write_with_published(feature_tables(read_stacked(runs), read_table(points)), results, label)
