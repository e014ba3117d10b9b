"""The default method: learn from labelled text which tokens the tagger gets wrong, and count the target's.

The labelled text must be new to the tagger. It is other domains' if there are any. Else it is the training
corpus's own, each part tagged by a model that was trained without it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit, stdtrit

from domainsim.arrays import Flags, Floats, Ints
from domainsim.corpus.blocks import blocks
from domainsim.corpus.corpus import Corpus, on_shared_vocabulary
from domainsim.corpus.sampling import sample_tokens
from domainsim.errors import DomainsimError
from domainsim.learners.tagger import Tagger, correct_tokens
from domainsim.methods.prediction.clues import FeatureExtractor, Observed
from domainsim.stats.logistic import fit_logistic

#: With this many labelled domains, their own errors give the interval.
ENOUGH_DOMAINS = 3
#: With fewer, the standard deviation that a new domain adds, as a share of the error rate. Set on Brown.
SHIFT = 0.09
_FOLDS, _MAX_FOLDS = 5, 10
_MAX_SEEN = 0.1
_CALIBRATION_TOKENS, _TARGET_TOKENS = 60_000, 150_000


class Labelled(NamedTuple):
    """A group of calibration text: a sample as the tagger saw it, and the (word, tag) pairs of all of it."""

    observed: Observed
    correct: Flags
    pairs: Ints
    counts: Ints


class Estimate(NamedTuple):
    accuracy: float
    low: float
    high: float
    #: The target's unknown-token rate, and the highest in the calibration text, in percent.
    unknown_pct: float
    calibrated_unknown_pct: float

    @property
    def is_extrapolated(self) -> bool:
        return self.unknown_pct > 1.25 * self.calibrated_unknown_pct + 1


def predict_accuracy(
    make: Callable[[], Tagger], train: Corpus, target: Corpus, calibration: Corpus | None, seed: int
) -> tuple[Estimate, str]:
    """The estimate for a tagger trained on `train`, and in words what it was calibrated on."""
    train, target, *more = on_shared_vocabulary(
        [train, replace(target, tags=None), *filter(None, [calibration])]
    )
    extractor = FeatureExtractor(make, train)
    if more:
        _check_is_new(more[0], train)
        folds, by_domain = _folds(more[0])
        groups = [labelled(extractor, more[0].take(fold), len(folds), seed) for fold in folds]
    else:
        groups, by_domain = held_out(make, train, seed)
    source = f"{len(groups)} {'domains' if by_domain else 'parts'} of {(more or [train])[0].name}"
    return Calibration(groups, by_domain).estimate(observe(extractor, target, seed)), source


def labelled(extractor: FeatureExtractor, text: Corpus, n_groups: int, seed: int) -> Labelled:
    """All corpora here and below must share one vocabulary and tag set."""
    pairs, counts = np.unique(_pairs(text), return_counts=True)
    sample = sample_tokens(text, _CALIBRATION_TOKENS // n_groups, seed)
    observed = extractor.read(sample)
    return Labelled(observed, correct_tokens(sample, observed.predicted), pairs, counts)


def held_out(make: Callable[[], Tagger], train: Corpus, seed: int) -> tuple[list[Labelled], bool]:
    """Each fold of the training corpus as a model of the others sees it; and whether folds are domains."""
    folds, by_domain = _folds(train)
    everything = np.arange(train.n_sentences)
    extractors = (FeatureExtractor(make, train.take(np.setdiff1d(everything, fold))) for fold in folds)
    return [
        labelled(w, train.take(f), len(folds), seed) for w, f in zip(extractors, folds, strict=True)
    ], by_domain


def observe(extractor: FeatureExtractor, target: Corpus, seed: int) -> Observed:
    return extractor.read(sample_tokens(target, _TARGET_TOKENS, seed))


class Calibration:
    """A model of which tokens are tagged right. `by_domain` says whether each group is a domain."""

    def __init__(self, groups: Sequence[Labelled], by_domain: bool) -> None:
        self._groups, self._by_domain = groups, by_domain and len(groups) >= ENOUGH_DOMAINS
        x = [_with_lexicon(g.observed, [other for other in groups if other is not g]) for g in groups]
        # Known and unknown words go wrong for other reasons, so each kind has its own model.
        self._weights, chances = {}, [np.empty(len(rows)) for rows in x]
        for kind in (False, True):
            tokens = [group.observed.unknown == kind for group in groups]
            own = [rows[which] for rows, which in zip(x, tokens, strict=True)]
            outcomes = [group.correct[which] for group, which in zip(groups, tokens, strict=True)]
            self._weights[kind], left_out = fit_logistic(own, outcomes)
            for number, weights in enumerate(left_out):
                chances[number][tokens[number]] = expit(own[number] @ weights)
        # The mean squared miss on a group that the model has not seen, and how much of that is luck.
        self._miss = np.mean(
            [(c.mean() - g.correct.mean()) ** 2 for c, g in zip(chances, groups, strict=True)]
        )
        self._luck = np.mean(list(map(_luck, chances)))

    def estimate(self, target: Observed) -> Estimate:
        x, n = _with_lexicon(target, self._groups), len(self._groups)
        chances = expit(np.where(target.unknown, x @ self._weights[True], x @ self._weights[False]))
        accuracy, luck = float(chances.mean()), _luck(chances)
        if self._by_domain:
            margin = stdtrit(n - 1, 0.975) * np.sqrt(max(self._miss - self._luck, 0) + luck)
        else:
            margin = 1.96 * np.sqrt(self._miss / n + luck + (SHIFT * (1 - accuracy)) ** 2)
        seen = max(group.observed.unknown.mean() for group in self._groups)
        bounds = np.clip([accuracy, accuracy - margin, accuracy + margin, target.unknown.mean(), seen], 0, 1)
        return Estimate(*(100 * bounds).tolist())


def _luck(chances: Floats) -> float:
    """The variance of a text's accuracy if each chance were exact; doubled, as errors come in clusters."""
    return float(2 * np.sum(chances * (1 - chances)) / len(chances) ** 2)


