"""Tables as a reader sees them: rounded, with plain headings, and ours beside the published values."""

import re
from typing import NamedTuple

import pandas as pd

from domainsim.replication.study.published import PUBLISHED, with_published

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


def grid(table: pd.DataFrame) -> Grid:
    """Round the numbers, and leave text as it is. Published values must be in the last columns."""
    columns = [_texts(table[name]) for name in table]
    numeric = [all(re.fullmatch(r"[-\d.,e+]*", text) for text in texts) for texts in columns]
    headings = [_heading(name.removeprefix(PUBLISHED)) for name in table]
    return Grid(
        list(map(Cell, headings, numeric)),
        [list(map(Cell, row, numeric)) for row in zip(*columns, strict=True)],
        sum(name.startswith(PUBLISHED) for name in table),
    )


def compared(name: str, ours: pd.DataFrame) -> Grid:
    """Show these columns of one of our tables beside the same columns of the whole published table."""
    both = with_published(name, ours, all_rows=True)
    shown = [column for column in both if column.removeprefix(PUBLISHED) in ours]
    return grid(both[shown].drop(columns=f"{PUBLISHED}description", errors="ignore"))


def _heading(name: str) -> str:
    if name.startswith("on:"):
        return name.removeprefix("on:")
    if name in _HEADINGS:
        return _HEADINGS[name]
    words = re.sub(r" pct$", " (%)", name.replace("_", " "))
    return words.replace("f1", "F1").replace("r2", "r²")


def _texts(column: pd.Series) -> list[str]:
    if not pd.api.types.is_numeric_dtype(column):
        texts = column.fillna("").astype(str)
        if "measure" in str(column.name):  # the spaces let a model's many measures wrap
            return texts.str.replace("+", " + ").tolist()
        if str(column.name).startswith(PUBLISHED):  # counts get their commas, as ours do
            return [f"{int(text):,}" if text.isdecimal() else text for text in texts]
        return texts.tolist()
    values = column.dropna()
    decimals = 2 if _PERCENT.search(str(column.name)) else 3
    if (values == values.round()).all():
        decimals = 0

    def text(value: float) -> str:
        too_small = _SMALL_MATTERS.search(str(column.name)) and 0 < abs(value) < 10 ** (1 - decimals) / 2
        return f"{value:.2g}" if too_small else f"{value:z,.{decimals}f}"

    return ["" if pd.isna(value) else text(value) for value in column]
