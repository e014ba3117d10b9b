"""The outcomes of self-training, and how well each measure's advice foretells them (4.4.3)."""

from typing import Any

import numpy as np
import pandas as pd

from domainsim.arrays import Flags, Floats
from domainsim.methods.selftraining import expects_gain
from domainsim.stats.scores import precision_recall_f
from domainsim.stats.significance import chi_square, f1_against_always
from domainsim.study.columns import TRIPLE

THRESHOLDS = np.arange(61) / 20
SIGNIFICANT = 0.05
_PERMUTATIONS = 2000


class Triples:
    def __init__(self, runs: pd.DataFrame, distances: pd.DataFrame, gain: str) -> None:
        self.runs = runs.drop_duplicates().sort_values(TRIPLE, ignore_index=True)
        self.change = self.runs["accuracy"] - self.runs["base_accuracy"]
        self.gains = ((self.change > 0) & ((self.runs["p"] < SIGNIFICANT) | (gain == "any"))).to_numpy()
        self.domains = pd.Index(sorted(self.runs["test_domain"].unique()))
        self._train, self._extra, self._test = (self.domains.get_indexer(self.runs[role]) for role in TRIPLE)
        #: Per measure, training domain × test domain.
        self.matrices = {
            measure: distances.pivot(index="train_domain", columns="test_domain", values=measure).to_numpy()
            for measure in distances.columns[2:]
        }

    def distances(self, measure: str) -> tuple[Floats, Floats, Floats]:
        """d1, d2 and d3."""
        matrix = self.matrices[measure]
        return (
            matrix[self._train, self._test],
            matrix[self._train, self._extra],
            matrix[self._extra, self._test],
        )

    def expected(self, measure: str, threshold: Any = 1) -> Flags:
        d1, _, d3 = self.distances(measure)
        return expects_gain(d1, d3, threshold)

    def scores(self, expected: Flags) -> dict[str, float]:
        scores = precision_recall_f(np.sum(self.gains & expected), expected.sum(), self.gains.sum())
        return dict(zip(("precision", "recall", "f1"), map(float, scores), strict=True))

    def contingency(self, expected: Flags) -> list[list[int]]:
        """Rows loss and gain; columns negative and positive."""
        return [
            [int(np.sum(row & column)) for column in (~expected, expected)]
            for row in (~self.gains, self.gains)
        ]

    def sweep(self, measure: str, among: Flags | bool = True) -> Floats:
        """F1 at each of `THRESHOLDS`."""
        expected, gains = self.expected(measure, THRESHOLDS[:, None]) & among, self.gains & among
        return precision_recall_f((expected & gains).sum(axis=1), expected.sum(axis=1), gains.sum()).f

    def best_threshold(self, measure: str, among: Flags | bool = True) -> float:
        """Of equally good ones, the nearest to 1."""
        f1 = self.sweep(measure, among)
        return float(min(THRESHOLDS[f1 >= f1.max() - 1e-9], key=lambda threshold: abs(threshold - 1)))

    def held_out(self, measure: str) -> Flags:
        """The advice with K chosen on the triples in which the test domain plays no part."""
        roles = np.array([self._train, self._extra, self._test])
        thresholds = [
            self.best_threshold(measure, (roles != domain).all(axis=0)) for domain in range(len(self.domains))
        ]
        return self.expected(measure, np.take(thresholds, self._test))

    def tests(self, measure: str, random: np.random.Generator) -> dict[str, float]:
        """χ² takes the triples as independent, though they share nine corpora. Permuting domains does not."""
        expected, matrix = self.expected(measure), self.matrices[measure]
        orders = random.permuted(np.tile(np.arange(len(self.domains)), (_PERMUTATIONS, 1)), axis=1)
        hits = [
            np.sum(
                self.gains & expects_gain(*(matrix[o[s], o[self._test]] for s in (self._train, self._extra)))
            )
            for o in orders
        ]
        independence = chi_square(self.contingency(expected))
        return {
            "chi_square": independence.statistic,
            "p_chi_square": independence.p,
            "p_domains": (1 + np.sum(hits >= np.sum(self.gains & expected))) / (1 + _PERMUTATIONS),
            "p_baseline": f1_against_always(self.gains, expected, random),
        }

    def picking(self, preference: Floats | None) -> dict[str, float]:
        """Per training and test domain, take the unlabelled corpus with the highest preference, or any."""
        table = self.runs.assign(preference=0 if preference is None else preference)
        pairs = table.groupby(["train_domain", "test_domain"])
        table["lost"] = pairs["accuracy"].transform("max") - table["accuracy"]
        table = table.assign(top_1_pct=100.0 * (table["lost"] == 0), change=self.change)
        picked = table[table["preference"] == pairs["preference"].transform("max")]
        means = picked.groupby(["train_domain", "test_domain"])[["top_1_pct", "lost", "change"]].mean().mean()
        return {
            "top_1_pct": means["top_1_pct"],
            "accuracy_lost": means["lost"],
            "accuracy_gained": means["change"],
        }
