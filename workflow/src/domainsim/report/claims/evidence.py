"""What a judge is given, and what it gives back."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import pandas as pd


class MissingError(Exception):
    """The tables lack a value that the claim needs."""


class Finding(NamedTuple):
    holds: bool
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

    def value(self, table: str, column: str, **wanted: object) -> float:
        value = self.rows(table, **wanted)[column].iloc[0]
        if pd.isna(value):
            raise MissingError(f"{table} has no {column} for {' and '.join(map(str, wanted.values()))}.")
        return float(value)


def spearman(x: Iterable[float], y: Iterable[float]) -> float:
    return float(pd.Series(list(x)).rank().corr(pd.Series(list(y)).rank()))


def listed(values: pd.Series, digits: int = 3) -> str:
    """'kl = 0.869, js = 0.416'."""
    return ", ".join(f"{name} = {value:.{digits}f}" for name, value in values.items())
