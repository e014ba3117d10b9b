"""A learned Mahalanobis distance beside the Euclidean and KL (A.2; Figure A.3, Table A.1)."""

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.config.measure_options import MeasureOptions
from domainsim.config.study import Mahalanobis
from domainsim.corpus.corpus import Corpus
from domainsim.measures.divergences import euclidean, kl
from domainsim.measures.mahalanobis import itml
from domainsim.measures.profile import comparable
from domainsim.seeds import stream
from domainsim.stats.regression import pearson
from domainsim.study.pairs import Pairs

MEASURES = ("euclidean", "mahalanobis", "kl")


def mahalanobis(
    corpus: Corpus, pairs: Pairs, settings: Mahalanobis, options: MeasureOptions, seed: int
) -> dict[str, pd.DataFrame]:
    """Each whole domain is one vector of frequencies, which are not renormalised over the chosen words."""
    (corpus,), pairs = comparable([corpus], options.lowercase), pairs.across_domains()
    accuracy = pairs.accuracy[[pairs.tagger]]
    counts = np.array(
        [np.bincount(corpus.domain(d).words, minlength=len(corpus.vocabulary)) for d in corpus.domains]
    )
    counts = counts[:, counts.any(axis=0)]
    vectors, n = counts / counts.sum(axis=1, keepdims=True), settings.words

    def measured(chosen: Floats) -> Pairs:
        rows = dict(zip(corpus.domains, chosen, strict=True))
        moved = dict(zip(corpus.domains, itml(chosen, np.arange(len(chosen))), strict=True))
        values = [
            (
                euclidean(rows[test], rows[train]),
                euclidean(moved[test], moved[train]),
                kl(rows[test], rows[train], epsilon=options.epsilon),
            )
            for train, test in accuracy.index
        ]
        return Pairs(accuracy, pd.DataFrame(values, index=accuracy.index, columns=MEASURES))

    frequent = measured(vectors[:, np.argsort(-counts.sum(axis=0), kind="stable")[:n]])
    fixed = {f"{n}_most_frequent_tokens": frequent, "all_tokens": measured(vectors)}
    randoms = [
        measured(vectors[:, stream(seed, corpus.name, "words", draw).permutation(vectors.shape[1])[:n]])
        for draw in range(settings.draws)
    ]
    rows = [
        (draw, name, measure, abs(pearson(values.to_numpy(), accuracy[pairs.tagger].to_numpy())))
        for draw, random in enumerate(randoms)
        for name, distances in {f"{n}_random_tokens": random, **fixed}.items()
        for measure, values in distances.distance.items()
    ]
    draws = pd.DataFrame(rows, columns=["draw", "vocabulary", "measure", "abs_r"]).assign(tagger=pairs.tagger)
    by_row = draws.groupby(["vocabulary", "measure"], sort=False)["abs_r"]
    return {
        "table-A.1": by_row.agg(abs_r="mean", lowest="min", highest="max").reset_index(),
        "mahalanobis-draws": draws,
        "figure-A.3": randoms[0].points(pairs.tagger, MEASURES),
    }
