"""Tables 4.1 to 4.6, and the points of Figures 4.2 and 4.3."""

from pathlib import Path

import pandas as pd

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.sections.selection.settings import AS_MANY_AS_JS
from domainsim.replication.study.pairs import mbt_r2
from domainsim.replication.study.published import write_with_published
from domainsim.tables import Tables, read_stacked

_KEYS = ["test_domain", "measure", "sentences_per_step", "epsilon", "subset"]


def selection_tables(runs: pd.DataFrame, curves: pd.DataFrame, epsilon: float, r2: pd.Series) -> Tables:
    """`r2` is Table 3.4's, by measure."""
    runs = _by_domain(runs)[[*_KEYS, *runs.columns.drop(_KEYS)]]
    is_uncut = runs["subset"].isin(["full", "selected", "random"])
    is_usual = (runs["epsilon"] == epsilon) & (runs["sentences_per_step"] == 1)
    usual = runs[is_uncut & is_usual]
    per_measure = _side_by_side(runs[is_usual], "selected", "random")

    curves = _by_domain(curves)
    by_sentences = curves[curves["equal"] == "sentences"]
    by_tokens = curves[curves["equal"] == "tokens"]
    ends = by_tokens[by_tokens["share"] == 1]
    return {
        "selection": runs,
        "table-4.1": usual[usual["measure"] == DEFAULT_MEASURE],
        "table-4.2": usual[usual["measure"] == "js"],
        "table-4.3": usual[usual["measure"].isin(["suwr", "overlap"])],
        "table-4.4": per_measure.assign(r2=per_measure["measure"].map(r2)),
        "table-4.5": _side_by_side(runs[is_usual], "selected, cut", "random, cut"),
        "table-4.6": runs[is_uncut & (runs["sentences_per_step"] > 1)],
        "selection-rivals": ends[["test_domain", "method", "sentences", "tokens", "accuracy"]],
        "selection-curves": pd.concat(
            [
                _js_beside_renyi(by_sentences, curves[curves["equal"] == AS_MANY_AS_JS]),
                _js_beside_renyi(by_tokens, by_tokens),
            ]
        ),
        "figure-4.2": by_sentences[["test_domain", "method", "sentences", "accuracy"]],
        "figure-4.3": by_sentences[["test_domain", "method", DEFAULT_MEASURE, "js", "accuracy"]],
        "selection-tokens": by_tokens[["test_domain", "method", "tokens", "accuracy"]],
    }


def without_nearest_table(runs: pd.DataFrame) -> pd.DataFrame:
    """Footnote 3. A positive gain means that the selection beats the pool that it was made from."""
    return _by_domain(runs).assign(gain=lambda rows: rows["selected_accuracy"] - rows["full_accuracy"])


def _js_beside_renyi(js_curves: pd.DataFrame, renyi_curves: pd.DataFrame) -> pd.DataFrame:
    """A row for each point of Jensen-Shannon's curves, with Rényi's accuracy at that point."""
    point = ["test_domain", "share"]
    js = js_curves.loc[js_curves["method"] == "js", [*point, "equal", "accuracy"]]
    renyi = renyi_curves.loc[renyi_curves["method"] == DEFAULT_MEASURE, [*point, "accuracy"]]
    return js.rename(columns={"accuracy": "js_accuracy"}).merge(
        renyi.rename(columns={"accuracy": "renyi_accuracy"}), on=point
    )


def _by_domain(rows: pd.DataFrame) -> pd.DataFrame:
    """With fewer domains than jobs, a domain is run twice."""
    return rows.drop_duplicates().sort_values("test_domain", kind="stable")


def _side_by_side(runs: pd.DataFrame, selected: str, random: str) -> pd.DataFrame:
    """The accuracies of two kinds of subset in one row."""
    table = runs[runs["subset"] == selected].rename(columns={"accuracy": "selected_accuracy"})
    table["random_accuracy"] = runs.loc[runs["subset"] == random, "accuracy"].to_numpy()
    scores = ["selected_accuracy", "random_accuracy", "sentences", "relative_size_pct", "p_random"]
    return table[["test_domain", "measure", *scores, "epsilon"]]


def write_results(
    subsets: list[Path],
    curves: list[Path],
    without_nearest: list[Path],
    uncapped: list[Path],
    fits: list[Path],
    results: list[Path],
    label: str,
    epsilon: float,
) -> None:
    """`fits` has Table 3.4 if that is made."""
    r2 = mbt_r2(read_stacked(fits)) if fits else pd.Series(dtype=float)
    tables = selection_tables(read_stacked(subsets), read_stacked(curves), epsilon, r2)
    tables["selection-without-nearest"] = without_nearest_table(read_stacked(without_nearest))
    tables["selection-uncapped"] = _by_domain(read_stacked(uncapped))
    write_with_published(tables, results, label)
