"""Ridge regression from vectors to tags. It learns block by block, so a corpus need not fit in memory."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from domainsim.arrays import Floats, Ints

#: Token × value, in any precision.
Block = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class RidgeHead:
    """A linear score for each tag, fitted to 1 where a token has that tag and to 0 elsewhere."""

    #: The tags that occurred in training, and a column of `weights` for each.
    tags: Ints
    weights: Floats
    intercepts: Floats

    @classmethod
    def fit(cls, blocks: Iterable[Block], tags: Ints, ridge: float) -> Self:
        """Solve (XᵀX + ridge·I)·W = XᵀY for centred X and Y. The blocks together have a row per tag given."""
        from scipy.sparse import eye_array

        seen, classes, counts = np.unique(tags, return_inverse=True, return_counts=True)
        one_hot = eye_array(len(seen), format="csr")
        xx: Any = 0
        xy: Any = 0
        start = 0
        for block in blocks:
            x = block.astype(np.float64)
            xx += x.T @ x
            xy += x.T @ one_hot[classes[start : start + len(x)]]
            start += len(x)

        mean_x = xy.sum(axis=1) / len(tags)
        xx -= len(tags) * np.outer(mean_x, mean_x)
        xy -= np.outer(mean_x, counts)
        weights = np.linalg.solve(xx + ridge * np.eye(len(xx)), xy)
        return cls(seen, weights, counts / len(tags) - mean_x @ weights)

    def scores(self, vectors: Block) -> Floats:
        """Return a row per token, with a score for each tag."""
        return vectors.astype(np.float32, copy=False) @ self.weights.astype(np.float32) + self.intercepts

    def predict(self, vectors: Block) -> Ints:
        return self.tags[self.scores(vectors).argmax(axis=1)]

    def predict_with_confidence(self, vectors: Block) -> tuple[Ints, Floats]:
        """The confidence is the best score's lead over the next, up to 1."""
        scores = self.scores(vectors)
        ranked = np.sort(scores, axis=1)
        lead = ranked[:, -1] - (ranked[:, -2] if len(self.tags) > 1 else 0)
        return self.tags[scores.argmax(axis=1)], lead.clip(0, 1)
