"""The outcomes of self-training, and how well each measure's advice foretells them (4.4.3)."""

from typing import Any

import numpy as np
import pandas as pd

from domainsim.arrays import Flags, Floats, Ints
from domainsim.methods.selftraining import expects_gain
from domainsim.replication.study.columns import PAIR, TRIPLE
from domainsim.stats.scores import precision_recall_f
from domainsim.stats.significance import chi_square, f1_against_always

#: The values of K that are tried in eq. 4.14: from 0 to 3 in steps of 0.05.
THRESHOLDS = np.arange(61) / 20
SIGNIFICANT = 0.05
_PERMUTATIONS = 2000
#: The permutations are tried in so many parts, to bound the memory that many domains take.
_BATCHES = 20


class Triples:
    """Every array here has a value per triple of training, unlabelled and test domain."""

    def __init__(self, runs: pd.DataFrame, distances: pd.DataFrame, gain: str) -> None:
        self.runs = runs.drop_duplicates().sort_values(TRIPLE, ignore_index=True)
        self.change = self.runs["accuracy"] - self.runs["base_accuracy"]
        gains = self.change > 0
        if gain == "significant":
            gains &= self.runs["p"] < SIGNIFICANT
        self.gains = gains.to_numpy()

        self.domains = pd.Index(sorted(self.runs["test_domain"].unique()))
        self._train, self._added, self._test = (self.domains.get_indexer(self.runs[role]) for role in TRIPLE)
        #: Per measure, training domain × test domain.
        self.matrices = {
            measure: distances.pivot(index="train_domain", columns="test_domain", values=measure).to_numpy()
            for measure in distances.columns.drop(PAIR)
        }

    def distances(self, measure: str) -> tuple[Floats, Floats, Floats]:
        """d1, d2 and d3, as `methods/selftraining.py` defines them."""
        matrix = self.matrices[measure]
        return (
            matrix[self._train, self._test],
            matrix[self._train, self._added],
            matrix[self._added, self._test],
        )

    def advice(self, measure: str, threshold: Any = 1) -> Flags:
        """Whether a gain is expected."""
        d1, _, d3 = self.distances(measure)
        return expects_gain(d1, d3, threshold)

    def scores(self, advice: Flags) -> dict[str, float]:
        scores = precision_recall_f(np.sum(self.gains & advice), advice.sum(), self.gains.sum())
        return dict(zip(("precision", "recall", "f1"), map(float, scores), strict=True))

    def contingency(self, advice: Flags) -> list[list[int]]:
        """The rows are loss and gain, and the columns negative and positive advice."""
        return [
            [int(np.sum(outcome & advised)) for advised in (~advice, advice)]
            for outcome in (~self.gains, self.gains)
        ]

    def f1_by_threshold(self, measure: str, among: Flags | bool = True) -> Floats:
        """For each of `THRESHOLDS`."""
        advice = self.advice(measure, THRESHOLDS[:, None]) & among
        gains = self.gains & among
        return precision_recall_f((advice & gains).sum(axis=1), advice.sum(axis=1), gains.sum()).f

    def best_threshold(self, measure: str, among: Flags | bool = True) -> float:
        """Of equally good ones, the nearest to 1."""
        f1 = self.f1_by_threshold(measure, among)
        return float(min(THRESHOLDS[f1 >= f1.max() - 1e-9], key=lambda threshold: abs(threshold - 1)))

    def held_out_advice(self, measure: str) -> Flags:
        """With K chosen on the triples in which the test domain plays no part."""
        roles = np.array([self._train, self._added, self._test])
        thresholds = [
            self.best_threshold(measure, (roles != domain).all(axis=0)) for domain in range(len(self.domains))
        ]
        return self.advice(measure, np.take(thresholds, self._test))

    def significance(self, measure: str, random: np.random.Generator) -> dict[str, float]:
        """χ² takes the triples as independent, though they share corpora. Permuting domains does not."""
        advice = self.advice(measure)
        matrix = self.matrices[measure]

        # The advice for every training, unlabelled and test domain, in that order.
        expected = expects_gain(matrix[:, None, :], matrix[None, :, :])
        train, added, test = (role[self.gains] for role in (self._train, self._added, self._test))

        def gains_foreseen(orders: Ints) -> Ints:
            """For each order, if each domain had the distances of another."""
            foreseen: Ints = expected[orders[:, train], orders[:, added], orders[:, test]].sum(axis=1)
            return foreseen

        orders = random.permuted(np.tile(np.arange(len(self.domains)), (_PERMUTATIONS, 1)), axis=1)
        observed = np.sum(self.gains & advice)
        as_good = sum(np.sum(gains_foreseen(batch) >= observed) for batch in np.array_split(orders, _BATCHES))
        independence = chi_square(self.contingency(advice))
        return {
            "chi_square": independence.statistic,
            "p_chi_square": independence.p,
            "p_domains": (1 + as_good) / (1 + _PERMUTATIONS),
            "p_baseline": f1_against_always(self.gains, advice, random),
        }

    def picking(self, preference: Floats | None) -> dict[str, float]:
        """Per training and test domain, take the unlabelled corpus with the highest preference, or any."""
        table = self.runs.assign(preference=0 if preference is None else preference)
        pairs = table.groupby(PAIR)
        lost = pairs["accuracy"].transform("max") - table["accuracy"]
        scores = {"top_1_pct": 100.0 * (lost == 0), "accuracy_lost": lost, "accuracy_gained": self.change}
        picked = table.assign(**scores)[table["preference"] == pairs["preference"].transform("max")]
        return picked.groupby(PAIR)[list(scores)].mean().mean().to_dict()
