"""A claim of the dissertation: its words, the tables that its judge is given, and what that gives back."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import pandas as pd

from domainsim.replication.study.themes import Theme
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

    def r2(self, measures: Iterable[str], table: str = "table-3.3", tagger: str = "mbt") -> pd.Series:
        """Each measure's r² with accuracy, from a table in the layout of Table 3.3."""
        return self.values(table, "r2", "measure", measures, tagger=tagger)


Judge = Callable[[Evidence], Finding]


class Claim(NamedTuple):
    id: str
    #: The claim in a few words, for a reader who has not met it.
    name: str
    theme: Theme
    #: Where the dissertation or the poster makes it.
    source: str
    statement: str
    #: In words, what `judge` tests.
    criterion: str
    judge: Judge
    #: What was published, where that is too little for the judge to run on.
    published: Callable[[Evidence], str] | None
    #: The corpora that helped to choose between readings of the text that bear on it.
    not_blind_on: tuple[str, ...]
    #: If the registered criterion could pass a result that contradicts the claim: how, in a sentence.
    corrected: str


def claim(
    id: str,
    source: str,
    statement: str,
    criterion: str,
    published: Callable[[Evidence], str] | None = None,
    not_blind_on: tuple[str, ...] = (),
    name: str = "",
    theme: Theme = Theme.OTHER,
    corrected: str = "",
) -> Callable[[Judge], Claim]:
    """Make a judge into a claim. The report finds every claim in a section's `claims.py`."""
    return lambda judge: Claim(
        id, name or statement, theme, source, statement, criterion, judge, published, not_blind_on, corrected
    )


class OtherReading(NamedTuple):
    """A second test of a claim, chosen after seeing Brown. It stands beside the registered one."""

    #: That of the claim.
    id: str
    #: Its value in the column `reading`.
    reading: str
    #: What it tests, in a few words.
    name: str
    #: What the registered criterion misses, in a sentence.
    reason: str
    criterion: str
    judge: Judge
    published: Callable[[Evidence], str] | None


def other_reading(
    id: str,
    reading: str,
    name: str,
    reason: str,
    criterion: str,
    published: Callable[[Evidence], str] | None = None,
) -> Callable[[Judge], OtherReading]:
    """As `claim`. The report finds these in a section's `claims.py` too."""
    return lambda judge: OtherReading(id, reading, name, reason, criterion, judge, published)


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
