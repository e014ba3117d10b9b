"""The default method: learn from labelled text which tokens the tagger gets wrong, and count the target's.

The labelled text must be new to the tagger. It is other domains' if there are any. Else it is the training
corpus's own, each part tagged by a model that was trained without it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit, stdtrit

from domainsim.arrays import Flags, Floats, Ints, offsets_of
from domainsim.corpus.blocks import blocks
from domainsim.corpus.corpus import Corpus, on_shared_vocabulary
from domainsim.corpus.sampling import sample_tokens
from domainsim.errors import DomainsimError
from domainsim.learners.lexicon import word_tag_keys
from domainsim.learners.tagger import Tagger, correct_tokens
from domainsim.methods.prediction.clues import FeatureExtractor, Observed
from domainsim.stats.logistic import fit_logistic

#: With this many labelled domains, their own errors give the interval.
ENOUGH_DOMAINS = 3
#: With fewer, the standard deviation that a new domain adds, as a share of the error rate. Set on Brown.
SHIFT = 0.09
#: A corpus is cut by domain if it has at most `_MAX_DOMAINS`, and else into `_FOLDS` parts.
_FOLDS = 5
_MAX_DOMAINS = 10
#: The largest share of the calibration tokens that may lie in sentences of the training corpus.
_MAX_SEEN = 0.1
#: Longer texts are sampled down to these sizes.
_CALIBRATION_TOKENS = 60_000
_TARGET_TOKENS = 150_000
#: Added to the counts of a word with and without a tag, so that their log odds are finite.
_PSEUDOCOUNT = 0.2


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
        """Whether the target has clearly more unknown words than any text that was calibrated on."""
        return self.unknown_pct > 1.25 * self.calibrated_unknown_pct + 1


def predict_accuracy(
    make: Callable[[], Tagger], train: Corpus, target: Corpus, calibration: Corpus | None, seed: int
) -> tuple[Estimate, str]:
    """The estimate for a tagger trained on `train`, and in words what it was calibrated on."""
    target = replace(target, tags=None)
    if calibration is None:
        train, target = on_shared_vocabulary([train, target])
    else:
        train, target, calibration = on_shared_vocabulary([train, target, calibration])
    extractor = FeatureExtractor(make, train)
    if calibration is None:
        groups, by_domain = held_out(make, train, seed)
    else:
        _check_is_new(calibration, train)
        folds, by_domain = _folds(calibration)
        groups = [labelled(extractor, calibration.take(fold), len(folds), seed) for fold in folds]
    source = f"{len(groups)} {'domains' if by_domain else 'parts'} of {(calibration or train).name}"
    return Calibration(groups, by_domain).estimate(observe(extractor, target, seed)), source


def labelled(extractor: FeatureExtractor, text: Corpus, n_groups: int, seed: int) -> Labelled:
    """One of `n_groups` groups of calibration text. All corpora must share one vocabulary and tag set."""
    pairs, counts = np.unique(_pairs(text), return_counts=True)
    sample = sample_tokens(text, _CALIBRATION_TOKENS // n_groups, seed)
    observed = extractor.read(sample)
    return Labelled(observed, correct_tokens(sample, observed.predicted), pairs, counts)


def held_out(make: Callable[[], Tagger], train: Corpus, seed: int) -> tuple[list[Labelled], bool]:
    """Each fold of the training corpus as a model of the others sees it; and whether folds are domains."""
    folds, by_domain = _folds(train)
    everything = np.arange(train.n_sentences)
    groups = []
    for fold in folds:
        extractor = FeatureExtractor(make, train.take(np.setdiff1d(everything, fold)))
        groups.append(labelled(extractor, train.take(fold), len(folds), seed))
    return groups, by_domain


def observe(extractor: FeatureExtractor, target: Corpus, seed: int) -> Observed:
    """The tags and clues of the target, or of a sample of it if it is long."""
    return extractor.read(sample_tokens(target, _TARGET_TOKENS, seed))


class Calibration:
    """A model of which tokens are tagged right. `by_domain` says whether each group is a domain."""

    def __init__(self, groups: Sequence[Labelled], by_domain: bool) -> None:
        self._groups = groups
        self._by_domain = by_domain and len(groups) >= ENOUGH_DOMAINS
        features = [
            _features(group.observed, [other for other in groups if other is not group]) for group in groups
        ]
        # Per group and token: the chance of a right tag, by a model that was fitted without that group.
        held_out_chances = [np.empty(len(rows)) for rows in features]
        # Known and unknown words go wrong for different reasons, so each kind has its own model.
        self._weights = {}
        for is_unknown in (False, True):
            tokens = [group.observed.unknown == is_unknown for group in groups]
            x = [rows[chosen] for rows, chosen in zip(features, tokens, strict=True)]
            y = [group.correct[chosen] for group, chosen in zip(groups, tokens, strict=True)]
            self._weights[is_unknown], held_out_weights = fit_logistic(x, y)
            for number, weights in enumerate(held_out_weights):
                held_out_chances[number][tokens[number]] = expit(x[number] @ weights)

        # The mean squared error on a group that the model has not seen, and the part that sampling explains.
        errors = [
            chances.mean() - group.correct.mean()
            for chances, group in zip(held_out_chances, groups, strict=True)
        ]
        self._squared_error = np.mean([error**2 for error in errors])
        self._sampling_variance = np.mean([_sampling_variance(chances) for chances in held_out_chances])

    def estimate(self, target: Observed) -> Estimate:
        """The mean chance that a token of the target is tagged right, with a 95% interval."""
        x = _features(target, self._groups)
        chances = expit(np.where(target.unknown, x @ self._weights[True], x @ self._weights[False]))
        accuracy = float(chances.mean())
        margin = self._margin(accuracy, _sampling_variance(chances))
        return Estimate(
            accuracy=_percent(accuracy),
            low=_percent(accuracy - margin),
            high=_percent(accuracy + margin),
            unknown_pct=_percent(target.unknown.mean()),
            calibrated_unknown_pct=_percent(max(group.observed.unknown.mean() for group in self._groups)),
        )

    def _margin(self, accuracy: float, target_variance: float) -> float:
        """Half the interval's width: the target's sampling variance, and what a new domain adds to it."""
        n_groups = len(self._groups)
        if self._by_domain:
            between_domains = max(self._squared_error - self._sampling_variance, 0)
            return stdtrit(n_groups - 1, 0.975) * np.sqrt(between_domains + target_variance)
        assumed_shift = SHIFT * (1 - accuracy)
        return 1.96 * np.sqrt(self._squared_error / n_groups + target_variance + assumed_shift**2)


def _percent(share: float) -> float:
    return float(100 * np.clip(share, 0, 1))


def _sampling_variance(chances: Floats) -> float:
    """The variance of a text's accuracy if each chance were exact; doubled, as errors come in clusters."""
    return float(2 * np.sum(chances * (1 - chances)) / len(chances) ** 2)


