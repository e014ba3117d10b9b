"""What a judge is given, and what it gives back."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import pandas as pd

from domainsim.stats.regression import pearson


class MissingError(Exception):
    """The tables lack a value that the claim needs."""


class Finding(NamedTuple):
    #: None when repeated draws disagree.
    holds: bool | None
    #: The figures that decided it, as a reader should see them.
    shown: str


class Evidence:
    """Tables by name. Asking for what is not there raises `MissingError`."""

    def __init__(self, tables: Mapping[str, pd.DataFrame]) -> None:
        self._tables = tables

    def rows(self, table: str, **wanted: object) -> pd.DataFrame:
        """The rows with these values in these columns."""
        if table not in self._tables:
            raise MissingError(f"There is no {table}.")
        rows = self._tables[table]
        for column, value in wanted.items():
            rows = rows[rows[column] == value]
        if rows.empty:
            raise MissingError(f"{table} has no row for {' and '.join(map(str, wanted.values()))}.")
        return rows

    def values(
        self, table: str, column: str, key: str, names: Iterable[object], **wanted: object
    ) -> pd.Series:
        """`column` for each of `names`, which are looked up in the column `key`."""
        values = self.rows(table, **wanted).set_index(key)[column].reindex(list(names))
        if values.isna().any():
            raise MissingError(f"{table} has no {column} for {values.index[values.isna()][0]}.")
        return values

    def by_draw(
        self, table: str, column: str, key: str, names: Iterable[object], **wanted: object
    ) -> pd.DataFrame:
        """As `values`, with a row for each draw."""
        names = list(names)
        draws = self.rows(table, **wanted)["draw"].unique()
        return pd.DataFrame(
            [self.values(table, column, key, names, **wanted, draw=draw) for draw in draws], draws
        )

    def value(self, table: str, column: str, **wanted: object) -> float:
        value = self.rows(table, **wanted)[column].iloc[0]
        if pd.isna(value):
            raise MissingError(f"{table} has no {column} for {' and '.join(map(str, wanted.values()))}.")
        return float(value)


def over_draws(outcomes: Iterable[bool], shown: str) -> Finding:
    """A claim holds if it does in every draw, and fails if it does in none."""
    held = [bool(outcome) for outcome in outcomes]
    shown += f"; holds in {sum(held)} of {len(held)} draws" if len(held) > 1 else ""
    return Finding(held[0] if len(set(held)) == 1 else None, shown)


def spread(values: pd.Series, digits: int = 3) -> str:
    """One value, or the range of several."""
    return " to ".join(dict.fromkeys(f"{value:.{digits}f}" for value in (values.min(), values.max())))


def spearman(x: Iterable[float], y: Iterable[float]) -> float:
    """NaN if either side is constant."""
    return pearson(*(pd.Series(list(values)).rank().to_numpy() for values in (x, y)))


def listed(values: pd.Series, digits: int = 3) -> str:
    """'kl = 0.869, js = 0.416'."""
    return ", ".join(f"{name} = {value:.{digits}f}" for name, value in values.items())
