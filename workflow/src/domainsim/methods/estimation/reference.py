"""From a model's labelled outputs to a `Calibration`."""

import logging

import numpy as np

from domainsim.arrays import Ints
from domainsim.errors import DomainsimError, counted
from domainsim.methods.estimation.backtest import backtest
from domainsim.methods.estimation.calibration import Calibration, DomainSummary
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.estimator import Estimator
from domainsim.methods.estimation.label_checks import copied_reference
from domainsim.methods.estimation.labels import usual_design_effect
from domainsim.methods.estimation.reliability import MIN_EXAMPLES, most_unknown, wrong_class_order
from domainsim.scoring import metrics
from domainsim.scoring.metrics import GOLD, Metric
from domainsim.scoring.predictions import Predictions

logger = logging.getLogger(__name__)
_POOLED = "small domains"


def calibrate(predictions: Predictions, metric: Metric, seed: int) -> Calibration:
    # An order of the classes that depends on neither their names nor their order as given decides ties.
    mass = predictions.probs.sum(axis=0).round(6)
    predictions = predictions.in_order([predictions.classes[i] for i in np.argsort(-mass, kind="stable")])
    parts = _usable_parts(predictions).items()
    domains = _with_gold_spans([Domain(name, predictions.take(part), metric, seed) for name, part in parts])
    estimator = Estimator.fit(domains)
    record, table = backtest(domains)
    return Calibration(
        metric=metric,
        classes=list(predictions.classes),
        is_per_token=predictions.is_per_token,
        has_decisions=all(domain.predictions.answers.all() for domain in domains),
        has_own_rule=predictions.has_own_rule,
        estimator=estimator,
        record=record,
        design_effect=usual_design_effect(domains, estimator),
        backtest=table,
        domains=list(map(_summary, domains)),
        class_f1=metrics.class_f1(np.sum([one.true_counts / len(one) for one in domains], axis=0)).tolist(),
        highest_shares=np.max(
            [one.predicted / max(1, one.predicted.sum()) for one in domains], axis=0
        ).tolist(),
        most_unknown=most_unknown(domains),
        copied_labels=copied_reference(domains),
        wrong_order=wrong_class_order(domains),
    )


def _summary(domain: Domain) -> DomainSummary:
    return DomainSummary(
        name=domain.name,
        n_examples=len(domain),
        score=domain.score,
        own_score=domain.own_score,
        common_words="".join(domain.words.common),
    )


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