def _check_is_new(calibration: Corpus, train: Corpus) -> None:
    def sentences(corpus: Corpus) -> list[bytes]:
        return [words.tobytes() for words in np.split(corpus.words, corpus.offsets[1:-1])]

    in_training = set(sentences(train))
    is_seen = [sentence in in_training for sentence in sentences(calibration)]
    share = np.average(is_seen, weights=calibration.lengths)
    if share > _MAX_SEEN:
        raise DomainsimError(
            f"{calibration.name}: {share:.0%} of it is in the training corpus, which flatters the tagger. "
            "Calibrate on other text, or on none."
        )


def _folds(corpus: Corpus) -> tuple[list[Ints], bool]:
    """The sentences of each fold, and whether the folds are domains: they are if enough and none is tiny."""
    if corpus.n_sentences < _FOLDS:
        raise DomainsimError(
            f"{corpus.name}: has under {_FOLDS} sentences, too few to calibrate on. Give more."
        )
    sizes = [corpus.lengths[corpus.sentences_of(domain)].sum() for domain in corpus.domains]
    by_domain = ENOUGH_DOMAINS <= len(sizes) <= _MAX_DOMAINS and min(sizes) >= max(sizes) / 20
    if by_domain:
        folds = [corpus.sentences_of(domain) for domain in corpus.domains]
    else:
        numbers = blocks(corpus) % _FOLDS
        folds = [np.flatnonzero(numbers == fold) for fold in range(_FOLDS)]
    return folds, bool(by_domain)


def _pairs(corpus: Corpus) -> Ints:
    return word_tag_keys(corpus.words, corpus.require_tags("calibrating"), len(corpus.tagset))


def _features(observed: Observed, groups: Sequence[Labelled]) -> Floats:
    """The clues, and three more columns on how often the word has the predicted tag in these groups."""
    n_tags = len(observed.predicted.tagset)
    pairs, pair_of_token = np.unique(_pairs(observed.predicted), return_inverse=True)
    with_tag = _count_between(groups, pairs, pairs + 1)
    first_of_word = pairs - pairs % n_tags  # the keys of one word's pairs are consecutive
    with_word = _count_between(groups, first_of_word, first_of_word + n_tags)
    columns = {
        "log odds of the tag": np.log((with_tag + _PSEUDOCOUNT) / (with_word - with_tag + _PSEUDOCOUNT)),
        "word never has the tag": (with_tag == 0) & (with_word > 0),
        "word does not occur": with_word == 0,
    }
    return np.column_stack([observed.clues, *(column[pair_of_token] for column in columns.values())])


def _count_between(groups: Sequence[Labelled], starts: Ints, ends: Ints) -> Floats:
    """For each range of (word, tag) keys, the tokens of all groups that lie in it."""
    counts = np.zeros(len(starts))
    for group in groups:
        before = offsets_of(group.counts)
        counts += before[np.searchsorted(group.pairs, ends)] - before[np.searchsorted(group.pairs, starts)]
    return counts
