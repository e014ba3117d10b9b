"""The two 95% intervals: over the domains of one corpus, and over corpora.

Both are Student's t intervals, on a scale on which the errors are about normal. `bench_judges.py` measures
their coverage, and that of the bootstrap, which fell short of 95%.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import chdtrc, ndtri, stdtr, stdtrit

from domainsim.arrays import Floats

#: With fewer domains there is no interval.
MIN_DOMAINS = 4
#: Fisher's z is infinite at 1.
_MAX_R = 0.9999
#: So that an effect which is the same without each domain has a finite weight.
_MIN_ERROR = 1e-9


class Scale(NamedTuple):
    """A transformation under which an effect's errors are about normal, and its inverse."""

    to: Callable[[Any], Any]
    back: Callable[[Any], Any]


PLAIN = Scale(lambda value: value, lambda value: value)
RATIO = Scale(np.log, np.exp)
R = Scale(lambda r: np.arctanh(np.clip(r, -_MAX_R, _MAX_R)), np.tanh)
R2 = Scale(lambda r2: R.to(np.sign(r2) * np.sqrt(np.abs(r2))), lambda z: np.tanh(z) * np.abs(np.tanh(z)))
#: A mean over several lines is about normal as it is, and Fisher's z would only widen its interval.
MEAN_R2 = Scale(lambda r2: r2, lambda r2: np.clip(r2, -1, 1))
PERCENT = Scale(lambda share: share, lambda share: np.clip(share, 0, 100))


class Estimate(NamedTuple):
    """An effect and its standard error, both on the effect's `Scale`, from so many domains or corpora."""

    centre: float
    error: float
    units: int

    def interval(self) -> Floats:
        margin: float = stdtrit(self.units - 1, 0.975) * self.error
        return np.array([self.centre - margin, self.centre + margin])


def jackknife(whole: float, without_each: Floats) -> Estimate:
    """Estimate the error from how the effect moves when each domain is left out, in all of its roles."""
    count = len(without_each)
    has_error = count >= MIN_DOMAINS and np.isfinite(without_each).all()
    return Estimate(whole, np.sqrt((count - 1) * np.var(without_each)) if has_error else np.nan, count)


def pool(corpora: Sequence[Estimate]) -> tuple[Estimate, Estimate]:
    """Return the mean over two or more corpora, and the effect to expect on one more.

    Each corpus counts once. Weights would rest on errors from a handful of domains, and would favour the
    corpora whose error came out small by luck. The spread of the effects already includes those errors.
    """
    centres, count = [corpus.centre for corpus in corpora], len(corpora)
    mean, sd = float(np.mean(centres)), float(np.std(centres, ddof=1))
    return Estimate(mean, sd / count**0.5, count), Estimate(mean, sd * (1 + 1 / count) ** 0.5, count)


def differ(corpora: Sequence[Estimate]) -> bool:
    """Test at 5% whether the corpora differ by more than their errors allow.

    This is Cochran's Q, with each t turned into the normal score of the same probability.
    """
    centres, errors, units = np.array([corpus for corpus in corpora if np.isfinite(corpus.error)]).T
    errors = np.maximum(errors, _MIN_ERROR)
    t = (centres - np.average(centres, weights=errors**-2)) / errors
    return bool(chdtrc(len(t) - 1, np.sum(ndtri(stdtr(units - 1, t)) ** 2)) < 0.05)
