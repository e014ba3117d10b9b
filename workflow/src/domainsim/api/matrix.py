"""The distances between every two of many corpora."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

from domainsim.api.results import Result, Summary, TextTable
from domainsim.api.saving import save_table
from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError
from domainsim.measures.distance import compare, signature
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import Measure
from domainsim.progress import steps
from domainsim.replication.study.columns import PAIR
from domainsim.stats.scaling import plane


@dataclass(frozen=True, eq=False, repr=False)
class DistanceMatrices(Result):
    corpora: list[str]
    measures: list[Measure]
    #: A row for each pair of training and test corpus, and a column for each measure.
    pairs: pd.DataFrame
    signature: str

    def matrix(self, measure: Measure) -> pd.DataFrame:
        """The training corpora are the rows, and the test corpora the columns."""
        return self.pairs[measure.id].unstack().loc[self.corpora, self.corpora]

    def save(self, folder: Path) -> None:
        """For each measure: its matrix, a heat map, and a map on which near corpora lie together."""
        for measure in self.measures:
            name = re.sub(r"[^\w.-]", "-", measure.id)  # a user's measure has a path in its id
            matrix = self.matrix(measure)
            save_table(folder, f"matrix-{name}", matrix.add_prefix("on:").reset_index())

            cells = self.pairs[measure.id].reset_index(name="distance").assign(measure=measure.id)
            save_table(folder, f"heatmap-{name}", cells, "heatmaps:distances")

            points, share_shown = plane(measure.as_distance(matrix).to_numpy())
            places = pd.DataFrame(points, columns=["x", "y"]).assign(
                domain=self.corpora, shown_pct=100 * share_shown, measure=measure.id
            )
            save_table(folder, f"map-{name}", places, "scatter:domain_map")

    def _json(self) -> dict[str, Any]:
        matrices = {measure.id: self.matrix(measure).to_dict("index") for measure in self.measures}
        return {"corpora": self.corpora, "matrix": matrices, "signature": self.signature}

    def _summary(self) -> Summary:
        # The columns are numbered like the rows, because names would make the table too wide.
        numbers = [str(number + 1) for number in range(len(self.corpora))]
        summary: Summary = []
        for measure in self.measures:
            rows = [
                (f"{number} {name}", *(f"{value:.4g}" for value in values))
                for number, (name, values) in zip(numbers, self.matrix(measure).iterrows(), strict=True)
            ]
            summary += [TextTable([f"{measure.id}: train \\ test", *numbers], rows), ""]
        return [*summary, self.signature]


def compare_all(
    corpora: Mapping[str, Corpus], measures: list[Measure], options: MeasureOptions
) -> DistanceMatrices:
    if len(corpora) < 2:
        raise DomainsimError(
            "a distance needs two corpora. Give TEST and TRAIN, or one path with several domains."
        )
    shared = comparable(list(corpora.values()), options.lowercase)
    profiles = dict(zip(corpora, map(Profile, shared), strict=True))
    distances = {
        (train, test): compare(profiles[test], profiles[train], measures, options)
        for train, test in steps(list(product(profiles, repeat=2)), "Measuring distances")
    }
    pairs = pd.DataFrame.from_dict(distances, orient="index").rename_axis(PAIR)
    return DistanceMatrices(list(corpora), measures, pairs, signature(measures, options))
