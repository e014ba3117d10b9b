"""The rules that turn an effect and its interval into a word."""

from collections.abc import Sequence
from itertools import combinations
from math import nan
from typing import NamedTuple

import numpy as np

from domainsim.replication.evidence.claims import Effect
from domainsim.replication.evidence.intervals import Estimate, differ, pool

#: The verdicts on one corpus, and across corpora. Both run from the weakest to the strongest.
ON_A_CORPUS = FAILS, NOT_RUN, INCONCLUSIVE, WEAKER, HOLDS = (
    "fails", "not-run", "inconclusive", "weaker", "holds",
)  # fmt: skip
ACROSS_CORPORA = NOT_FOUND, TOO_FEW, UNDECIDED, DEPENDS, _, GENERAL = (
    "not found", "too few", "undecided", "depends", WEAKER, "general",
)  # fmt: skip
_POOLED_WORDS = {HOLDS: GENERAL, WEAKER: WEAKER, FAILS: NOT_FOUND, INCONCLUSIVE: UNDECIDED}
#: With fewer corpora than this, nothing is said across them.
MIN_CORPORA = 3


class Result(NamedTuple):
    """What was found for one effect, in the effect's own unit."""

    verdict: str
    effect: float = nan
    low: float = nan
    high: float = nan
    null: float = nan
    #: For a claim with a margin, the margin's upper end.
    bound: float = nan
    #: Across corpora: the range in which the effect on one more corpus should lie.
    new_low: float = nan
    new_high: float = nan


def on_a_corpus(effect: Effect, estimate: Estimate, null: float) -> Result:
    """Judge an effect by its interval. One that has none is inconclusive."""
    value = float(effect.scale.back(estimate.centre))
    low, high = map(float, effect.scale.back(estimate.interval()))
    if effect.margin:
        floor, bound = effect.margin
        is_inside, is_outside = floor <= low and high <= bound, high < floor or low > bound
        verdict = HOLDS if is_inside else FAILS if is_outside else INCONCLUSIVE
    else:
        bound = null if effect.bound is None else effect.bound
        if low > null:
            verdict = HOLDS if value >= bound else WEAKER
        else:
            verdict = FAILS if high < bound else INCONCLUSIVE
    return Result(verdict, value, low, high, null, bound)


def across_corpora(effect: Effect, estimates: Sequence[Estimate], nulls: Sequence[float]) -> Result:
    """Judge the mean over corpora by the same rules, unless the verdict depends on the corpus.

    It depends if the corpora differ by more than chance, and two of them have different decided verdicts
    and intervals that do not meet.
    """
    if len(estimates) < MIN_CORPORA:
        return Result(TOO_FEW)
    mean, new = pool(estimates)
    pooled = on_a_corpus(effect, mean, float(np.mean(nulls)))
    each = [on_a_corpus(effect, *corpus) for corpus in zip(estimates, nulls, strict=True)]
    decided = sorted((one for one in each if one.verdict != INCONCLUSIVE), key=lambda one: one.effect)
    conflict = any(a.verdict != b.verdict and a.high < b.low for a, b in combinations(decided, 2))
    new_low, new_high = map(float, effect.scale.back(new.interval()))
    verdict = DEPENDS if conflict and differ(estimates) else _POOLED_WORDS[pooled.verdict]
    return pooled._replace(verdict=verdict, new_low=new_low, new_high=new_high)


def weakest(parts: Sequence[Result], order: Sequence[str]) -> int:
    """Return the position of the part with the weakest verdict, and among those the least sure one."""

    def strength(part: Result) -> tuple[int, float]:
        clearance = abs(part.effect - part.bound) / max(part.high - part.low, 1e-12)
        return order.index(part.verdict), -clearance if part.verdict in (FAILS, NOT_FOUND) else clearance

    return parts.index(min(parts, key=strength))
