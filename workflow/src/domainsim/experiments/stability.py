"""How a distance changes as both samples grow (3.3; Figures 3.2 and 3.3)."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.corpus import Corpus
from domainsim.measures.distance import compare
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import Measure
from domainsim.seeds import stream


def stability(
    corpus: Corpus, measures: Sequence[Measure], options: MeasureOptions, steps: int, seed: int
) -> dict[str, pd.DataFrame]:
    """Shuffle each domain's sentences, and compare ever longer starts, up to the smallest domain's size."""
    (corpus,) = comparable([corpus], options.lowercase)
    shuffled = {
        domain: corpus.take(stream(seed, corpus.name, domain, "stability").permutation(sentences))
        for domain in corpus.domains
        for sentences in [corpus.sentences_of(domain)]
    }
    smallest = min(domain.n_tokens for domain in shuffled.values())
    rows = []
    for tokens in sorted({max(1, smallest * step // steps) for step in range(1, steps + 1)}):
        profiles = {name: Profile(domain.head(tokens)) for name, domain in shuffled.items()}
        for train, test in permutations(profiles, 2):
            distances = compare(profiles[test], profiles[train], measures, options)
            rows += [(measure, train, test, tokens, value) for measure, value in distances.items()]
    curves = pd.DataFrame(rows, columns=["measure", "train_domain", "test_domain", "tokens", "distance"])
    curves = curves.sort_values(list(curves.columns[:4]))

    mean = curves.groupby(["measure", "tokens"], as_index=False)["distance"].mean()
    mean["change"] = mean.groupby("measure")["distance"].transform(lambda y: relative_change(y.to_numpy()))
    return {"stability": mean, "figure-3.2": curves, "figure-3.3": mean[["measure", "tokens", "change"]]}


def relative_change(distances: Floats) -> Floats:
    """Eq. 3.1: each step over the larger of its two ends. The first size has no step."""
    larger = np.maximum(np.abs(distances[1:]), np.abs(distances[:-1]))
    return np.concatenate([[np.nan], np.abs(np.diff(distances)) / np.where(larger > 0, larger, 1)])
