"""Tables as a reader sees them: rounded, with plain headings, and ours beside the published values."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

_HEADINGS = {
    "r2": "r²",
    "adj_r2": "adjusted r²",
    "abs_r": "|r|",
    "f1": "F1",
    "micro_f": "micro F",
    "sd_micro_f": "sd",
    "sd_accuracy": "sd",
    "tau_a": "τa",
    "tau_b": "τb",
    "chi_square": "χ²",
    "k": "K",
    "mae": "mean absolute error",
    "top_1_pct": "first is best (%)",
    "best_k": "best K",
    "k_optimized": "K tuned",
    "f1_best_k": "F1, best K",
    "f1_held_out_k": "F1, held-out K",
    "n_feature_values": "values",
    "p_chi_square": "p, χ²",
    "p_domains": "p, domains",
    "p_baseline": "p, baseline",
    "p_full": "p, against full",
    "p_random": "p, against random",
    "zero_frequency_token": "word in one corpus only",
}
# Columns in percent, which the dissertation prints with two decimals.
_PERCENT = re.compile(
    r"accuracy|micro_f|f1|score|mae|coverage|width|precision|recall|performance_difference|_pct$|^on:"
)
# Columns in which a value near 0 keeps two significant digits.
_SMALL_MATTERS = re.compile(r"^p(_|$)|deviation|^kl$")


class Cell(NamedTuple):
    text: str
    numeric: bool


class Grid(NamedTuple):
    """Headings and rows. The last `n_published` columns hold published values."""

    headings: list[Cell]
    rows: list[list[Cell]]
    n_published: int = 0


def grid(table: pd.DataFrame, n_published: int = 0) -> Grid:
    """Numbers are rounded; text is left as it is."""
    columns = [_texts(table.iloc[:, i]) for i in range(table.shape[1])]
    numeric = [all(re.fullmatch(r"[-\d.,e+]*", text) for text in texts) for texts in columns]
    return Grid(
        [Cell(_heading(name), is_numeric) for name, is_numeric in zip(table.columns, numeric, strict=True)],
        [list(map(Cell, row, numeric)) for row in zip(*columns, strict=True)],
        n_published,
    )


def beside(ours: pd.DataFrame, published: pd.DataFrame, keys: Sequence[str]) -> Grid:
    """Our rows in our order, then those that were only published. `published` is all text."""
    keys = list(keys)
    shown = pd.DataFrame({name: _texts(ours[name]) for name in [*keys, *ours.columns.drop(keys)]})
    theirs = published[[name for name in published if name in ours]]
    rows = pd.concat([shown, theirs.loc[~_among(theirs[keys], shown[keys]), keys]], ignore_index=True)
    matched = rows[keys].merge(theirs, "left", keys).drop(columns=keys)
    return grid(pd.concat([rows, matched], axis=1).fillna(""), matched.shape[1])


def _among(rows: pd.DataFrame, others: pd.DataFrame) -> pd.Series:
    return pd.MultiIndex.from_frame(rows).isin(pd.MultiIndex.from_frame(others))


def _heading(name: str) -> str:
    if name.startswith("on:"):
        return name.removeprefix("on:")
    if name in _HEADINGS:
        return _HEADINGS[name]
    words = re.sub(r" pct$", " (%)", name.replace("_", " "))
    return words.replace("f1", "F1").replace("r2", "r²")


def _texts(column: pd.Series) -> list[str]:
    if not pd.api.types.is_numeric_dtype(column):
        return column.fillna("").astype(str).tolist()
    values = column.dropna()
    decimals = 2 if _PERCENT.search(str(column.name)) else 3
    if (values == values.round()).all():
        decimals = 0

    def text(value: float) -> str:
        too_small = _SMALL_MATTERS.search(str(column.name)) and 0 < abs(value) < 10 ** (1 - decimals) / 2
        return f"{value:.2g}" if too_small else f"{value:z,.{decimals}f}"

    return ["" if pd.isna(value) else text(value) for value in column]
