"""How far to trust a distance, and what it is made of."""

import numpy as np
import pandas as pd

from domainsim import progress
from domainsim.arrays import Floats, Ints, offsets_of, ranges
from domainsim.corpus.blocks import blocks
from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError, counted
from domainsim.measures import terms
from domainsim.measures.distance import compare
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, align
from domainsim.measures.registry import Measure
from domainsim.seeds import stream

#: Resamples of fewer units hardly differ, and of one unit not at all, so their spread would mislead.
MIN_BLOCKS = 5


def bootstrap_intervals(
    test: Corpus, train: Corpus, measures: list[Measure], options: MeasureOptions, draws: int, seed: int
) -> dict[str, tuple[float, float]]:
    """95% intervals from resampling the documents of both corpora.

    A resample lacks a third of the documents and their words, which raises most distances. So only the spread
    of the resampled values is used, laid around the value itself.
    """
    random = stream(seed, "bootstrap")
    test_blocks, train_blocks = blocks(test), blocks(train)
    for corpus, block_of_sentence in ((test, test_blocks), (train, train_blocks)):
        if block_of_sentence.max() + 1 < MIN_BLOCKS:
            raise DomainsimError(
                f"{corpus.name}: has {counted(corpus.n_sentences, 'sentence')}, too few to resample for an "
                f"interval. Give at least {MIN_BLOCKS}, or check that its sentence breaks were read."
            )
    rows = []
    for _ in progress.steps(range(draws), "Resampling"):
        resampled_test = _resample(test, test_blocks, random)
        resampled_train = _resample(train, train_blocks, random)
        rows.append(compare(resampled_test, resampled_train, measures, options))
    resampled = pd.DataFrame(rows)
    whole = compare(Profile(test), Profile(train), measures, options)
    bounds = resampled.quantile([0.025, 0.975]) - resampled.mean() + pd.Series(whole)

    intervals = {}
    for measure in measures:
        # Smoothing with a large ε can put the value itself below the measure's range.
        lowest = min(measure.low, whole[measure.id])
        low, high = bounds[measure.id].clip(lowest, measure.family.high).tolist()
        intervals[measure.id] = (low, high)
    return intervals


def _resample(corpus: Corpus, block_of_sentence: Ints, random: np.random.Generator) -> Profile:
    """As many blocks of sentences as the corpus has, drawn with replacement."""
    by_block = np.argsort(block_of_sentence, kind="stable")
    sizes = np.bincount(block_of_sentence)
    drawn = random.integers(len(sizes), size=len(sizes))
    return Profile(corpus.take(by_block[ranges(offsets_of(sizes)[drawn], sizes[drawn])]))


def growth(
    test: Corpus, train: Corpus, measures: list[Measure], options: MeasureOptions, steps: int, seed: int
) -> pd.DataFrame:
    """The distances between ever larger shares of the two shuffled corpora (3.3)."""
    test = test.take(stream(seed, "growth").permutation(test.n_sentences))
    train = train.take(stream(seed, "growth").permutation(train.n_sentences))
    rows = []
    for step in progress.steps(range(1, steps + 1), "Measuring ever larger shares"):
        test_share = Profile(test.head(max(1, test.n_tokens * step // steps)))
        train_share = Profile(train.head(max(1, train.n_tokens * step // steps)))
        for name, value in compare(test_share, train_share, measures, options).items():
            rows.append((name, 100 * step / steps, value))
    return pd.DataFrame(rows, columns=["measure", "share_pct", "distance"])


def contributions(test: Profile, train: Profile, measure: Measure, options: MeasureOptions) -> pd.DataFrame:
    """Each word's share of the sum behind a distance, largest first. Shares can be negative."""
    ids, in_test, in_train = align(test.word_counts, train.word_counts)
    summands = _word_terms(in_test / in_test.sum(), in_train / in_train.sum(), measure, options)
    total = summands.sum()
    shares = 100 * summands / total if abs(total) > 1e-15 else np.zeros(len(summands))
    words = test.corpus.vocabulary.decode(ids)
    table = pd.DataFrame({"word": words, "share_pct": shares, "test_count": in_test, "train_count": in_train})
    return table.sort_values("share_pct", ascending=False, kind="stable").assign(measure=measure.id)


def check_explainable(measure: Measure, options: MeasureOptions) -> None:
    """Refuse a measure that `contributions` cannot split by word, before any corpus is read."""
    _word_terms(np.ones(1), np.ones(1), measure, options)


def _word_terms(p: Floats, q: Floats, measure: Measure, options: MeasureOptions) -> Floats:
    """What each word adds to a sum that rises with the distance. `p` is the test side, `q` the training."""
    parameter = 0.5 if measure.parameter is None else measure.parameter
    if measure.name == "overlap" or (measure.name == "skew" and options.skew_direction == "swapped"):
        p, q = q, p
    match measure.name:
        case "kl":
            return _kl_terms(p, q, options.epsilon)
        case "renyi" if parameter < 1:
            # Rényi's own sum falls as corpora grow apart, so this splits 1 − Σ p^α·q^(1−α) instead.
            if options.renyi_smoothing == "all":
                q = np.where(q > 0, q, options.epsilon)
            return p - (p > 0) * p**parameter * q ** (1 - parameter)
        case "js" | "skew":
            # `terms.mixture` rounds differently, which would move the last digits of the shares.
            mixed = parameter * p + (1 - parameter) * q
            from_train = _kl_terms(q, mixed, options.epsilon)
            if measure.name == "skew":
                return from_train
            return parameter * _kl_terms(p, mixed, options.epsilon) + (1 - parameter) * from_train
        case "l1" | "recurrence":
            return terms.absolute_gap(p, q)
        case "euclidean" | "recurrence-sq":
            return terms.squared_gap(p, q)
        case "bhattacharyya":
            return terms.squared_root_gap(p, q)
        case "suwr" | "overlap" | "unknown-tokens":
            by_tokens = measure.name == "unknown-tokens" or options.unknown_unit == "tokens"
            return terms.unknown_term(terms.word_weight(p, by_tokens), q)
    raise DomainsimError(
        f"{measure.id} is no sum over words, so it cannot be explained. Use one such as kl or js."
    )


def _kl_terms(p: Floats, q: Floats, epsilon: float) -> Floats:
    """KL's term for every word, with 0 where p is 0."""
    summands = np.zeros(len(p))
    summands[p > 0] = terms.kl_term(p[p > 0], q[p > 0], epsilon)
    return summands
