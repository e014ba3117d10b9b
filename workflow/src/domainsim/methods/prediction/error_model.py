"""The default method: learn from labelled text which tokens the tagger gets wrong, and count the target's.

The labelled text must be new to the tagger. It is other domains' if there are any. Else it is the training
corpus's own, each part tagged by a model that was trained without it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from domainsim.arrays import Flags, Floats, Ints
from domainsim.corpus.blocks import blocks
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.sampling import sample_tokens
from domainsim.corpus.tagsets import tagset_mismatch
from domainsim.learners.tagger import Tagger, correct_tokens
from domainsim.methods.prediction.checks import (
    require_new_text,
    require_sentences,
    require_several_tags,
    share_in_training,
)
from domainsim.methods.prediction.clues import FeatureExtractor, Observed
from domainsim.methods.prediction.interval import Scored, Uncertainty
from domainsim.methods.prediction.pair_counts import PairCounts
from domainsim.methods.prediction.traits import causes_of_doubt
from domainsim.stats.logistic import fit_logistic

#: With this many labelled domains, their own errors count towards the interval.
ENOUGH_DOMAINS = 3
#: A corpus is cut by domain if it has at most `_MAX_DOMAINS`, and else into `_FOLDS` parts.
_FOLDS = 5
_MAX_DOMAINS = 10
#: If a larger share of the target is training text, the estimate is not one for new text.
_MAX_SEEN = 0.5
#: Longer texts are sampled down to these sizes.
_CALIBRATION_TOKENS = 60_000
_TARGET_TOKENS = 150_000
#: Added to the counts of a word with and without a tag, so that their log odds are finite.
_PSEUDOCOUNT = 0.2


class Labelled(NamedTuple):
    """A group of calibration text: a sample as the tagger saw it, and the (word, tag) pairs of all of it."""

    observed: Observed
    correct: Flags
    counts: PairCounts


class Estimate(NamedTuple):
    accuracy: float
    low: float
    high: float
    #: The target's unknown-token rate, and the highest in the calibration text, in percent.
    unknown_pct: float
    calibrated_unknown_pct: float
    #: Why neither the estimate nor its interval can be relied on, in plain words. Mostly there is no cause.
    causes: tuple[str, ...]

    @property
    def is_extrapolated(self) -> bool:
        """Whether the target has clearly more unknown words than any text that was calibrated on."""
        return self.unknown_pct > 1.25 * self.calibrated_unknown_pct + 1


class AccuracyPredictor:
    """Trains a tagger on `train`, and estimates its accuracy on any number of targets.

    All corpora, the targets too, must share one vocabulary and tag set: see `on_shared_vocabulary`.
    """

    def __init__(
        self, make: Callable[[], Tagger], train: Corpus, calibration: Corpus | None, seed: int
    ) -> None:
        require_several_tags(train, "training a tagger")
        self._train = train
        self._seed = seed
        self._extractor = FeatureExtractor([make], train)
        (self.tagger,) = self._extractor.taggers
        mismatch = None
        if calibration is None:
            (groups,), by_domain = held_out([make], train, seed)
        else:
            require_several_tags(calibration, "calibrating")
            require_new_text(calibration, train)
            mismatch = tagset_mismatch(calibration, "the calibration text", train, "the training corpus")
            folds, by_domain = _folds(calibration)
            groups = [
                labelled(self._extractor, calibration.take(fold), len(folds), seed)[0] for fold in folds
            ]
        self._calibration = Calibration(groups, by_domain)
        self._has_other_tags = mismatch is not None
        #: What is doubtful about the labelled text, whatever the target.
        self.warnings = [mismatch] if mismatch else []
        #: What it was calibrated on, in words.
        self.source = f"{len(groups)} {'domains' if by_domain else 'parts'} of {(calibration or train).name}"

    def estimate(self, target: Corpus) -> Estimate:
        """Estimate the accuracy on the target, without looking at any tags that it has."""
        (observed,) = observe(self._extractor, target, self._seed)
        estimate = self._calibration.estimate(observed)
        if self._has_other_tags:
            cause = "the calibration text has another tag set than the training corpus"
            estimate = estimate._replace(high=100.0, causes=(*estimate.causes, cause))
        seen = share_in_training(target, self._train)
        if seen > _MAX_SEEN:
            cause = (
                f"{seen:.0%} of the target is training text, on which a tagger does better than on new text"
            )
            estimate = estimate._replace(high=100.0, causes=(*estimate.causes, cause))
        return estimate


def labelled(extractor: FeatureExtractor, text: Corpus, n_groups: int, seed: int) -> list[Labelled]:
    """Return one of `n_groups` groups of calibration text, as each tagger sees it.

    All corpora must share one vocabulary and tag set.
    """
    counts = PairCounts.of(text)
    sample = sample_tokens(text, _CALIBRATION_TOKENS // n_groups, seed)
    return [Labelled(seen, correct_tokens(sample, seen.predicted), counts) for seen in extractor.read(sample)]


def held_out(
    makers: Sequence[Callable[[], Tagger]], train: Corpus, seed: int
) -> tuple[list[list[Labelled]], bool]:
    """Per tagger, each fold of the corpus as a model of the others sees it; and whether folds are domains."""
    folds, by_domain = _folds(train)
    everything = np.arange(train.n_sentences)
    by_fold = []
    for fold in folds:
        extractor = FeatureExtractor(makers, train.take(np.setdiff1d(everything, fold)))
        by_fold.append(labelled(extractor, train.take(fold), len(folds), seed))
    return [list(groups) for groups in zip(*by_fold, strict=True)], by_domain


def observe(extractor: FeatureExtractor, target: Corpus, seed: int) -> list[Observed]:
    """Per tagger, the tags and clues of the target, or of a sample of it if it is long."""
    return extractor.read(sample_tokens(target, _TARGET_TOKENS, seed))


class Calibration:
    """A model of which tokens are tagged right. `by_domain` says whether each group is a domain."""

    def __init__(self, groups: Sequence[Labelled], by_domain: bool) -> None:
        self._groups = groups
        self._counts = PairCounts.total([group.counts for group in groups])
        # A group's own labels must not count among its features.
        lexical = [
            _lexical_clues(
                self._counts.for_pairs(one.observed.pairs) - one.counts.for_pairs(one.observed.pairs)
            )
            for one in groups
        ]
        # Per group and token: the chance of a right tag, by a model that was fitted without that group.
        held_out_chances = [np.empty(len(group.correct)) for group in groups]
        # Known and unknown words go wrong for different reasons, so each kind has its own model.
        self._weights = {}
        for is_unknown in (False, True):
            tokens = [np.flatnonzero(group.observed.unknown == is_unknown) for group in groups]
            x = list(map(_features, (group.observed for group in groups), lexical, tokens))
            y = [group.correct[chosen] for group, chosen in zip(groups, tokens, strict=True)]
            self._weights[is_unknown], held_out_weights = fit_logistic(x, y)
            for number, weights in enumerate(held_out_weights):
                held_out_chances[number][tokens[number]] = expit(x[number] @ weights)

        self._uncertainty = Uncertainty(
            [
                Scored(group.observed, chances)
                for group, chances in zip(groups, held_out_chances, strict=True)
            ],
            [float(group.correct.mean()) for group in groups],
            by_domain and len(groups) >= ENOUGH_DOMAINS,
        )

    def estimate(self, target: Observed) -> Estimate:
        """The mean chance that a token of the target is tagged right, with a 95% interval."""
        lexical = _lexical_clues(self._counts.for_pairs(target.pairs))
        known, unknown = (
            target.clues @ weights[: -len(lexical)]
            + (weights[-len(lexical) :] @ lexical)[target.pairs.places]
            for weights in self._weights.values()
        )
        chances = expit(np.where(target.unknown, unknown, known))
        low, high = self._uncertainty.interval(Scored(target, chances))
        causes = causes_of_doubt(
            target.traits, len(chances), [group.observed.traits for group in self._groups]
        )
        if causes:  # nothing is known of such text, so every unknown word may be wrong, or right
            low, _ = self._uncertainty.interval(Scored(target, np.where(target.unknown, 0, chances)))
            _, high = self._uncertainty.interval(Scored(target, np.where(target.unknown, 1, chances)))
        return Estimate(
            accuracy=100 * float(chances.mean()),
            low=100 * low,
            high=100 * high,
            unknown_pct=100 * float(target.unknown.mean()),
            calibrated_unknown_pct=100 * self._uncertainty.most_unknown,
            causes=tuple(causes),
        )


def _folds(corpus: Corpus) -> tuple[list[Ints], bool]:
    """The sentences of each fold, and whether the folds are domains: they are if enough and none is tiny."""
    require_sentences(corpus, _FOLDS)
    sizes = [corpus.lengths[corpus.sentences_of(domain)].sum() for domain in corpus.domains]
    by_domain = ENOUGH_DOMAINS <= len(sizes) <= _MAX_DOMAINS and min(sizes) >= max(sizes) / 20
    if by_domain:
        folds = [corpus.sentences_of(domain) for domain in corpus.domains]
    else:
        numbers = blocks(corpus) % _FOLDS
        folds = [np.flatnonzero(numbers == fold) for fold in range(_FOLDS)]
    return folds, bool(by_domain)


def _lexical_clues(counts: Ints) -> Floats:
    """Return clue × pair, from how often labelled text has the word with the predicted tag, and at all."""
    with_tag, with_word = counts
    log_odds = np.log((with_tag + _PSEUDOCOUNT) / (with_word - with_tag + _PSEUDOCOUNT))
    return np.array([log_odds, (with_tag == 0) & (with_word > 0), with_word == 0])


def _features(observed: Observed, lexical: Floats, tokens: Ints) -> Floats:
    """Return token × clue for these tokens. It is stored column by column, which is faster to fit."""
    columns = np.empty((observed.clues.shape[1] + len(lexical), len(tokens)))
    observed.clues.T.take(tokens, 1, columns[: -len(lexical)], "clip")
    lexical.take(observed.pairs.places[tokens], 1, columns[-len(lexical) :], "clip")
    return columns.T
