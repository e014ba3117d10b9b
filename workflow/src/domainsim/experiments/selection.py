"""The tables of training data selection (4.2.2; Tables 4.1 to 4.6, Figures 4.2 and 4.3)."""

import pandas as pd

_KEYS = ["test_domain", "measure", "sentences_per_step", "epsilon", "subset"]
_RENYI = "renyi:0.99"


def selection_tables(
    runs: pd.DataFrame, curves: pd.DataFrame, epsilon: float, r2: pd.Series
) -> dict[str, pd.DataFrame]:
    """`r2` is Table 3.4's, by measure. As published, the tables give Rényi's negative."""
    runs, curves = (
        table.drop_duplicates().sort_values("test_domain", kind="stable") for table in (runs, curves)
    )
    runs = runs[[*_KEYS, *runs.columns.drop(_KEYS)]]
    runs = runs.assign(distance=runs["distance"].where(runs["measure"] != _RENYI, -runs["distance"]))
    whole = runs[runs["subset"].isin(["full", "selected", "random"])]
    is_usual = (runs["epsilon"] == epsilon) & (runs["sentences_per_step"] == 1)
    usual = whole[is_usual[whole.index]]

    def side_by_side(selected: str, random: str) -> pd.DataFrame:
        chosen, drawn = (runs[is_usual & (runs["subset"] == name)] for name in (selected, random))
        table = chosen.assign(
            selected_accuracy=chosen["accuracy"], random_accuracy=drawn["accuracy"].to_numpy()
        )
        columns = [
            "selected_accuracy",
            "random_accuracy",
            "sentences",
            "relative_size_pct",
            "p_random",
            "epsilon",
        ]
        return table[["test_domain", "measure", *columns]]

    regrouped = side_by_side("selected", "random")
    published, by_tokens = (curves[curves["equal"] == unit] for unit in ("sentences", "tokens"))
    return {
        "selection": runs,
        "table-4.1": usual[usual["measure"] == _RENYI],
        "table-4.2": usual[usual["measure"] == "js"],
        "table-4.3": usual[usual["measure"].isin(["suwr", "overlap"])],
        "table-4.4": regrouped.assign(r2=regrouped["measure"].map(r2)),
        "table-4.5": side_by_side("selected, cut", "random, cut"),
        "table-4.6": whole[whole["sentences_per_step"] > 1],
        "selection-rivals": by_tokens[by_tokens["share"] == 1][
            ["test_domain", "method", "sentences", "tokens", "accuracy"]
        ],
        "figure-4.2": published[["test_domain", "method", "sentences", "accuracy"]],
        "figure-4.3": published[["test_domain", "method", _RENYI, "js", "accuracy"]],
        "selection-tokens": by_tokens[["test_domain", "method", "tokens", "accuracy"]],
    }
