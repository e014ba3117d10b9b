"""Signs that the target lies outside what the reference covers, or that the reference is at fault."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from domainsim.errors import counted
from domainsim.methods.estimation.calibration import Calibration
from domainsim.methods.estimation.domain import Domain
from domainsim.scoring import metrics
from domainsim.scoring.decisions import decisions_of, tally
from domainsim.scoring.predictions import Predictions, join

#: The score of fewer examples is mostly noise.
MIN_EXAMPLES = 20
#: With fewer reference domains, the interval rests mostly on what is presumed.
ENOUGH_DOMAINS = 3
#: That does not hold for a classifier that errs on more than this share of texts.
_MOST_ERRORS = 0.4
#: The model's doubt, which is 100 minus the score that it expects, may exceed that on any reference domain by
#: the first factor plus the second over their number, since few domains span little; and by so many points.
_DOUBT_FACTORS = (1.25, 2)
_DOUBT_POINTS = 15
#: So many of a tagger's decisions may have to change class before their mix is like the reference's.
_CLASS_MIX_SLACK = 0.25
#: If another order of the classes gets this share of the model's errors right, the given one is suspect.
_SUSPECT_ORDER = 0.5
_MIN_ERRORS = 10


def causes_of_doubt(target: Domain, calibration: Calibration) -> list[str]:
    checks = (
        _other_rule,
        _other_confidence,
        _other_classes,
        _other_words,
        _weak_model,
        _tiny_reference,
        _tiny_target,
    )
    return [cause for check in checks if (cause := check(target, calibration))]


def _weak_model(_: Domain, calibration: Calibration) -> str | None:
    error_rate = calibration.record.error_rate
    if calibration.is_per_token or len(calibration.domains) >= ENOUGH_DOMAINS or error_rate <= _MOST_ERRORS:
        return None
    return f"the model errs on {error_rate:.0%} of the reference, and so weak a model needs three domains"


def _tiny_reference(_: Domain, calibration: Calibration) -> str | None:
    size = calibration.domains[0].n_examples
    return f"the reference has only {counted(size, 'labelled example')}" if size < MIN_EXAMPLES else None


def _tiny_target(target: Domain, _: Calibration) -> str | None:
    return f"the target has only {counted(len(target), 'example')}" if len(target) < MIN_EXAMPLES else None


def _other_rule(target: Domain, calibration: Calibration) -> str | None:
    if target.predictions.has_own_rule and not calibration.has_decisions:
        return "the target has the model's own decisions, but the reference lacks them"
    return None


def _other_confidence(target: Domain, calibration: Calibration) -> str | None:
    own = [domain.own_score for domain in calibration.domains]
    low, high = min(own), max(own)
    confidence = target.decisions.confidence
    noise = 200 * confidence.std() / np.sqrt(len(confidence)) if len(confidence) else 0
    factor = _DOUBT_FACTORS[0] + _DOUBT_FACTORS[1] / len(own)
    most, least = min(factor * (100 - low), 100 - low + _DOUBT_POINTS), (100 - high) / max(2, factor)
    if least - noise <= 100 - target.own_score <= most + noise:
        return None
    usual = f"{low:.1f}" if len(own) == 1 else f"{low:.1f} to {high:.1f}"
    direction = "less" if target.own_score < low else "more"
    return (
        f"the model is {direction} sure of itself than on any reference domain "
        f"(it expects {target.own_score:.1f}, against {usual})"
    )


def _other_classes(target: Domain, calibration: Calibration) -> str | None:
    """Check the mix of a tagger's decisions. For whole texts, the estimate corrects for other highest."""
    if not calibration.is_per_token:
        return None
    if not target.predicted.sum():
        return "the model finds no spans in the target"
    mix, highest = target.predicted / target.predicted.sum(), np.array(calibration.highest_shares)
    excess = (mix - highest).clip(0) - 2 * np.sqrt(mix * (1 - mix) / target.predicted.sum())
    if excess.clip(0).sum() <= _CLASS_MIX_SLACK + 1 / target.predicted.sum():
        return None
    worst = excess.argmax()
    return (
        f"the model chooses {target.decisions.classes[worst]!r} for {mix[worst]:.0%} of the target, "
        f"and for at most {highest[worst]:.0%} of a reference domain"
    )


def _other_words(target: Domain, calibration: Calibration) -> str | None:
    """Notice another language, in which the reference's common words have under half their usual share."""
    if (usual := calibration.most_unknown) is None or not target.words:
        return None
    unknown = target.words.share_outside(calibration.common_words)
    if 1 - unknown >= (1 - usual) / 2:
        return None
    return (
        f"{unknown:.0%} of the target's tokens are not common in the reference, against at most {usual:.0%}"
    )


def most_unknown(reference: Sequence[Domain]) -> float | None:
    """Return the greatest share of a domain's tokens that are common in no other. One alone is halved."""
    parts = [domain.words for domain in reference if domain.words]
    parts = [half for half in parts[0].halves() if half] if len(parts) == 1 else parts
    spread = Counter(digest for words in parts for digest in words.common)
    shared = {digest for digest, n in spread.items() if n > 1}
    return max(
        (words.share_outside(shared | (spread.keys() - words.common)) for words in parts), default=None
    )


def wrong_class_order(reference: Sequence[Domain]) -> str | None:
    classes = reference[0].predictions.classes
    shape = (len(classes), len(classes))
    every = [domain.predictions for domain in reference]
    confusion = np.sum([tally(one.probs.argmax(axis=1), one.gold, shape) for one in every], axis=0)
    n_errors = confusion.sum() - confusion.trace()
    enough = max(_MIN_ERRORS, _SUSPECT_ORDER * n_errors)
    if confusion.max(axis=1).sum() - confusion.trace() < enough:
        return None
    from scipy.optimize import linear_sum_assignment

    chosen, gold = linear_sum_assignment(confusion, maximize=True)
    if confusion[chosen, gold].sum() - confusion.trace() < enough:
        return None
    if every[0].scheme:
        # A model of IOB1 says I- where gold tags of IOB2 have B-, but swapping the two spoils its spans.
        names = np.array(classes, object)[gold]
        swapped = [replace(one, answers=names[one.probs.argmax(axis=1)]) for one in every]
        if _span_f1(swapped) <= _span_f1(every):
            return None
    worst = (confusion[chosen, gold] - confusion.diagonal()).argmax()
    return (
        f"the order of the classes seems wrong: where the model says {classes[worst]!r}, "
        f"the reference's label is mostly {classes[gold[worst]]!r}"
    )


def _span_f1(parts: Sequence[Predictions]) -> float:
    return metrics.score("span-f1", decisions_of(join(parts), "span-f1").true_counts().sum(axis=0))
