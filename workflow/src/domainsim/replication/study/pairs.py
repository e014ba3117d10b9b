"""Accuracy and distance for each ordered pair of domains: the mean of its runs (3.4.2)."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from domainsim.files import StrPath
from domainsim.learners.registry import headline_tagger
from domainsim.methods.fitting import fit_table, plot_points
from domainsim.replication.study.columns import PAIR, RUN
from domainsim.tables import read_stacked


@dataclass(frozen=True)
class Pairs:
    """Two tables indexed by training and test domain: a column per tagger, and a column per measure."""

    accuracy: pd.DataFrame
    distance: pd.DataFrame

    @classmethod
    def from_runs(cls, runs: pd.DataFrame, distances: pd.DataFrame) -> Pairs:
        accuracy = runs.groupby([*PAIR, "tagger"])["accuracy"].mean().unstack()
        return cls(accuracy, distances.groupby(PAIR)[list(distances.columns.drop(RUN))].mean())

    @classmethod
    def read(cls, runs: Iterable[StrPath], distances: Iterable[StrPath]) -> Pairs:
        return cls.from_runs(read_stacked(runs), read_stacked(distances))

    @property
    def tagger(self) -> str:
        return headline_tagger(self.accuracy.columns)

    def where(self, wanted: pd.Series) -> Pairs:
        return Pairs(self.accuracy[wanted], self.distance[wanted])

    def domains(self, role: str) -> pd.Index:
        return self.accuracy.index.get_level_values(f"{role}_domain")

    def across_domains(self) -> Pairs:
        return self.where(self.domains("train") != self.domains("test"))

    def available(self, measures: Iterable[str], at_most: int) -> list[str]:
        """Return the measures that were computed. If none was, return the first `at_most` that were."""
        return [m for m in measures if m in self.distance] or list(self.distance.columns[:at_most])

    def linearity(self, tagger: str) -> pd.DataFrame:
        """Return each measure's fit in the layout of Table 3.3, best first."""
        return fit_table(self.distance, self.accuracy[tagger]).assign(tagger=tagger)

    def points(self, tagger: str, measures: Iterable[str]) -> pd.DataFrame:
        """What a plot of accuracy against distance shows: each pair, with its leave-one-out interval."""
        return plot_points(self.distance[list(measures)], self.accuracy[tagger]).assign(tagger=tagger)


def mbt_r2(fits: pd.DataFrame) -> pd.Series:
    """Table 3.4's r² by measure. Chapter 4 always runs the memory-based tagger, so another's gives none."""
    return fits[fits["tagger"] == "mbt"].set_index("measure")["r2"]
