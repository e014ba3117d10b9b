"""How far to trust a distance, and what it is made of."""

import numpy as np
import pandas as pd

from domainsim.arrays import Floats, offsets_of, ranges
from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.blocks import blocks
from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError
from domainsim.measures.distance import compare
from domainsim.measures.profile import Profile, align
from domainsim.measures.registry import Measure
from domainsim.seeds import stream


def bootstrap_intervals(
    test: Corpus, train: Corpus, measures: list[Measure], options: MeasureOptions, draws: int, seed: int
) -> dict[str, tuple[float, float]]:
    """95% intervals from resampling the documents of both corpora.

    A resample lacks a third of the documents and their words, which raises most distances. So only the spread
    of the resampled values is used, laid around the value itself.
    """
    random = stream(seed, "bootstrap")
    units = [(np.argsort(ids, kind="stable"), np.bincount(ids)) for ids in map(blocks, (test, train))]

    def resampled(side: int) -> Profile:
        order, sizes = units[side]
        drawn = random.integers(len(sizes), size=len(sizes))
        return Profile((test, train)[side].take(order[ranges(offsets_of(sizes)[drawn], sizes[drawn])]))

    values = pd.DataFrame([compare(resampled(0), resampled(1), measures, options) for _ in range(draws)])
    whole = compare(Profile(test), Profile(train), measures, options)
    bounds = values.quantile([0.025, 0.975]) - values.mean() + pd.Series(whole)
    # Smoothing with a large ε can put the value itself below the measure's range.
    return {m.id: tuple(bounds[m.id].clip(min(m.low, whole[m.id]), m.family.high).tolist()) for m in measures}


def growth(
    test: Corpus, train: Corpus, measures: list[Measure], options: MeasureOptions, steps: int, seed: int
) -> pd.DataFrame:
    """The distances between ever larger shares of the two shuffled corpora (3.3)."""
    shuffled = [
        corpus.take(stream(seed, "growth").permutation(corpus.n_sentences)) for corpus in (test, train)
    ]
    rows = []
    for step in range(1, steps + 1):
        one, other = (Profile(corpus.head(max(1, corpus.n_tokens * step // steps))) for corpus in shuffled)
        rows += [
            (name, 100 * step / steps, value)
            for name, value in compare(one, other, measures, options).items()
        ]
    return pd.DataFrame(rows, columns=["measure", "share_pct", "distance"])


def contributions(test: Profile, train: Profile, measure: Measure, options: MeasureOptions) -> pd.DataFrame:
    """Each word's share of the sum behind a distance, largest first. Shares can be negative."""
    ids, in_test, in_train = align(test.word_counts, train.word_counts)
    terms = _terms(in_test / in_test.sum(), in_train / in_train.sum(), measure, options)
    shares = 100 * terms / terms.sum() if abs(terms.sum()) > 1e-15 else np.zeros(len(terms))
    words = test.corpus.vocabulary.decode(ids)
    table = pd.DataFrame({"word": words, "share_pct": shares, "test_count": in_test, "train_count": in_train})
    return table.sort_values("share_pct", ascending=False, kind="stable").assign(measure=measure.id)


def check_explainable(measure: Measure, options: MeasureOptions) -> None:
    _terms(np.ones(1), np.ones(1), measure, options)


def _terms(p: Floats, q: Floats, measure: Measure, options: MeasureOptions) -> Floats:
    def kl(p: Floats, q: Floats) -> Floats:
        return p * np.log2(np.where(p > 0, p, 1) / np.where(q > 0, q, options.epsilon))

    name, a = measure.id.partition(":")[0], 0.5 if measure.parameter is None else measure.parameter
    if name == "overlap" or (name == "skew" and options.skew_direction == "swapped"):
        p, q = q, p
    match name:
        case "kl":
            return kl(p, q)
        case "renyi" if a < 1:  # the distance rises with 1 − Σ p^α·q^(1−α)
            q = np.where(q > 0, q, options.epsilon * (options.renyi_smoothing == "all"))
            return p - (p > 0) * p**a * q ** (1 - a)
        case "js":
            return a * kl(p, a * p + (1 - a) * q) + (1 - a) * kl(q, a * p + (1 - a) * q)
        case "skew":
            return kl(q, a * p + (1 - a) * q)
        case "l1" | "recurrence":
            return np.abs(p - q)
        case "euclidean" | "recurrence-sq":
            return (p - q) ** 2
        case "bhattacharyya":
            return (np.sqrt(p) - np.sqrt(q)) ** 2
        case "suwr" | "overlap" | "unknown-tokens":
            return (q == 0) * (
                p if name == "unknown-tokens" or options.unknown_unit == "tokens" else 1.0 * (p > 0)
            )
    raise DomainsimError(
        f"{measure.id} is no sum over words, so it cannot be explained. Use one such as kl or js."
    )
