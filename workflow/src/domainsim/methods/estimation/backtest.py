"""Estimate each reference domain in turn as if it had no labels, also with its classes shifted."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from domainsim.methods.estimation.belief import TrackRecord, angle_of, noise_variance
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.estimator import Estimator, Guess
from domainsim.progress import steps
from domainsim.seeds import stream

#: With more domains than this, several are left out at a time.
_MAX_FOLDS = 12
#: A shifted batch has this many texts of one class, and this many of all others.
_SHIFTED_SIZES = (270, 30)
#: Each of a domain's commonest classes gets such a batch, if it and the others each have enough texts.
_SHIFTED_CLASSES = 3
_MIN_TO_SHIFT = 10
#: The table has these beside the methods: their weighted sum, and the reference's mean score as a baseline.
ESTIMATE, MEAN = "estimate", "mean"


class Performance(NamedTuple):
    method: str
    #: The mean absolute error, the share of the 95% intervals that held, and their mean width.
    mae: float
    coverage: float
    interval_width: float
    n_domains: int
    #: The mean absolute error with shifted classes, if the model classifies whole texts.
    shifted_mae: float | None


class _Trial(NamedTuple):
    fold: int
    is_shifted: bool
    truth: float
    guess: Guess
    #: The score by each method of the table.
    scores: dict[str, float]


def backtest(reference: Sequence[Domain]) -> tuple[TrackRecord, list[Performance]]:
    """Return the estimate's record, and a table of the methods, best first. One domain gives no table."""
    trials = list(_trials(reference))
    methods = dict.fromkeys(method for trial in trials for method in trial.scores)
    table = [_performance(method, trials, reference) for method in methods]
    return _record(ESTIMATE, trials, reference), sorted(table, key=lambda row: row.mae)


def _trials(reference: Sequence[Domain]) -> Iterator[_Trial]:
    n_folds = min(len(reference), _MAX_FOLDS)
    for fold in steps(range(n_folds if n_folds > 1 else 0), "Backtesting"):
        known = _without(fold, reference)
        estimator, mean = Estimator.fit(known), float(np.mean([domain.score for domain in known]))
        for domain in reference[fold::_MAX_FOLDS]:
            for batch in (domain, *shifted_batches(domain)):
                guess = estimator.guess(batch)
                scores = {ESTIMATE: guess.score, **guess.scores, MEAN: mean}
                yield _Trial(fold, batch is not domain, batch.score, guess, scores)


def _without(fold: int, reference: Sequence[Domain]) -> list[Domain]:
    return [domain for number, domain in enumerate(reference) if number % _MAX_FOLDS != fold]


def _record(method: str, trials: Sequence[_Trial], reference: Sequence[Domain]) -> TrackRecord:
    natural, shifted = (
        [
            (angle_of(trial.scores[method]) - angle_of(trial.truth)) ** 2 - noise_variance(trial.guess)
            for trial in trials
            if trial.is_shifted == is_shifted
        ]
        for is_shifted in (False, True)
    )
    scores = [domain.score for domain in reference]
    return TrackRecord(
        n_domains=len(natural),
        squared_error=max(0, fmean(natural or [0])),
        shifted_squared_error=max(0, fmean(shifted or natural or [0])),
        lowest=min(scores),
        highest=max(scores),
        error_rate=1 - fmean(domain.right_in_bin.sum() / max(1, domain.in_bin.sum()) for domain in reference),
    )


def _performance(method: str, trials: Sequence[_Trial], reference: Sequence[Domain]) -> Performance:
    """Sum up one method. Each domain's interval comes from that method's errors on the other domains."""
    tried = [trial for trial in trials if method in trial.scores]
    records = {
        fold: _record(method, [trial for trial in tried if trial.fold != fold], _without(fold, reference))
        for fold in {trial.fold for trial in tried}
    }
    natural = [
        (records[trial.fold].belief(trial.guess, trial.scores[method]).interval(), trial.truth)
        for trial in tried
        if not trial.is_shifted
    ]
    shifted = [abs(trial.scores[method] - trial.truth) for trial in tried if trial.is_shifted]
    return Performance(
        method,
        mae=fmean(abs(interval.score - truth) for interval, truth in natural),
        coverage=fmean(interval.covers(truth) for interval, truth in natural),
        interval_width=fmean(interval.width for interval, _ in natural),
        n_domains=len(natural),
        shifted_mae=fmean(shifted) if shifted else None,
    )


def shifted_batches(domain: Domain) -> Iterator[Domain]:
    """Draw batches in which one class has 90% of the texts. Tokens cannot be drawn by class."""
    if domain.predictions.is_per_token:
        return
    gold = domain.predictions.gold
    random = stream(domain.seed, "shifted batches")
    for common in np.argsort(-np.bincount(gold), kind="stable")[:_SHIFTED_CLASSES]:
        pools = np.flatnonzero(gold == common), np.flatnonzero(gold != common)
        if min(map(len, pools)) >= _MIN_TO_SHIFT:
            # A text is drawn twice only once all have been drawn.
            drawn = [
                np.resize(random.permutation(pool), n) for pool, n in zip(pools, _SHIFTED_SIZES, strict=True)
            ]
            yield domain.take(np.concatenate(drawn))
