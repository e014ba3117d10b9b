"""A summary of the outputs on one domain, small enough to fit every method hundreds of times."""

from functools import cached_property

import numpy as np
from scipy.special import logit

from domainsim.arrays import Floats
from domainsim.methods.estimation.words import Words, words_of
from domainsim.scoring import metrics
from domainsim.scoring.decisions import decisions_of, sum_rows, tally
from domainsim.scoring.metrics import GOLD, RIGHT, Metric, stack_counts
from domainsim.scoring.predictions import Predictions
from domainsim.seeds import stream

_STEP = 0.05
#: The log odds of the confidence in each bin. A float32 holds no probability between the last and 1.
LOG_ODDS = np.arange(-7, 17, _STEP)


class Domain:
    """The outputs on one domain. Members that use labels apply only if every example has them."""

    def __init__(self, name: str, predictions: Predictions, metric: Metric, seed: int) -> None:
        self.name = name
        self.predictions = predictions
        self.metric = metric
        self.seed = seed
        self.decisions = decisions = decisions_of(predictions, metric)

        log_odds = logit(decisions.confidence.clip(0, 1)).clip(LOG_ODDS[0], LOG_ODDS[-1])
        #: Per decision, its bin.
        self.bins = np.rint((log_odds - LOG_ODDS[0]) / _STEP).astype(np.int64)
        self._chosen = tally(self.bins, decisions.chosen, (len(LOG_ODDS), len(decisions.classes)))
        self._instead = sum_rows(decisions.instead, self.bins, len(LOG_ODDS))
        self._overlooked = decisions.overlooked.sum(axis=0)
        #: Per bin, the number of decisions and of right ones. Per class, the number of decisions.
        self.in_bin = self._chosen.sum(axis=1)
        self.right_in_bin = np.bincount(self.bins, decisions.is_right, len(LOG_ODDS))
        self.predicted = self._chosen.sum(axis=0)

    def __len__(self) -> int:
        return len(self.predictions)

    def expected_counts(self, p_right: Floats, miss_ratio: float) -> Floats:
        """Return the domain's counts if each bin's decisions are right with that probability."""
        right = p_right @ self._chosen
        return stack_counts(right, self.predicted, right + miss_ratio * self.expected_misses(p_right))

    def expected_misses(self, p_right: Floats) -> Floats:
        """Per class, the gold labels or spans that the model does not get."""
        return (1 - p_right) @ self._instead + self._overlooked

    @cached_property
    def own_score(self) -> float:
        """The score that the model expects of itself, if its probabilities are taken at face value."""
        decisions = self.decisions
        right = np.bincount(decisions.chosen, decisions.confidence, len(self.predicted))
        gold = right + self._overlooked if self.metric == "span-f1" else self.predictions.probs.sum(axis=0)
        return metrics.score(self.metric, stack_counts(right, self.predicted, gold))

    @cached_property
    def words(self) -> Words:
        return words_of(self.predictions, stream(self.seed, "words"))

    @cached_property
    def true_counts(self) -> Floats:
        return self.decisions.true_counts().sum(axis=0)

    @cached_property
    def score(self) -> float:
        return metrics.score(self.metric, self.true_counts)

    @cached_property
    def n_missed(self) -> float:
        return float(self.true_counts[GOLD].sum() - self.true_counts[RIGHT].sum())

    @cached_property
    def sampling_variance(self) -> float:
        """The variance of the score, if as many examples were drawn again."""
        return float(
            np.sum(metrics.influence(self.metric, self.decisions.true_counts(), self.true_counts) ** 2)
        )
