"""Signs that labels are not what an estimate takes them for: gold answers for a random sample of the rows."""

from collections.abc import Sequence

import numpy as np

from domainsim.arrays import Flags, Floats, Ints
from domainsim.errors import counted
from domainsim.methods.estimation.domain import Domain
from domainsim.scoring import metrics
from domainsim.scoring.metrics import GOLD, PREDICTED, RIGHT

#: None of this many expected events happens by chance once in 400 times.
_DUE = 6
#: Past that, one event in this many may happen, as when a few of the model's answers were corrected.
_FEW = 12
#: No model gets this many reference examples right without one error.
_TOO_MANY_RIGHT = 100
#: In standard errors: how far the labelled examples may lie from the mean of all.
_SUSPECT = 3.5


def copied_reference(reference: Sequence[Domain]) -> str | None:
    """Say so if a reference domain's labels seem to be the model's own decisions."""
    flawless = [domain for domain in reference if not _has_errors(domain).any()]
    is_all = len(flawless) == len(reference) and sum(map(len, flawless)) >= _TOO_MANY_RIGHT
    due = _DUE + np.log(len(reference))  # among many small domains, some are flawless by chance
    for domain in flawless:
        if is_all or len(domain) >= _TOO_MANY_RIGHT or np.sum(1 - domain.decisions.confidence) >= due:
            return (
                f"every label of the reference domain {domain.name!r} is the model's own choice, so they "
                "seem to be its predictions. Name the field of the gold labels with --tag-column"
            )
    return None


def fault_in_labels(target: Domain, expected: Floats, is_reference_copied: bool) -> str | None:
    """Say why the target's labels cannot be used, if so. `expected` has each example's expected counts."""
    is_labelled = target.predictions.is_labelled
    if not is_labelled.any():
        return None
    has_errors = _has_errors(target)[is_labelled]
    chance_of_errors = np.minimum(_errors(expected[is_labelled]), 1)
    if _far_too_few(has_errors, chance_of_errors) or (is_reference_copied and not has_errors.any()):
        return (
            f"the target's labels contradict the model in {counted(int(has_errors.sum()), 'row')} of "
            f"{len(has_errors):,}, so they seem to be its predictions, and were not used. Take that field "
            "out, or name the field of the gold labels with --tag-column"
        )
    if is_labelled.all():
        return None
    remedy = "no random sample, and were not used. Take them out, and label the rows that --to-label chooses"
    if _far_too_few(~has_errors, 1 - chance_of_errors, due=_DUE / 2):
        return (
            "the target's labels nearly all contradict the model. Unless it fails utterly on this text, only "
            f"its mistakes were labelled, so they are {remedy}"
        )
    if _stands_out(_ranks(metrics.influence(target.metric, expected, expected.sum(axis=0))), is_labelled):
        return (
            f"the target's labels are for clearly easier or harder rows than the rest, so they are {remedy}"
        )
    for has_class in (expected[:, PREDICTED] > 0).T:
        is_common = is_labelled.sum() * has_class.var() >= 1
        if is_common and _stands_out(has_class * 1.0, is_labelled, slack=2):
            return f"the target's labels favour some of the predicted classes, so they are {remedy}"
    return None


def favours_some(groups: Sequence[Ints], is_labelled: Flags) -> bool:
    """Whether the labels lie in some of these groups of examples, more than a random sample's would."""
    examples = np.arange(len(is_labelled))
    return any(_stands_out(np.isin(examples, group).astype(float), is_labelled, slack=1) for group in groups)


def _errors(counts: Floats) -> Floats:
    """Return each example's number of wrong decisions, or of missed gold answers if those are more."""
    totals = counts.sum(axis=2)
    return np.maximum(totals[:, PREDICTED], totals[:, GOLD]) - totals[:, RIGHT]


def _has_errors(domain: Domain) -> Flags:
    return _errors(domain.decisions.true_counts()) > 0


def _far_too_few(happened: Flags, chances: Floats, due: float = _DUE) -> bool:
    return bool(happened.sum() <= (chances.sum() - due) / _FEW)


def _stands_out(values: Floats, is_labelled: Flags, slack: float = 0) -> bool:
    """Whether the labelled values' sum is too far from that of a random sample, by more than `slack`."""
    size = is_labelled.sum()
    error = values.std() * np.sqrt(size * (1 - size / len(values)))
    return bool(abs(values[is_labelled].sum() - size * values.mean()) > _SUSPECT * error + slack + 1e-9)


def _ranks(values: Floats) -> Floats:
    """Rank the values. Equal ones share a rank."""
    _, places, counts = np.unique(values.round(12), return_inverse=True, return_counts=True)
    return (counts.cumsum() - counts / 2)[places]
