"""Ridge logistic regression, with the fit that each group of rows would get without itself."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from domainsim.arrays import Flags, Floats

_MAX_STEPS = 50
_TOLERANCE = 0.02


def fit_logistic(
    x: Sequence[Floats], y: Sequence[Flags | Floats], trials: Sequence[Floats | int] = (), ridge: float = 1.0
) -> tuple[Floats, list[Floats]]:
    """Fit by Newton's method. For each group, `x` has a matrix of rows and `y` each row's successes.

    A row is one trial, unless `trials` says how many it stands for.

    Return the weights for all groups, and for each group the weights without it. The latter are one Newton
    step from the former, which spares a fit per group.
    """
    weights = np.zeros(x[0].shape[1])
    for _ in range(_MAX_STEPS):
        gradients, curvatures = [], []
        for rows, successes, n in zip(x, y, trials or [1] * len(x), strict=True):
            p = expit(rows @ weights)
            scaled = rows * np.sqrt(n * p * (1 - p))[:, None]
            gradients.append(rows.T @ (successes - n * p))
            curvatures.append(scaled.T @ scaled)
        gradient = np.sum(gradients, axis=0) - ridge * weights
        curvature = np.sum(curvatures, axis=0) + ridge * np.eye(len(weights))
        step = np.linalg.solve(curvature, gradient)
        if np.abs(step).max() < _TOLERANCE:  # the error after a step is about the step's square
            break
        weights = weights + step
    without_group = [
        weights + np.linalg.solve(curvature - group_curvature, gradient - group_gradient)
        for group_gradient, group_curvature in zip(gradients, curvatures, strict=True)
    ]
    return weights + step, without_group
