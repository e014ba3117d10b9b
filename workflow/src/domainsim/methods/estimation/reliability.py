"""Signs that the target lies outside what the reference covers, or that the reference is at fault."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from domainsim.arrays import Floats
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.words import unknown_share
from domainsim.scoring import metrics
from domainsim.scoring.decisions import decisions_of, tally
from domainsim.scoring.predictions import Predictions, join

#: How far past the reference a target may lie: as a share of the most doubt that the model has there;
#: as a share of the decisions that would have to change class; and as a share of the tokens.
_CONFIDENCE_SLACK = 0.25
_CLASS_MIX_SLACK = 0.25
_UNKNOWN_SLACK = 0.2
#: If another order of the classes gets this share of the model's errors right, the given one is suspect.
_SUSPECT_ORDER = 0.5
_MIN_ERRORS = 10


def causes_of_doubt(target: Domain, reference: Sequence[Domain]) -> list[str]:
    checks = (_other_rule, _other_confidence, _other_classes, _other_words)
    return [cause for check in checks if (cause := check(target, reference))]


def _other_rule(target: Domain, reference: Sequence[Domain]) -> str | None:
    if target.predictions.has_own_rule and not all(one.predictions.answers.all() for one in reference):
        return "the target has the model's own decisions, but the reference lacks them"
    return None


def _other_confidence(target: Domain, reference: Sequence[Domain]) -> str | None:
    own = [domain.own_score for domain in reference]
    low, high = min(own), max(own)
    confidence = target.decisions.confidence
    noise = 200 * confidence.std() / np.sqrt(len(confidence)) if len(confidence) else 0
    if low - _CONFIDENCE_SLACK * (100 - low) - noise <= target.own_score <= high + (100 - high) / 2 + noise:
        return None
    usual = f"{low:.1f}" if len(own) == 1 else f"{low:.1f} to {high:.1f}"
    direction = "less" if target.own_score < low else "more"
    return (
        f"the model is {direction} sure of itself than on any reference domain "
        f"(it expects {target.own_score:.1f}, against {usual})"
    )


def _class_mix(domain: Domain) -> Floats:
    return domain.predicted / max(1, domain.predicted.sum())


def _other_classes(target: Domain, reference: Sequence[Domain]) -> str | None:
    if not target.predicted.sum():
        return "the model finds no spans in the target"
    mix = _class_mix(target)
    mixes = np.array([_class_mix(domain) for domain in reference])
    excess = (mix - mixes.max(axis=0)).clip(0) - 2 * np.sqrt(mix * (1 - mix) / target.predicted.sum())
    if excess.clip(0).sum() <= _CLASS_MIX_SLACK + 1 / target.predicted.sum():
        return None
    worst = excess.argmax()
    return (
        f"the model chooses {target.decisions.classes[worst]!r} for {mix[worst]:.0%} of the target, "
        f"and for at most {mixes[:, worst].max():.0%} of a reference domain"
    )


def _other_words(target: Domain, reference: Sequence[Domain]) -> str | None:
    samples = [domain.words.tokens() for domain in reference if domain.words]
    if not samples or not target.words:
        return None
    if len(samples) == 1:
        samples = [samples[0][: len(samples[0]) // 2], samples[0][len(samples[0]) // 2 :]]
    counts = [Counter(tokens) for tokens in samples]
    known: Counter[str] = Counter()
    for own in counts:
        known.update(own)
    # For a reference domain, a word is unknown if no other domain has it.
    usual = max(sum(n for word, n in own.items() if known[word] == n) / max(1, own.total()) for own in counts)
    unknown = unknown_share(target.words.tokens(), known)
    if unknown <= usual + _UNKNOWN_SLACK:
        return None
    return (
        f"{unknown:.0%} of the target's tokens are not in the reference, where at most {usual:.0%} is usual"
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
