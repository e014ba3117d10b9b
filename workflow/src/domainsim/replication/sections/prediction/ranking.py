"""How often the nearest training corpus is the best, when the candidates differ in size."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.sampling import domain_sizes, sample_tokens
from domainsim.learners.tagger import Tagger
from domainsim.methods.ranking import candidate_distances
from domainsim.replication.sections.prediction.settings import RANKING_MEASURES
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.roles import role_corpus
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.tables import WORKING_DIGITS, write_table

#: Larger domains are all scaled down by one factor, which keeps their proportions.
_MAX_TOKENS = 500_000


def ranking(corpus: Corpus, tagger: Tagger, seed: int) -> pd.DataFrame:
    """Each whole domain is the target once, and the others are the candidates."""
    sizes = domain_sizes(corpus, "tokens")
    scale = min(1, _MAX_TOKENS / max(sizes.values()))
    domains = [
        sample_tokens(corpus.domain(name), max(1, round(scale * size)), seed) for name, size in sizes.items()
    ]
    # A row per training domain, and a column per test domain.
    accuracy = np.full((len(domains), len(domains)), np.nan)
    for row, train in zip(accuracy, domains, strict=True):
        tagger.fit(train)
        row[:] = [np.nan if test is train else tagger.score(test) for test in domains]

    rows = []
    for number, target in enumerate(domains):
        candidates = domains[:number] + domains[number + 1 :]
        # Each method gives every candidate a number, and prefers the lowest.
        methods = {"largest": [-float(candidate.n_tokens) for candidate in candidates]}
        for measure in RANKING_MEASURES:
            whole, at_equal_size = candidate_distances(target, candidates, measure, seed)
            methods |= {measure: whole, f"{measure}, equal size": at_equal_size}
        true = np.delete(accuracy[:, number], number)
        rows += [{"method": method, **_score(values, true)} for method, values in methods.items()]
    return pd.DataFrame(rows).groupby("method", as_index=False).mean().assign(targets=len(domains))


def _score(distances: Sequence[float], accuracies: Floats) -> dict[str, float]:
    lost = accuracies.max() - accuracies[np.argmin(distances)]
    in_order = [
        (distances[i] < distances[j]) == (accuracies[i] > accuracies[j])
        for i, j in combinations(range(len(accuracies)), 2)
    ]
    return {
        "top_1_pct": 100.0 * (lost == 0),
        "accuracy_lost_when_wrong": lost if lost else np.nan,
        "pairs_in_order_pct": 100 * float(np.mean(in_order)),
    }


def write_ranking(
    corpora: list[Path], runs: Path, role_settings: Role, model: TaggerSettings, label: str, seed: int
) -> None:
    table = ranking(role_corpus(corpora, role_settings), model.make(), seed)
    write_table(table.assign(corpus=label), runs, WORKING_DIGITS)
