"""The tables of self-training (4.4; Tables 4.14 to 4.16, Figures 4.7 to 4.13) and of the poster."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from domainsim.experiments.triples import SIGNIFICANT, THRESHOLDS, Triples
from domainsim.methods.selftraining import indicator
from domainsim.seeds import stream
from domainsim.stats.regression import pearson
from domainsim.study.columns import PAIR

_RENYI = "renyi:0.99"
_TABLE_4_15 = ["overlap", "js", "suwr", "kl", _RENYI, "baseline"]
_TABLE_4_16 = [f"renyi:{alpha}" for alpha in (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)]
_POSTER = ["renyi", "kl", "skew", "suwr", "js", "baseline", "overlap"]
_SCORES = ["precision", "recall", "f1"]


def selftraining_tables(
    triples: Triples, extended: pd.DataFrame, r2: pd.Series, named: Mapping[str, str], seed: int
) -> dict[str, pd.DataFrame]:
    """`extended` has d4, and `r2` is Table 3.4's by measure. The figures are for Rényi 0.99."""
    d1, d2, d3 = triples.distances(_RENYI)
    runs = triples.runs.assign(d1=d1, d2=d2, d3=d3).merge(extended, "left")
    runs = runs.assign(indicator=indicator(d1, d2, d3), gain=triples.gains.astype(int))
    measures = _by_measure(triples, r2, seed)
    plain = measures.set_index("measure")
    contingency = pd.DataFrame(triples.contingency(triples.expected(_RENYI)), ["loss", "gain"])
    contingency.loc["total"] = contingency.sum()
    contingency = contingency.set_axis(["negative_indicator", "positive_indicator"], axis=1)
    clear = np.sign(triples.change) * (runs["p"] < SIGNIFICANT)
    outcomes = [
        (
            name,
            np.sum((clear == sign) & (runs["indicator"] < 0)),
            np.sum((clear == sign) & (runs["indicator"] > 0)),
        )
        for name, sign in (("significant gain", 1), ("no clear difference", 0), ("significant loss", -1))
    ]
    choices = {"d1/d3": -d3, "eq. 4.17": runs["indicator"].to_numpy(), "at random": None}
    return {
        "triples": runs,
        "indicator": measures,
        "table-4.14": contingency.assign(total=contingency.sum(axis=1)).rename_axis("outcome").reset_index(),
        "table-4.15": plain.loc[[m for m in _TABLE_4_15 if m in plain.index], [*_SCORES, "r2"]].reset_index(),
        "table-4.16": _table_4_16(triples, plain),
        "selftraining-outcomes": pd.DataFrame(outcomes, columns=["outcome", *contingency.columns]),
        "selftraining-fits": _fits(runs),
        "selftraining-picks": pd.DataFrame(
            {"pick": name, **triples.picking(by)} for name, by in choices.items()
        ),
        "figure-4.7": runs[runs["train_domain"] == named["applied_science"]][
            [*PAIR, "d1", "base_accuracy"]
        ].drop_duplicates(),
        "figure-4.8": _pair(runs, named["applied_science"], named["imaginative"]),
        "figure-4.9": _pair(runs, named["arts"], named["science"]),
        "figure-4.12": runs[["indicator", "accuracy", "gain"]],
        "figure-4.13": pd.DataFrame(
            {"k": THRESHOLDS, "f1": triples.sweep(_RENYI), "baseline": plain["f1"]["baseline"]}
        ),
        **_poster(measures),
    }


def _by_measure(triples: Triples, r2: pd.Series, seed: int) -> pd.DataFrame:
    rows = []
    for measure in sorted(triples.matrices):
        expected, best = triples.expected(measure), triples.best_threshold(measure)
        counts = np.ravel(triples.contingency(expected))
        rows.append(
            {"measure": measure, **triples.scores(expected), "r2": r2.get(measure, np.nan)}
            | dict(
                zip(
                    ["true_negatives", "false_positives", "false_negatives", "true_positives"],
                    counts,
                    strict=True,
                )
            )
            | triples.tests(measure, stream(seed, "indicator", measure))
            | {"best_k": best, "f1_best_k": triples.scores(triples.expected(measure, best))["f1"]}
            | {"f1_held_out_k": triples.scores(triples.held_out(measure))["f1"]}
            | triples.picking(-triples.distances(measure)[2])
        )
    return pd.DataFrame([*rows, {"measure": "baseline", **triples.scores(np.ones_like(triples.gains))}])


def _table_4_16(triples: Triples, plain: pd.DataFrame) -> pd.DataFrame:
    alphas = [measure for measure in _TABLE_4_16 if measure in plain.index]
    variants = [(m, 0, 1) for m in alphas] + [
        (m, 1, plain["best_k"][m]) for m in alphas if m in _TABLE_4_16[-3:]
    ]
    return pd.DataFrame(
        {
            "measure": m,
            "k_optimized": tuned,
            "k": k,
            **triples.scores(triples.expected(m, k)),
            "r2": plain["r2"][m],
        }
        for m, tuned, k in variants
    )


def _fits(runs: pd.DataFrame) -> pd.DataFrame:
    """Means over the pairs of training and test domain; and the two sides of Figure 4.12."""
    groups = [rows for _, rows in runs.groupby(PAIR)]
    size = runs.assign(size=runs["indicator"].abs())
    fits = {
        "gold labels against d3": ("d3", "gold_accuracy", groups),
        "gold labels against d4": ("d4", "gold_accuracy", groups),
        "own labels against d4": ("d4", "accuracy", groups),
        "positive indicator": ("size", "accuracy", [size[runs["indicator"] > 0]]),
        "negative indicator": ("size", "accuracy", [size[runs["indicator"] < 0]]),
    }
    rows = []
    for name, (x, y, parts) in fits.items():
        r = pd.Series([pearson(part[x].to_numpy(), part[y].to_numpy()) for part in parts])
        rows.append((name, r.mean(), (r**2).mean()))
    return pd.DataFrame(rows, columns=["fit", "r", "r2"])


def _pair(runs: pd.DataFrame, train: str, test: str) -> pd.DataFrame:
    return runs[(runs["train_domain"] == train) & (runs["test_domain"] == test)]


def _poster(measures: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each family's range over its α. Significant means better than the baseline at 5%."""
    table = measures.assign(family=measures["measure"].str.partition(":")[0])
    table = table[table["family"].isin(_POSTER)]
    better = (table["f1"] > table["f1"].iloc[-1]) & (table["p_baseline"] < SIGNIFICANT)
    table = table.assign(significant=better.astype(float).where(table["family"] != "baseline"))
    gains, fits = [], []
    for family in (name for name in _POSTER if name in set(table["family"])):
        rows = table[table["family"] == family].sort_values("f1", kind="stable")
        gains.append((family, *rows["f1"].iloc[[0, -1]], *rows["significant"].iloc[[0, -1]]))
        fits += [(family, rows["r2"].min(), rows["r2"].max())] if family != "baseline" else []
    columns = ["measure", "f1_min", "f1_max", "f1_min_significant", "f1_max_significant"]
    return {
        "poster-gain-prediction": pd.DataFrame(gains, columns=columns),
        "poster-r2": pd.DataFrame(fits, columns=["measure", "r2_min", "r2_max"]),
        "poster-f1": table[["measure", "family", "r2", "f1"]],
    }
