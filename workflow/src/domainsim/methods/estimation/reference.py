"""Labelled domains, and the label-free estimate that they give for a target."""

import logging
from functools import cached_property
from math import isnan
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints
from domainsim.errors import DomainsimError, counted
from domainsim.methods.estimation.backtest import Backtest
from domainsim.methods.estimation.belief import Belief, belief_from
from domainsim.methods.estimation.calibration import platt
from domainsim.methods.estimation.candidates import candidates
from domainsim.methods.estimation.distances import Distances
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.label_checks import copied_reference, fault_in_labels
from domainsim.methods.estimation.labels import LabelEvidence, usual_design_effect
from domainsim.methods.estimation.reliability import causes_of_doubt, wrong_class_order
from domainsim.scoring.metrics import GOLD, Metric
from domainsim.scoring.predictions import Predictions

logger = logging.getLogger(__name__)
#: The score of fewer examples is mostly noise.
MIN_EXAMPLES = 20
_POOLED = "small domains"


class Assessment(NamedTuple):
    target: Domain
    #: Each method's share in the estimate.
    weights: dict[str, float]
    belief: Belief
    #: The backtest's mean absolute error with the choice of a method counted in, or None without a backtest.
    mae: float | None
    #: Why it is not reliable.
    causes: list[str]
    evidence: LabelEvidence

    @property
    def method(self) -> str:
        return max(self.weights, key=self.weights.__getitem__)

    def reaches(self, score: float) -> bool:
        """Whether the estimate is at least that. If it is not reliable, the labels alone must show it."""
        if not self.causes:
            return self.evidence.interval().score >= score
        sample = self.evidence.sample
        return 0 < sample.size < sample.population and self.evidence.labels_alone().low >= score


class Reference:
    def __init__(self, predictions: Predictions, metric: Metric, seed: int) -> None:
        # An order of the classes that depends on neither their names nor their order as given decides ties.
        mass = predictions.probs.sum(axis=0).round(6)
        self._classes = [predictions.classes[place] for place in np.argsort(-mass, kind="stable")]
        self._metric = metric
        self._seed = seed
        domains = [
            self._domain(name, predictions.take(part)) for name, part in _usable_parts(predictions).items()
        ]
        self.domains = _with_gold_spans(domains)
        self.distances = Distances(self.domains)
        self.calibration = platt(self.domains)
        self._design_effect = usual_design_effect(self.domains, self.calibration)
        self._methods = candidates(self.distances)
        self.backtest = Backtest(self.domains, self._methods)
        self._copied = copied_reference(self.domains)
        self._wrong_order = wrong_class_order(self.domains)

    @cached_property
    def vocabulary(self) -> set[str]:
        return {word for domain in self.domains for word in domain.words.tokens()}

    def assess(self, predictions: Predictions) -> Assessment:
        target = self._domain("target", predictions)
        scores = {name: method(self.domains)(target) for name, method in self._methods.items()}
        choice = self.backtest.choose([name for name, score in scores.items() if not isnan(score)])
        estimate = sum(weight * scores[name] for name, weight in choice.weights.items() if weight)
        belief = belief_from(min(estimate, 100), choice.errors, self.domains, target)
        expected = self.calibration.shifted_to(belief.centre, target).counts_per_example(target)
        if bad_labels := fault_in_labels(target, expected, bool(self._copied)):
            target = self._domain("target", predictions.with_labels_of(np.arange(0)))
        causes = [*filter(None, (bad_labels, self._copied, self._wrong_order))]
        causes += causes_of_doubt(target, self.domains)
        if len(self.domains[0]) < MIN_EXAMPLES:
            causes.append(f"the reference has only {counted(len(self.domains[0]), 'labelled example')}")
        if len(target) < MIN_EXAMPLES:
            causes.append(f"the target has only {counted(len(target), 'example')}")
        if target.predictions.is_labelled.all():  # the score is measured, and only misread outputs spoil it
            causes = [self._wrong_order] if self._wrong_order else []
        mae = float(np.abs(choice.errors).mean()) if len(choice.errors) else None
        evidence = LabelEvidence(target, expected, self._design_effect, belief, reliable=not causes)
        return Assessment(target, choice.weights, belief, mae, causes, evidence)

    def _domain(self, name: str, predictions: Predictions) -> Domain:
        return Domain(name, predictions.in_order(self._classes), self._metric, self._seed)


def _usable_parts(predictions: Predictions) -> dict[str, Ints]:
    """Return the labelled examples of each domain. Domains that are too small are pooled."""
    is_labelled = predictions.is_labelled
    if n_unlabelled := int((~is_labelled).sum()):
        logger.warning("reference: left out %s without a label.", counted(n_unlabelled, "example"))
    parts = {name: part[is_labelled[part]] for name, part in predictions.examples_by_domain().items()}
    usable = {name: part for name, part in parts.items() if len(part) >= MIN_EXAMPLES}
    small = [name for name, part in parts.items() if 0 < len(part) < MIN_EXAMPLES]
    if not small:
        return usable
    pooled = np.concatenate([parts[name] for name in small])
    is_kept = len(pooled) >= MIN_EXAMPLES or not usable
    if is_kept:
        usable[small[0] if len(small) == 1 else _POOLED] = pooled
    if len(small) > 1 or not is_kept:
        treatment = "pooled" if is_kept else "left out"
        problem = f"{counted(len(small), 'domain')} with under {MIN_EXAMPLES} labelled examples"
        logger.warning("reference: %s %s, such as %r.", treatment, problem, small[0])
    return usable


def _with_gold_spans(domains: list[Domain]) -> list[Domain]:
    """Leave out the domains without gold spans, where span F1 is 0 whatever the model does."""
    kept = [domain for domain in domains if domain.true_counts[GOLD].any()]
    if not kept:
        raise DomainsimError("reference: its tags mark no spans. Give text with some, or use another metric.")
    for domain in domains:
        if domain not in kept:
            logger.warning("reference: left out %r, as its tags mark no spans.", domain.name)
    return kept
