"""A model's outputs on one domain or batch, with the sums that the methods ask for again and again."""

from functools import cached_property

import numpy as np
from scipy.special import logit

from domainsim.arrays import Floats, Ints
from domainsim.methods.estimation.words import Words, words_of
from domainsim.scoring import metrics
from domainsim.scoring.decisions import decisions_of
from domainsim.scoring.metrics import GOLD, RIGHT, Metric, stack_counts
from domainsim.scoring.predictions import Predictions
from domainsim.seeds import stream

_STEP = 0.05
#: The log odds of the confidence in each bin. A float32 holds no probability between the last and 1.
LOG_ODDS = np.arange(-7, 17, _STEP).round(2)


class Domain:
    """The members that need labels are only for reference domains, in which every example has them."""

    def __init__(self, name: str, predictions: Predictions, metric: Metric, seed: int) -> None:
        self.name = name
        self.predictions = predictions
        self.metric = metric
        self.seed = seed
        self.decisions = decisions = decisions_of(predictions, metric)

        log_odds = logit(decisions.confidence.clip(0, 1)).clip(LOG_ODDS[0], LOG_ODDS[-1])
        #: Per decision, its bin.
        self.bins = np.rint((log_odds - LOG_ODDS[0]) / _STEP).astype(np.int64)
        #: Per bin, the number of decisions and of right ones. Per class, the number of decisions.
        self.in_bin = np.bincount(self.bins, minlength=len(LOG_ODDS))
        self.right_in_bin = np.bincount(self.bins, decisions.is_right, len(LOG_ODDS))
        self.predicted = np.bincount(decisions.chosen, minlength=len(decisions.classes))
        #: Per class, the spans that the model expects to have overlooked.
        self.overlooked = decisions.overlooked.sum(axis=0)

    def __len__(self) -> int:
        return len(self.predictions)

    def take(self, examples: Ints) -> "Domain":
        return Domain(self.name, self.predictions.take(examples), self.metric, self.seed)

    @cached_property
    def own_score(self) -> float:
        """The score that the model expects of itself, if its probabilities are taken at face value."""
        decisions = self.decisions
        right = np.bincount(decisions.chosen, decisions.confidence, len(self.predicted))
        gold = right + self.overlooked if self.metric == "span-f1" else self.predictions.probs.sum(axis=0)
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
        """The number of gold labels or spans that the model did not get."""
        return float(self.true_counts[GOLD].sum() - self.true_counts[RIGHT].sum())
