"""The counts and the score to expect, given each decision's chance of being right."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import expit, logit

from domainsim.arrays import Floats
from domainsim.methods.estimation.domain import Domain
from domainsim.scoring import metrics
from domainsim.scoring.metrics import GOLD, RIGHT, stack_counts

_MAX_SHIFT = 30.0
_BISECTIONS = 24


@dataclass(frozen=True, eq=False)
class Expectation:
    domain: Domain
    #: Per decision, its chance of being right. Decision × class: where the gold label lies if it is wrong.
    p_right: Floats
    instead: Floats
    #: How many gold spans are really missed for each that is expected to be. A wrong span does not always
    #: stand for one missed span, as a wrong class does for one missed label.
    miss_ratio: float = 1

    @cached_property
    def misses(self) -> Floats:
        """Per class, the gold labels or spans that the model does not get, before `miss_ratio`."""
        return (1 - self.p_right) @ self.instead + self.domain.overlooked

    @cached_property
    def counts(self) -> Floats:
        domain = self.domain
        right = np.bincount(domain.decisions.chosen, self.p_right, len(domain.predicted))
        return stack_counts(right, domain.predicted, right + self.miss_ratio * self.misses)

    @cached_property
    def counts_per_example(self) -> Floats:
        decisions = replace(self.domain.decisions, instead=self.instead)
        return decisions.expected_counts(self.p_right, self.miss_ratio)

    @property
    def score(self) -> float:
        return metrics.score(self.domain.metric, self.counts)

    @cached_property
    def variance(self) -> float:
        """How much the score would vary by chance if every decision's chance were exact, to first order."""
        size = self.counts.size
        single_counts = np.eye(size).reshape(size, *self.counts.shape)
        slopes = metrics.influence(self.domain.metric, single_counts, self.counts).reshape(self.counts.shape)
        if_right = (slopes[RIGHT] + slopes[GOLD])[self.domain.decisions.chosen]
        if_wrong = self.miss_ratio * self.instead @ slopes[GOLD]
        return float(self.p_right * (1 - self.p_right) @ (if_right - if_wrong) ** 2)

    def shifted_to(self, score: float) -> Self:
        """Multiply all odds by the one factor that comes nearest to giving that score."""
        log_odds = logit(self.p_right)
        low, high = -_MAX_SHIFT, _MAX_SHIFT
        for _ in range(_BISECTIONS):
            shift = (low + high) / 2
            shifted = replace(self, p_right=expit(log_odds + shift))
            low, high = (shift, high) if shifted.score < score else (low, shift)
        return shifted
