"""Accuracy and distance for each ordered pair of domains: the mean of its runs (3.4.2)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from domainsim.files import StrPath
from domainsim.learners.registry import headline_tagger
from domainsim.methods.fitting import fit_table, plot_points
from domainsim.replication.study.columns import PAIR, RUN, SCORING
from domainsim.tables import Tables, read_stacked


@dataclass(frozen=True)
class Pairs:
    """Two tables indexed by training and test domain: a column per tagger, and a column per measure."""

    accuracy: pd.DataFrame
    distance: pd.DataFrame
    #: The config's `lead_tagger`.
    lead: str | None = None
    #: The values of the columns `SCORING`. The baseline is its mean over pairs of different domains.
    scoring: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_runs(cls, runs: pd.DataFrame, distances: pd.DataFrame, lead: str | None = None) -> Pairs:
        accuracy = runs.groupby([*PAIR, "tagger"])["accuracy"].mean().unstack()
        distance = distances.groupby(PAIR)[list(distances.columns.drop(RUN))].mean()
        if "metric" not in runs:
            return cls(accuracy, distance, lead)
        across = runs[runs["train_domain"] != runs["test_domain"]]
        scoring = {name: runs[name].iloc[0] for name in SCORING} | {"baseline": across["baseline"].mean()}
        return cls(accuracy, distance, lead, scoring)

    @classmethod
    def read(cls, runs: Iterable[StrPath], distances: Iterable[StrPath], lead: str | None = None) -> Pairs:
        return cls.from_runs(read_stacked(runs), read_stacked(distances), lead)

    @property
    def tagger(self) -> str:
        return headline_tagger(self.accuracy.columns, self.lead)

    def where(self, wanted: pd.Series) -> Pairs:
        return replace(self, accuracy=self.accuracy[wanted], distance=self.distance[wanted])

    def with_scoring(self, tables: Tables) -> Tables:
        """Return the tables, each with the columns that say what its scores are."""
        return {name: table.assign(**self.scoring) for name, table in tables.items()}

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
