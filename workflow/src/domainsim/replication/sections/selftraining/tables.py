"""Tables 4.14 to 4.16 and the poster's, and the points of Figures 4.7 to 4.13."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.files import read_json
from domainsim.measures.compared import RENYI_ALPHAS_BELOW_1
from domainsim.methods.selftraining import indicator
from domainsim.replication.sections.selftraining.triples import SIGNIFICANT, THRESHOLDS, Triples
from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.pairs import mbt_r2
from domainsim.replication.study.published import write_with_published
from domainsim.seeds import stream
from domainsim.stats.regression import pearson
from domainsim.tables import Tables, read_stacked, read_table

_TABLE_4_15 = ["overlap", "js", "suwr", "kl", DEFAULT_MEASURE, "baseline"]
_TABLE_4_16 = [f"renyi:{alpha}" for alpha in RENYI_ALPHAS_BELOW_1 if alpha >= 0.1]
_ALSO_TUNED = [f"renyi:{alpha}" for alpha in RENYI_ALPHAS_BELOW_1 if alpha >= 0.9]
_POSTER_FAMILIES = ["renyi", "kl", "skew", "suwr", "js", "baseline", "overlap"]
_ADVICE_COLUMNS = ["negative_indicator", "positive_indicator"]


def selftraining_tables(
    triples: Triples, extended: pd.DataFrame, r2: pd.Series, named: Mapping[str, str], seed: int
) -> Tables:
    """`extended` has d4, and `r2` is Table 3.4's by measure. The figures are for the default measure."""
    d1, d2, d3 = triples.distances(DEFAULT_MEASURE)
    runs = triples.runs.assign(d1=d1, d2=d2, d3=d3).merge(extended, "left")
    runs = runs.assign(indicator=indicator(d1, d2, d3), gain=triples.gains.astype(int))
    measures = _per_measure(triples, r2, seed)
    by_id = measures.set_index("measure")

    in_table_4_15 = [measure for measure in _TABLE_4_15 if measure in by_id.index]
    preferences = {"d1/d3": -d3, "eq. 4.17": runs["indicator"].to_numpy(), "at random": None}
    picks = [{"pick": name, **triples.picking(preference)} for name, preference in preferences.items()]
    one_training_domain = runs[runs["train_domain"] == named["applied_science"]]
    f1 = triples.f1_by_threshold(DEFAULT_MEASURE)
    return {
        "triples": runs,
        "indicator": measures,
        "table-4.14": _table_4_14(triples),
        "table-4.15": by_id.loc[in_table_4_15, ["precision", "recall", "f1", "r2"]].reset_index(),
        "table-4.16": _table_4_16(triples, by_id),
        "selftraining-outcomes": _significant_outcomes(runs, triples.change),
        "selftraining-fits": _fits(runs),
        "selftraining-picks": pd.DataFrame(picks),
        "fixed-training": _fixed_training(runs, named["applied_science"]),
        "figure-4.7": one_training_domain[[*PAIR, "d1", "base_accuracy"]].drop_duplicates(),
        "figure-4.8": _of_pair(runs, named["applied_science"], named["imaginative"]),
        "figure-4.9": _of_pair(runs, named["arts"], named["science"]),
        "figure-4.12": runs[["indicator", "accuracy", "gain"]],
        "figure-4.13": pd.DataFrame({"k": THRESHOLDS, "f1": f1, "baseline": by_id["f1"]["baseline"]}),
        **_poster_tables(measures),
    }


def _per_measure(triples: Triples, r2: pd.Series, seed: int) -> pd.DataFrame:
    """How good each measure's advice is. The last row is the baseline, which always expects a gain."""
    rows = []
    for measure in sorted(triples.matrices):
        advice = triples.advice(measure)
        best_k = triples.best_threshold(measure)
        (true_negatives, false_positives), (false_negatives, true_positives) = triples.contingency(advice)
        _, _, d3 = triples.distances(measure)
        rows.append(
            {
                "measure": measure,
                **triples.scores(advice),
                "r2": r2.get(measure, np.nan),
                "true_negatives": true_negatives,
                "false_positives": false_positives,
                "false_negatives": false_negatives,
                "true_positives": true_positives,
                **triples.significance(measure, stream(seed, "indicator", measure)),
                "best_k": best_k,
                "f1_best_k": triples.scores(triples.advice(measure, best_k))["f1"],
                "f1_held_out_k": triples.scores(triples.held_out_advice(measure))["f1"],
                **triples.picking(-d3),
            }
        )
    return pd.DataFrame([*rows, {"measure": "baseline", **triples.scores(np.ones_like(triples.gains))}])


def _table_4_14(triples: Triples) -> pd.DataFrame:
    counts = triples.contingency(triples.advice(DEFAULT_MEASURE))
    table = pd.DataFrame(counts, index=["loss", "gain"], columns=_ADVICE_COLUMNS)
    table.loc["total"] = table.sum()
    return table.assign(total=table.sum(axis=1)).rename_axis("outcome").reset_index()


