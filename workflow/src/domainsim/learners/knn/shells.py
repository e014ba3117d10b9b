"""The nearest distances seen so far. TiMBL's k counts distinct distances, or shells, not instances."""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.kernels.compiled import inline
from domainsim.learners.knn.casebase import EPS


class Found(NamedTuple):
    """What a search leaves: the shells' distances, rising, and at least every row that lies in one."""

    shells: Floats
    rows: Ints
    distances: Floats


def empty_found(k: int, n_rows: int) -> Found:
    return Found(np.empty(k + 1), np.empty(n_rows, np.int64), np.empty(n_rows))


@inline
def admit(shells: Floats, k: int, distance: float) -> bool:
    """Say whether a distance is among the k nearest, and if so enter it. Empty shells are infinite."""
    for shell in range(k):
        if abs(distance - shells[shell]) < EPS:
            return True
        if distance < shells[shell]:
            for later in range(k - 1, shell, -1):
                shells[later] = shells[later - 1]
            shells[shell] = distance
            return True
    return False
