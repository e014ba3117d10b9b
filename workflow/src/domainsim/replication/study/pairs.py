"""Accuracy and distance for each ordered pair of domains: the mean of its runs (3.4.2)."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from domainsim.files import StrPath
from domainsim.learners.registry import headline_tagger
from domainsim.methods.fitting import best_first as best_first
from domainsim.methods.fitting import fit_table, plot_points
from domainsim.replication.study.columns import PAIR, RUN
from domainsim.stats.regression import r2_interval
from domainsim.tables import read_stacked

_RESAMPLES = 2000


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
        """The layout of Table 3.3, best measure first, and r with its published sign."""
        return fit_table(self.distance, self.accuracy[tagger]).assign(tagger=tagger)

    def r2_intervals(self, tagger: str, random: np.random.Generator) -> pd.DataFrame:
        """The central 95% of each measure's r² when whole domains are drawn with replacement.

        Pairs share their domains, so they cannot be drawn one by one. A pair counts as often as the product
        of its two domains' draws, and a resample needs three different domains to give a line.
        """
        domains = self.domains("test").unique()
        counts = random.multinomial(len(domains), np.full(len(domains), 1 / len(domains)), _RESAMPLES)
        counts = counts[np.count_nonzero(counts, axis=1) >= 3]
        train, test = (counts[:, domains.get_indexer(self.domains(role))] for role in ("train", "test"))
        y = self.accuracy[tagger].to_numpy()
        rows = [(name, *r2_interval(x.to_numpy(), y, train * test)) for name, x in self.distance.items()]
        return pd.DataFrame(rows, columns=["measure", "r2_low", "r2_high"])

    def points(self, tagger: str, measures: Iterable[str]) -> pd.DataFrame:
        """What a plot of accuracy against distance shows: each pair, with its leave-one-out interval."""
        return plot_points(self.distance[list(measures)], self.accuracy[tagger]).assign(tagger=tagger)


def mbt_r2(fits: pd.DataFrame) -> pd.Series:
    """Table 3.4's r² by measure. Chapter 4 always runs the memory-based tagger, so another's gives none."""
    return fits[fits["tagger"] == "mbt"].set_index("measure")["r2"]
