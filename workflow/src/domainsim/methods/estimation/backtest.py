"""Try every method on each reference domain in turn, as if that had no labels."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Flags, Floats
from domainsim.methods.estimation.belief import belief_from
from domainsim.methods.estimation.candidates import PRIOR_WEIGHTS, WITHOUT_BACKTEST, Method
from domainsim.methods.estimation.domain import Domain
from domainsim.progress import steps
from domainsim.scoring.holdout import summary
from domainsim.stats.regression import Interval

#: With more domains than this, several are left out at a time.
_MAX_FOLDS = 12
#: With fewer domains than this a winner would be luck.
MIN_TO_CHOOSE = 3
_LEAST_ERROR = 0.01


class Performance(NamedTuple):
    method: str
    #: The mean absolute error, the share of the 95% intervals that held, and their mean width.
    mae: float
    coverage: float
    interval_width: float
    n_domains: int


class Choice(NamedTuple):
    #: Each method's share in the estimate.
    weights: dict[str, float]
    #: Per domain, the error under the weights that the methods would have had without that domain.
    errors: Floats


class Backtest:
    def __init__(self, reference: Sequence[Domain], methods: Mapping[str, Method]) -> None:
        self._reference = reference
        self._methods = methods
        self._folds = np.arange(len(reference)) % _MAX_FOLDS
        n_folds = min(len(reference), _MAX_FOLDS)
        #: Method × domain; and that for each fold, from the backtest that the other folds would have had.
        self._errors = np.full((len(methods), len(reference)), np.nan)
        self._errors_without = np.full((n_folds, *self._errors.shape), np.nan)

        for fold in range(n_folds if n_folds > 1 else 0):
            self._errors[:, self._folds == fold] = self._try(fold)[:, self._folds == fold]
        pairs = list(combinations(range(n_folds), 2)) if n_folds > MIN_TO_CHOOSE else []
        for first, second in steps(pairs, "Backtesting"):
            errors = self._try(first, second)
            for absent, tried in ((first, second), (second, first)):
                self._errors_without[absent][:, self._folds == tried] = errors[:, self._folds == tried]

    def choose(self, usable: Sequence[str]) -> Choice:
        """The weights of the `usable` methods, and the errors of weighing them in that way."""
        is_usable = np.isin(list(self._methods), usable)
        errors = []
        for own, fold in zip(self._errors.T, self._folds, strict=True):
            if (applies := is_usable & ~np.isnan(own)).any():
                errors.append(self._weights(self._errors_without[fold], applies) @ np.nan_to_num(own))
        weights = self._weights(self._errors, is_usable).tolist()
        return Choice(dict(zip(self._methods, weights, strict=True)), np.array(errors))

    def table(self) -> list[Performance]:
        """List the methods, best first. Each domain's interval comes from the errors on the others."""
        scores = np.array([domain.score for domain in self._reference])
        rows = []
        for method, errors in zip(self._methods, self._errors, strict=True):
            tried = np.flatnonzero(~np.isnan(errors))
            intervals = np.full((3, len(scores)), np.nan)
            for place in tried.tolist():
                domain = self._reference[place]
                others = [other for other in self._reference if other is not domain]
                belief = belief_from(
                    domain.score + errors[place], errors[tried[tried != place]], others, domain
                )
                intervals[:, place] = belief.interval()
            if len(tried):
                mae, coverage, width = summary(Interval(*intervals), scores).values()
                rows.append(Performance(method, mae, coverage / 100, width, len(tried)))
        return sorted(rows, key=lambda row: row.mae)

    def _try(self, *folds: int) -> Floats:
        """Method × domain: the errors on the domains of these folds, with the labels of all others."""
        is_out = np.isin(self._folds, folds)
        known = [domain for domain, out in zip(self._reference, is_out, strict=True) if not out]
        errors = np.full_like(self._errors, np.nan)
        for row, method in enumerate(self._methods.values()):
            estimate = method(known)
            for place in np.flatnonzero(is_out).tolist():
                errors[row, place] = estimate(self._reference[place]) - self._reference[place].score
        return errors

    def _weights(self, errors: Floats, is_usable: Flags) -> Floats:
        """Each method's likelihood if its errors follow a Laplace distribution, which is MAE^(−n),
        times its prior weight.

        A clear winner takes all. Methods that the backtest cannot tell apart share the weight, because
        picking one of those would follow noise.
        """
        was_tried = ~np.isnan(errors)
        is_rival = is_usable & (was_tried.sum(axis=1) >= MIN_TO_CHOOSE)
        if not is_rival.any():
            return np.isin(list(self._methods), WITHOUT_BACKTEST) / len(WITHOUT_BACKTEST)
        common = was_tried[is_rival].all(axis=0)  # some methods are tried only on domains with text
        mae = np.abs(errors[np.ix_(is_rival, common)]).mean(axis=1).clip(_LEAST_ERROR)
        weights = np.zeros(len(errors))
        weights[is_rival] = (mae.min() / mae) ** common.sum()
        weights *= [PRIOR_WEIGHTS.get(name, 1) for name in self._methods]
        return weights / weights.sum()
