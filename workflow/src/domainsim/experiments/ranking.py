"""How often the nearest training corpus is the best, when the candidates differ in size."""

from itertools import combinations

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.sampling import sample_tokens
from domainsim.experiments.measure_ids import RANKING
from domainsim.learners.tagger import Tagger
from domainsim.methods.ranking import candidate_distances

#: Larger domains are all scaled down by one factor, which keeps their proportions.
_MAX_TOKENS = 500_000


def ranking(corpus: Corpus, tagger: Tagger, seed: int) -> pd.DataFrame:
    """Each whole domain is the target once, and the others are the candidates."""
    sizes = {name: int(corpus.lengths[corpus.sentences_of(name)].sum()) for name in corpus.domains}
    scale = min(1, _MAX_TOKENS / max(sizes.values()))
    domains = [
        sample_tokens(corpus.domain(name), max(1, round(scale * n)), seed) for name, n in sizes.items()
    ]
    accuracy = np.array([list(map(tagger.fit(train).score, domains)) for train in domains])
    rows = []
    for number, target in enumerate(domains):
        others, true = domains[:number] + domains[number + 1 :], np.delete(accuracy[:, number], number)
        orders = {"largest": [-float(other.n_tokens) for other in others]}
        for measure in RANKING:
            orders[measure], orders[f"{measure}, equal size"] = candidate_distances(
                target, others, measure, seed
            )
        for method, values in orders.items():
            lost = true.max() - true[np.argmin(values)]
            right = [
                (values[i] < values[j]) == (true[i] > true[j]) for i, j in combinations(range(len(true)), 2)
            ]
            rows.append((method, 100.0 * (lost == 0), lost or np.nan, 100 * np.mean(right)))
    table = pd.DataFrame(
        rows, columns=["method", "top_1_pct", "accuracy_lost_when_wrong", "pairs_in_order_pct"]
    )
    return table.groupby("method", as_index=False).mean().assign(targets=len(domains))
