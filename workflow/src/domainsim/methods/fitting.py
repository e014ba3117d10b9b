"""Fit lines from distances to scores (3.4.2), for the study and for `fit`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.corpus.sampling import sample_tokens
from domainsim.measures.profile import Profile
from domainsim.stats.regression import Linearity, leave_one_out, linearity, prediction_interval

#: Test corpora are measured whole if the largest has at most this many times the tokens of the smallest.
_ALIKE = 1.1
_SAMPLES = 5


def fit_table(distances: pd.DataFrame, scores: pd.Series) -> pd.DataFrame:
    """Say how well each column of distances fits, as in Table 3.3, best first."""
    rows = [(name, *linearity(values.to_numpy(), scores.to_numpy())) for name, values in distances.items()]
    return best_first(pd.DataFrame(rows, columns=["measure", *Linearity._fields]))


def best_first(table: pd.DataFrame) -> pd.DataFrame:
    """Sort by falling r². Rounding first keeps measures that differ only by scale in one order everywhere."""
    order = table.assign(r2=table["r2"].round(9)).sort_values(["r2", "measure"], ascending=[False, True])
    return table.loc[order.index]


def plot_points(distances: pd.DataFrame, scores: pd.Series) -> pd.DataFrame:
    """Return what a plot of score against distance shows: each pair, with its leave-one-out interval."""
    return pd.concat(
        pd.DataFrame({"measure": measure, "distance": values, "accuracy": scores})
        .assign(**leave_one_out(values.to_numpy(), scores.to_numpy())._asdict())
        .reset_index()
        for measure, values in distances.items()
    )


class Pair(NamedTuple):
    test: Profile
    train: Profile


class SizedPrediction(NamedTuple):
    predicted: float
    low: float
    high: float
    #: Whether the new distance lies outside those of the scored pairs.
    extrapolated: bool
    #: The size to which all test corpora were sampled, or None if they were measured whole.
    sampled_tokens: int | None


class ScoreLine:
    """A line from one distance to the scores of some pairs, which allows for the test corpora's sizes.

    Most distances fall as the test corpus grows, even if it stays the same kind of text, while a model's
    score does not. So a line that was fitted on test corpora of one size misleads about a corpus of another.
    """

    def __init__(
        self, scored: Sequence[Pair], scores: Floats, distance: Callable[[Profile, Profile], float], seed: int
    ) -> None:
        self._scored = scored
        self._scores = scores
        self._distance = distance
        self._seed = seed
        self._known_distances: dict[tuple[int | None, int], Floats] = {}

    def predict(self, new: Pair) -> SizedPrediction:
        """Where sizes differ, each test corpus is sampled to the smallest, several times over."""
        size = self._common_size(new.test.corpus.n_tokens)
        intervals = []
        outside = []
        for draw in range(_SAMPLES if size else 1):
            if (size, draw) not in self._known_distances:
                distances = [self._measure(pair, size, draw) for pair in self._scored]
                self._known_distances[size, draw] = np.array(distances)
            known = self._known_distances[size, draw]
            distance = self._measure(new, size, draw)
            intervals.append(np.ravel(prediction_interval(known, self._scores, np.array([distance]))))
            outside.append(not known.min() <= distance <= known.max())
        predicted, low, high = np.mean(intervals, axis=0).tolist()
        return SizedPrediction(predicted, low, high, bool(np.mean(outside) > 0.5), size)

    def _common_size(self, new_size: int) -> int | None:
        sizes = [new_size, *(pair.test.corpus.n_tokens for pair in self._scored)]
        return None if max(sizes) <= _ALIKE * min(sizes) else min(sizes)

    def _measure(self, pair: Pair, size: int | None, draw: int) -> float:
        if size is None:
            return self._distance(pair.test, pair.train)
        # A sample has whole sentences, and its last may be as long as a document.
        sample = sample_tokens(pair.test.corpus, size, self._seed, draw).head(size)
        return self._distance(Profile(sample), pair.train)
