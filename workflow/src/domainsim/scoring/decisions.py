"""What a metric scores: the class of each text or token, or each span that the model found."""

from dataclasses import dataclass
from typing import cast

import numpy as np
from scipy.sparse import csr_array

from domainsim.arrays import Flags, Floats, Ints
from domainsim.scoring.metrics import Metric, stack_counts
from domainsim.scoring.predictions import UNLABELLED, Predictions
from domainsim.scoring.spans import Scheme


@dataclass(frozen=True, eq=False)
class Decisions:
    #: The classes, or for spans their types.
    classes: tuple[str, ...]
    #: Per decision: its example, its class, the model's probability for it, and whether the labels agree.
    examples: Ints
    chosen: Ints
    confidence: Floats
    is_right: Flags
    #: Decision × class: where the gold label lies if the decision is wrong. Each row sums to 1.
    instead: Floats
    #: Example × class: the gold labels or spans, and the spans that the model expects to have overlooked.
    gold: Floats
    overlooked: Floats

    def true_counts(self) -> Floats:
        """Return the counts as example × 3 × class. They mean nothing for an example without labels."""
        return stack_counts(self._per_example(self.is_right), self._per_example(1), self.gold)

    def expected_counts(self, p_right: Floats, miss_ratio: float) -> Floats:
        """Return the counts to expect if each decision is right with that probability.

        `miss_ratio` is the number of gold spans that are really missed for each that is expected to be.
        """
        right = self._per_example(p_right)
        missed = sum_rows(self.instead, self.examples, len(self.gold), 1 - p_right) + self.overlooked
        return stack_counts(right, self._per_example(1), right + miss_ratio * missed)

    def _per_example(self, weights: Floats | Flags | float) -> Floats:
        return tally(self.examples, self.chosen, self.gold.shape, weights)


def decisions_of(predictions: Predictions, metric: Metric) -> Decisions:
    return _of_spans(predictions) if metric == "span-f1" else _of_units(predictions)


def tally(rows: Ints, columns: Ints, shape: tuple[int, ...], weights: Floats | Flags | float = 1) -> Floats:
    """A table with the sum of the weights in each cell."""
    cells = np.bincount(rows * shape[1] + columns, np.broadcast_to(weights, len(rows)), shape[0] * shape[1])
    return cells.reshape(shape).astype(np.float64)


def sum_rows(matrix: Floats, groups: Ints, n_groups: int, weights: Floats | Flags | float = 1) -> Floats:
    """The weighted sum of each group's rows."""
    values = np.broadcast_to(weights, len(groups)).astype(np.float64)
    return csr_array((values, (groups, np.arange(len(groups)))), (n_groups, len(groups))) @ matrix


def other_classes(probs: Floats, chosen: Ints) -> Floats:
    """Return each class's probability, given that the chosen one is wrong."""
    # The tiny addition spreads a decision's doubt evenly if all other probabilities are 0.
    others = probs + np.finfo(float).tiny
    others[np.arange(len(chosen)), chosen] = 0
    return others / others.sum(axis=1, keepdims=True)


def _of_units(predictions: Predictions) -> Decisions:
    chosen, gold = predictions.chosen, predictions.gold
    shape = (len(predictions), len(predictions.classes))
    return Decisions(
        classes=predictions.classes,
        examples=predictions.examples,
        chosen=chosen,
        confidence=predictions.confidence,
        is_right=chosen == gold,
        instead=other_classes(predictions.probs, chosen),
        gold=tally(predictions.examples, gold.clip(0), shape, gold != UNLABELLED),
        overlooked=np.zeros(shape),
    )


def _of_spans(predictions: Predictions) -> Decisions:
    """A span is as sure as its least sure token."""
    scheme = cast(Scheme, predictions.scheme)
    found, gold = predictions.spans()
    is_outside = scheme.table(scheme.classes)[0][predictions.chosen] < 0
    # The tokens between two spans count as sure, so that they cannot be the least.
    confidence = np.where(is_outside, 1, predictions.confidence)

    gold_end, gold_type = np.full((2, len(is_outside)), -1)
    gold_end[gold.starts], gold_type[gold.starts] = gold.ends, gold.types
    shape = (len(predictions), len(scheme.types))
    return Decisions(
        classes=scheme.types,
        examples=predictions.examples[found.starts],
        chosen=found.types,
        confidence=np.minimum.reduceat(confidence, found.starts),
        is_right=(gold_end[found.starts] == found.ends) & (gold_type[found.starts] == found.types),
        instead=np.eye(len(scheme.types))[found.types],
        gold=tally(predictions.examples[gold.starts], gold.types, shape),
        overlooked=sum_rows(predictions.probs, predictions.examples, len(predictions), is_outside)
        @ scheme.first_tags(predictions.chosen[found.starts]),
    )