def _table_4_16(triples: Triples, by_id: pd.DataFrame) -> pd.DataFrame:
    def row(measure: str, is_tuned: bool) -> dict[str, Any]:
        k = by_id["best_k"][measure] if is_tuned else 1
        scores = triples.scores(triples.advice(measure, k))
        return {
            "measure": measure,
            "k_optimized": int(is_tuned),
            "k": k,
            **scores,
            "r2": by_id["r2"][measure],
        }

    rows = [row(measure, is_tuned=False) for measure in _TABLE_4_16 if measure in by_id.index]
    rows += [row(measure, is_tuned=True) for measure in _ALSO_TUNED if measure in by_id.index]
    return pd.DataFrame(rows)


def _significant_outcomes(runs: pd.DataFrame, change: pd.Series) -> pd.DataFrame:
    """Table 4.14 with the changes that may be chance kept apart."""
    direction = np.sign(change) * (runs["p"] < SIGNIFICANT)
    rows = []
    for outcome, sign in (("significant gain", 1), ("no clear difference", 0), ("significant loss", -1)):
        indicators = runs["indicator"][direction == sign]
        rows.append((outcome, np.sum(indicators < 0), np.sum(indicators > 0)))
    return pd.DataFrame(rows, columns=["outcome", *_ADVICE_COLUMNS])


def _fits(runs: pd.DataFrame) -> pd.DataFrame:
    """Means over the pairs of training and test domain; and the two sides of Figure 4.12.

    The sides have a control, 1/d1, which knows nothing of the unlabelled corpus.
    """
    per_pair = [rows for _, rows in runs.groupby(PAIR)]
    sized = runs.assign(size=runs["indicator"].abs())
    fits = {
        "gold labels against d3": ("d3", "gold_accuracy", per_pair),
        "gold labels against d4": ("d4", "gold_accuracy", per_pair),
        "own labels against d4": ("d4", "accuracy", per_pair),
        "positive indicator": ("size", "accuracy", [sized[runs["indicator"] > 0]]),
        "negative indicator": ("size", "accuracy", [sized[runs["indicator"] < 0]]),
    }
    rows = []
    for name, (x, y, parts) in fits.items():
        r = pd.Series([pearson(part[x].to_numpy(), part[y].to_numpy()) for part in parts])
        control = pearson(1 / parts[0]["d1"].to_numpy(), parts[0][y].to_numpy()) if x == "size" else np.nan
        rows.append((name, r.mean(), (r**2).mean(), control**2))
    return pd.DataFrame(rows, columns=["fit", "r", "r2", "control_r2"])


def _fixed_training(runs: pd.DataFrame, shown_domain: str) -> pd.DataFrame:
    """The fit of Figure 4.7, for every training domain."""
    rows = []
    for domain, tests in runs.drop_duplicates(PAIR).groupby("train_domain"):
        r = pearson(tests["d1"].to_numpy(), tests["base_accuracy"].to_numpy())
        rows.append((domain, r, r**2, int(domain == shown_domain)))
    return pd.DataFrame(rows, columns=["train_domain", "r", "r2", "in_figure"])


def _of_pair(runs: pd.DataFrame, train: str, test: str) -> pd.DataFrame:
    return runs[(runs["train_domain"] == train) & (runs["test_domain"] == test)]


def _poster_tables(measures: pd.DataFrame) -> Tables:
    """Each family's range over its α. Significant means better than the baseline at 5%."""
    table = measures.assign(family=measures["measure"].str.partition(":")[0])
    table = table[table["family"].isin(_POSTER_FAMILIES)]
    is_baseline = table["family"] == "baseline"
    is_better = (table["f1"] > table["f1"][is_baseline].item()) & (table["p_baseline"] < SIGNIFICANT)
    table = table.assign(significant=is_better.astype(float).where(~is_baseline))

    gains = []
    fits = []
    for family in _POSTER_FAMILIES:
        rows = table[table["family"] == family].sort_values("f1", kind="stable")
        if rows.empty:
            continue
        worst_and_best = rows.iloc[[0, -1]]
        gains.append((family, *worst_and_best["f1"], *worst_and_best["significant"]))
        if family != "baseline":
            fits.append((family, rows["r2"].min(), rows["r2"].max()))
    columns = ["measure", "f1_min", "f1_max", "f1_min_significant", "f1_max_significant"]
    return {
        "poster-gain-prediction": pd.DataFrame(gains, columns=columns),
        "poster-r2": pd.DataFrame(fits, columns=["measure", "r2_min", "r2_max"]),
        "poster-f1": table[["measure", "family", "r2", "f1"]],
    }


def write_results(
    runs: list[Path],
    pairs: Path,
    triples: Path,
    domains: Path,
    fits: Path,
    results: list[Path],
    label: str,
    gain: str,
    seed: int,
) -> None:
    outcomes = Triples(read_stacked(runs), read_table(pairs), gain)
    r2 = mbt_r2(read_table(fits))
    tables = selftraining_tables(outcomes, read_table(triples), r2, read_json(domains), seed)
    write_with_published(tables | {"selftraining-pairs": read_table(pairs)}, results, label)
