"""Where the score is expected to be lost. All this rests on the model's confidence, and none on labels."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints
from domainsim.methods.estimation.calibration import Calibration, DomainSummary
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.expectation import Expectation
from domainsim.methods.estimation.words import digest, likeness, unpacked
from domainsim.scoring import metrics
from domainsim.scoring.metrics import GOLD, PREDICTED

_MAX_WORDS = 10
_MAX_TARGET_DOMAINS = 20
_MIN_OCCURRENCES = 5
_MIN_SLICE = 20
#: In standard errors: how much less sure than usual the model must be of a word for it to be listed.
_CLEARLY = 3.0


class ClassLoss(NamedTuple):
    name: str
    #: Its percentage of the model's decisions on the target.
    share: float
    reference_f1: float
    expected_f1: float


class DoubtfulWord(NamedTuple):
    word: str
    occurrences: int
    #: The mean probability, in percent, of the class chosen for this word or for the texts that have it.
    confidence: float
    #: Whether it is among the common words of some reference domain.
    in_reference: bool


class Slice(NamedTuple):
    name: str
    n_examples: int
    confidence: float
    expected_score: float


def class_losses(expectation: Expectation, calibration: Calibration) -> list[ClassLoss]:
    """List the classes, the greatest loss first."""
    target, expected = expectation.domain, expectation.counts
    shares = 100 * target.predicted / max(1, target.predicted.sum())
    columns = (shares, np.array(calibration.class_f1), metrics.class_f1(expected))
    losses = [
        ClassLoss(name, *(float(column[place]) for column in columns))
        for place, name in enumerate(target.decisions.classes)
        if expected[PREDICTED, place] + expected[GOLD, place] >= 1
    ]
    return sorted(losses, key=lambda loss: loss.expected_f1 - loss.reference_f1)


def doubtful_words(target: Domain, known: set[str]) -> list[DoubtfulWord]:
    """List the words of which the model is least sure. `known` has the digests of the reference's words."""
    predictions = target.predictions
    confidence = 100 * predictions.confidence
    offsets = predictions.offsets.tolist()
    words: list[str] = []
    units: list[int] = []
    for example, own in target.words.by_example.items():
        if not predictions.is_per_token:
            words += (distinct := dict.fromkeys(own))
            units += [example] * len(distinct)
        elif len(own) == offsets[example + 1] - offsets[example]:
            words += own
            units += range(offsets[example], offsets[example + 1])
    if not words or not confidence.std():
        return []
    numbers = {word: number for number, word in enumerate(Counter(words))}
    ids = np.fromiter(map(numbers.__getitem__, words), np.int64, len(words))
    counts = np.bincount(ids)
    means = np.bincount(ids, confidence[units]) / counts
    clearness = (confidence[units].mean() - means) * np.sqrt(counts) / confidence.std()
    listed = [
        word for word, n in numbers.items() if counts[n] >= _MIN_OCCURRENCES and clearness[n] >= _CLEARLY
    ]
    listed.sort(key=lambda word: (-round(clearness[numbers[word]], 9), word))
    return [
        DoubtfulWord(word, int(counts[numbers[word]]), float(means[numbers[word]]), digest(word) in known)
        for word in listed[:_MAX_WORDS]
    ]


def slices(expectation: Expectation) -> list[Slice]:
    """List some parts of the target, the lowest expected score first."""
    target, expected = expectation.domain, expectation.counts_per_example
    decisions = target.decisions
    n_decisions = np.bincount(decisions.examples, minlength=len(target))
    confidence = np.bincount(decisions.examples, 100 * decisions.confidence, len(target))
    found = [
        Slice(
            name,
            len(examples),
            float(confidence[examples].sum() / n_decisions[examples].sum()),
            metrics.score(target.metric, expected[examples].sum(axis=0)),
        )
        for name, examples in _groups(target).items()
        if _MIN_SLICE <= len(examples) < len(target) and n_decisions[examples].any()
    ]
    return sorted(found, key=lambda one: one.expected_score)


def nearest_domain(target: Domain, calibration: Calibration) -> tuple[DomainSummary, str]:
    """Return the nearest domain, and whether it is so by its common words or by the model's confidence."""

    def overlap(domain: DomainSummary) -> float:
        return likeness(target.words.common, unpacked(domain.common_words))

    if overlap(nearest := max(calibration.domains, key=overlap)):
        return nearest, "words"
    return min(calibration.domains, key=lambda domain: abs(domain.own_score - target.own_score)), "confidence"


def _groups(target: Domain) -> dict[str, Ints]:
    by_domain = target.predictions.examples_by_domain()
    largest = sorted(by_domain, key=lambda name: -len(by_domain[name]))[:_MAX_TARGET_DOMAINS]
    groups = {f"domain {name}": by_domain[name] for name in largest}
    if not target.words:
        return groups
    examples = np.array(list(target.words.by_example))
    texts = target.words.by_example.values()
    lengths = np.array([len(words) for words in texts])
    short, long = np.quantile(lengths, [1 / 4, 3 / 4], method="nearest")
    if short < long:
        groups[f"at most {short} tokens"] = examples[lengths <= short]
        groups[f"at least {long} tokens"] = examples[lengths >= long]
    return groups
