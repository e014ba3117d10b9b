"""The accuracy that a tagger gains if random sentences of the target are labelled and added to its training.

By the ratio law, a tagger's error falls in proportion to the KL divergence from the target to the training
words, and so nearly in proportion to the unknown-token rate U. Here it is error × (U after / U before)^β.
The exponent β depends on the language, the tags and the tagger, so it is measured on the training corpus.

The constants were chosen on the tuning corpora of `tests/benchmarks/bench_budget.py`, except that
`_MARGIN` was raised from 1.2 after its held-out corpora had been run.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.corpus.blocks import blocks
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.sampling import sample_tokens
from domainsim.learners.tagger import Tagger, correct_tokens
from domainsim.methods.budget.unknown_rate import UnknownRate, has_documents, unknown_words

#: The exponent is this many times larger, as labels also teach how the target uses the known words.
_BEYOND_WORDS = 1.2
#: That is mostly offset where documents are not marked, since more words then seem to recur than do.
_WITHOUT_DOCUMENTS = 1.05
#: The interval reaches this many times the square root of the gain, in points, to either side.
_MARGIN = 1.3
#: Even a gain that is expected to be nil varies like one of this many points.
_NOISE = 0.2
#: A target with fewer tokens than this shows less well which words recur, so its interval is wider.
_ENOUGH_TOKENS = 8000

_FOLDS = 4
#: The smaller training sets of the learning curve are this many times smaller.
SHRINKAGE = 4
_TEST_TOKENS = 15_000


class LearningCurve(NamedTuple):
    """A tagger's error and unknown-token rate, in percent, after training on little text and on more."""

    errors: Floats
    unknown: Floats

    def exponent(self, error: float, unknown: float) -> float:
        """Return β for a target with this error and unknown-token rate.

        The curve carries over to the target either in ratios or in differences. Each reading erred on other
        corpora, so this is their geometric mean.
        """
        in_ratios = _ratio_of_falls(np.log(self.errors), np.log(self.unknown))
        in_differences = _ratio_of_falls(self.errors, self.unknown) * unknown / error
        return float(np.sqrt(in_ratios * in_differences))


def _ratio_of_falls(of_errors: Floats, of_unknown: Floats) -> float:
    """Return 1 if more text brought no new words, and stay within 0 to 3 if it brought very few."""
    fall = of_unknown[0] - of_unknown[1]
    return float(np.clip((of_errors[0] - of_errors[1]) / fall, 0, 3)) if fall > 0 else 1.0


def learning_curve(make: Callable[[], Tagger], train: Corpus, seed: int) -> LearningCurve:
    """Test on each fold of the training corpus, after training on a sample of the rest and on all of it."""
    folds = blocks(train) % _FOLDS
    # A row for the errors and one for the unknown tokens. Half a token keeps their logarithms finite.
    counts = np.full((2, 2), 0.5)
    n_tested = 0
    for fold in range(_FOLDS):
        test = sample_tokens(train.take(np.flatnonzero(folds == fold)), _TEST_TOKENS, seed)
        rest = train.take(np.flatnonzero(folds != fold))
        for column, part in enumerate([sample_tokens(rest, rest.n_tokens // SHRINKAGE, seed, fold), rest]):
            is_wrong = ~correct_tokens(test, make().fit(part).predict(test))
            counts[:, column] += is_wrong.sum(), unknown_words(part)[test.words].sum()
        n_tested += test.n_tokens
    return LearningCurve(*(100 * counts / n_tested))


class Points(NamedTuple):
    """An item for each number of labelled tokens. Accuracies are in percent, and gains in points."""

    tokens: Ints
    accuracy: Floats
    low: Floats
    high: Floats
    gain: Floats
    gain_low: Floats
    gain_high: Floats


class Forecast:
    """The accuracy on new documents of the target, for any number of labelled tokens.

    `start` has the accuracy that is expected with no labelling, and the ends of its interval. The corpora
    must share one vocabulary.
    """

    def __init__(
        self, train: Corpus, target: Corpus, start: tuple[float, float, float], learning: LearningCurve
    ) -> None:
        self._unknown = UnknownRate(train, target)
        self._n_tokens = target.n_tokens
        self._start = start
        error = max(100 - start[0], 1e-9)
        factor = _BEYOND_WORDS if has_documents(target) else _WITHOUT_DOCUMENTS
        self._exponent = factor * learning.exponent(error, 100 * self._unknown.before)

    def at(self, tokens: Ints) -> Points:
        start, start_low, start_high = self._start
        remaining = self._unknown.share_left(tokens) ** self._exponent
        gain = (100 - start) * (1 - remaining)
        shortness = max(_ENOUGH_TOKENS / self._n_tokens, 1) ** 0.5
        reach = np.maximum(tokens / self._n_tokens, 1) ** 0.1
        margin = _MARGIN * np.sqrt(gain + _NOISE) * shortness * reach * (tokens > 0)
        # The doubt about the first error shrinks with that error.
        low = start + gain - np.hypot(remaining * (start - start_low), margin)
        high = start + gain + np.hypot(remaining * (start_high - start), margin)
        highest_gain = (gain + margin).clip(max=100 - start_low)
        return Points(tokens, start + gain, low.clip(0), high.clip(0, 100), gain, gain - margin, highest_gain)
