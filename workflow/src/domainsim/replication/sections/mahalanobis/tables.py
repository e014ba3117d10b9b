"""Table A.1, and the points of Figure A.3."""

from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.corpus.corpus import Corpus
from domainsim.measures.divergences import euclidean, kl
from domainsim.measures.mahalanobis import itml
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import comparable
from domainsim.replication.sections.mahalanobis.settings import Mahalanobis
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.pairs import Pairs
from domainsim.replication.study.published import write_with_published
from domainsim.replication.study.roles import role_corpus
from domainsim.seeds import stream
from domainsim.stats.regression import pearson
from domainsim.tables import Tables

MEASURES = ("euclidean", "mahalanobis", "kl")


def mahalanobis_tables(
    corpus: Corpus, pairs: Pairs, settings: Mahalanobis, options: MeasureOptions, seed: int
) -> Tables:
    """Each whole domain is one vector of frequencies, which are not renormalised over the chosen words."""
    (corpus,) = comparable([corpus], options.lowercase)
    tagger = pairs.tagger
    accuracy = pairs.across_domains().accuracy[[tagger]]
    n_words = len(corpus.vocabulary)
    counts = np.array([np.bincount(corpus.domain(name).words, minlength=n_words) for name in corpus.domains])
    counts = counts[:, counts.any(axis=0)]
    frequencies = counts / counts.sum(axis=1, keepdims=True)  # domain × word

    def measured_on(vectors: Floats) -> Pairs:
        plain = dict(zip(corpus.domains, vectors, strict=True))
        learned = dict(zip(corpus.domains, itml(vectors, np.arange(len(vectors))), strict=True))
        distances = [
            (
                euclidean(plain[test], plain[train]),
                euclidean(learned[test], learned[train]),
                kl(plain[test], plain[train], epsilon=options.epsilon),
            )
            for train, test in accuracy.index
        ]
        return Pairs(accuracy, pd.DataFrame(distances, index=accuracy.index, columns=MEASURES))

    most_frequent = np.argsort(-counts.sum(axis=0), kind="stable")[: settings.words]
    same_in_every_draw = {
        f"{settings.words}_most_frequent_tokens": measured_on(frequencies[:, most_frequent]),
        "all_tokens": measured_on(frequencies),
    }
    rows, distances = [], []
    for draw in range(settings.draws):
        words = stream(seed, corpus.name, "words", draw).permutation(frequencies.shape[1])[: settings.words]
        on_random_words = measured_on(frequencies[:, words])
        if draw == 0:
            points = on_random_words.points(tagger, MEASURES)
        vocabularies = {f"{settings.words}_random_tokens": on_random_words, **same_in_every_draw}
        for kind, measured in zip(("random", "frequent", "all"), vocabularies.values(), strict=True):
            if kind == "random" or draw == 0:
                table = accuracy.add_prefix("accuracy_").join(measured.distance)
                distances.append(table.assign(words=kind, draw=draw))
        for vocabulary, measured in vocabularies.items():
            for measure, values in measured.distance.items():
                r = pearson(values.to_numpy(), accuracy[tagger].to_numpy())
                rows.append((draw, vocabulary, measure, abs(r), tagger))

    draws = pd.DataFrame(rows, columns=["draw", "vocabulary", "measure", "abs_r", "tagger"])
    correlations = draws.groupby(["vocabulary", "measure"], sort=False)["abs_r"]
    return {
        "table-A.1": correlations.agg(abs_r="mean", lowest="min", highest="max").reset_index(),
        "mahalanobis-draws": draws,
        "mahalanobis-pairs": pd.concat(distances).reset_index(),
        "figure-A.3": points,
    }


def write_results(
    corpora: list[Path],
    accuracies: list[Path],
    distances: list[Path],
    results: list[Path],
    label: str,
    role: Role,
    settings: Mahalanobis,
    options: MeasureOptions,
    seed: int,
) -> None:
    corpus = role_corpus(corpora, role)
    pairs = Pairs.read(accuracies, distances)
    tables = mahalanobis_tables(corpus, pairs, settings, options, seed)
    write_with_published(pairs.with_scoring(tables), results, label)