def _check_is_new(calibration: Corpus, train: Corpus) -> None:
    def sentences(corpus: Corpus) -> list[bytes]:
        return [words.tobytes() for words in np.split(corpus.words, corpus.offsets[1:-1])]

    seen = np.array(list(map(set(sentences(train)).__contains__, sentences(calibration))))
    if (share := np.average(seen, weights=calibration.lengths)) > _MAX_SEEN:
        raise DomainsimError(
            f"{calibration.name}: {share:.0%} of it is in the training corpus, which flatters the tagger. "
            "Calibrate on other text, or on none."
        )


def _folds(corpus: Corpus) -> tuple[list[Ints], bool]:
    """By domain if it has enough that are not tiny, and else by document; and which of the two."""
    if corpus.n_sentences < _FOLDS:
        raise DomainsimError(
            f"{corpus.name}: has under {_FOLDS} sentences, too few to calibrate on. Give more."
        )
    sizes = [corpus.lengths[corpus.sentences_of(domain)].sum() for domain in corpus.domains]
    if by_domain := ENOUGH_DOMAINS <= len(sizes) <= _MAX_FOLDS and min(sizes) >= max(sizes) / 20:
        folds = [corpus.sentences_of(domain) for domain in corpus.domains]
    else:
        numbers = blocks(corpus) % _FOLDS
        folds = [np.flatnonzero(numbers == fold) for fold in range(_FOLDS)]
    return folds, bool(by_domain)


def _pairs(corpus: Corpus) -> Ints:
    return corpus.words.astype(np.int64) * len(corpus.tagset) + corpus.require_tags("calibrating")


def _with_lexicon(observed: Observed, groups: Sequence[Labelled]) -> Floats:
    """The clues, and how often the word has the predicted tag in these groups."""
    text = observed.predicted
    asked, places = np.unique(_pairs(text), return_inverse=True)
    with_tag, with_word = np.zeros((2, len(asked)))
    for group in groups:
        totals = np.concatenate([[0], np.cumsum(group.counts)])
        first = asked - asked % len(text.tagset)
        for found, start, end in ((with_tag, asked, asked + 1), (with_word, first, first + len(text.tagset))):
            found += totals[np.searchsorted(group.pairs, end)] - totals[np.searchsorted(group.pairs, start)]
    odds = np.log((with_tag + 0.2) / (with_word - with_tag + 0.2))[places]
    never = ((with_tag == 0) & (with_word > 0))[places]
    return np.column_stack([observed.clues, odds, never, (with_word == 0)[places]])
