"""Estimate the classes' shares in unlabelled texts, and correct the model's probabilities for them.

A model that is right for 90% of balanced texts is right for only half of those that it calls positive if
nine texts in ten are negative. The shares are found by expectation maximisation (Saerens et al. 2002), on
probabilities that were calibrated with a temperature and a bias for each class (Alexandari et al. 2020).
"""

from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import PositiveFloat

from domainsim.arrays import Floats
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.stored import Stored
from domainsim.scoring.metrics import GOLD
from domainsim.scoring.outputs import softmax
from domainsim.seeds import stream

_LEAST_PROBABILITY = 1e-6
_RIDGE = 0.1
#: The fit takes a sample with about this many probabilities, but at least this many texts of each domain.
_SAMPLE_CELLS = 300_000
_MIN_SAMPLE = 200
#: The reference's shares count for this part of the target, however large that is. A model's leaning
#: towards one class in a new domain looks like a shift too, and does not average out.
_PULL = 0.1
_TOLERANCE = 1e-5
_MAX_ROUNDS = 300


class ClassShift(Stored):
    #: With equal shares, a class's calibrated logit is `slope` × its log probability + its bias.
    slope: float
    biases: list[float]
    #: The classes' shares in the mean reference domain.
    shares: list[PositiveFloat]

    @classmethod
    def fit(cls, reference: Sequence[Domain]) -> Self:
        """Fit by maximum likelihood, given each domain's own shares. All domains count equally."""
        from scipy.optimize import minimize

        counts = np.array([domain.true_counts[GOLD] for domain in reference]) + 0.5
        shares = counts / counts.sum(axis=1, keepdims=True)
        size = max(_MIN_SAMPLE, _SAMPLE_CELLS // shares.size)
        samples = [
            (one.predictions, stream(one.seed, "shift").permutation(len(one))[:size]) for one in reference
        ]
        sizes = np.array([len(rows) for _, rows in samples])
        logits = _logits(np.concatenate([predictions.probs[rows] for predictions, rows in samples]))
        gold = np.concatenate([predictions.gold[rows] for predictions, rows in samples])
        at_gold = np.arange(len(gold)), gold
        offsets, weights = np.log(shares).repeat(sizes, axis=0), (sizes.mean() / sizes).repeat(sizes)

        def loss_and_gradient(values: Floats) -> tuple[float, Floats]:
            residuals = softmax(values[0] * logits + values[1:] + offsets)
            loss = -weights @ np.log(residuals[at_gold] + np.finfo(float).tiny)
            residuals[at_gold] -= 1
            gradient = np.append(weights @ (residuals * logits).sum(axis=1), weights @ residuals)
            return loss + _RIDGE / 2 * values @ values, gradient + _RIDGE * values

        start = np.append(1.0, np.zeros(shares.shape[1]))
        slope, *biases = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x.tolist()
        return cls(slope=slope, biases=biases, shares=shares.mean(axis=0).tolist())

    def corrected(self, probs: Floats) -> Floats:
        """Return the calibrated probabilities, under the shares that explain these texts best."""
        likelihoods = softmax(self.slope * _logits(probs) + self.biases)
        shares = np.array(self.shares)
        # One further text for each class keeps a few texts of many classes from confirming themselves.
        presumed = shares * (_PULL * len(probs) + len(shares))
        for _ in range(_MAX_ROUNDS):
            counts = shares * (1 / (likelihoods @ shares) @ likelihoods) + presumed
            previous, shares = shares, counts / counts.sum()
            if np.abs(shares - previous).max() < _TOLERANCE:
                break
        return likelihoods * shares / (likelihoods @ shares)[:, None]

    def distance(self, shares: Floats) -> float:
        """Return the angle between these shares and the reference's, after taking the roots of both.

        It is about 0.1 for 60% against 50%, and also for 6% against 2%.
        """
        return float(np.arccos(min(1.0, np.sqrt(shares * self.shares).sum())))


def _logits(probs: Floats) -> Floats:
    return np.log(probs.clip(_LEAST_PROBABILITY))
