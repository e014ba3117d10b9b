"""The attacher's classifier without each triple of its features (3.5.3; Table 3.10)."""

from itertools import combinations, permutations

import numpy as np
import pandas as pd

from domainsim.corpus.folds import Folds
from domainsim.learners.attachment.instances import FEATURES, LEXICAL, VERB, attachments
from domainsim.learners.knn.ablation import ablate
from domainsim.stats.scores import micro_f
from domainsim.study.columns import PAIR

TRIPLES = list(combinations(range(len(FEATURES)), 3))


def lexical_robustness(folds: Folds, n_folds: int | None) -> dict[str, pd.DataFrame]:
    """Train on the first `n_folds` of one domain and test on those of another, with TiMBL's defaults."""
    every = attachments(folds.corpus)
    used = np.flatnonzero(folds.fold_ids < (n_folds or folds.count))
    domains = {
        d: every.of_sentences(np.intersect1d(used, folds.corpus.sentences_of(d)))
        for d in folds.corpus.domains
    }
    systems = [("all features", np.nan), ("always negative", np.nan)]
    systems += [("+".join(str(f + 1) for f in triple), len(set(triple) & set(LEXICAL))) for triple in TRIPLES]
    rows = []
    for pair in permutations((name for name, instances in domains.items() if len(instances.classes)), 2):
        train, test = map(domains.__getitem__, pair)
        whole, *ablated = ablate(train.values, train.classes, test.values, [(), *TRIPLES])
        for system, predicted in zip(systems, [whole, test.classes & VERB, *ablated], strict=True):
            scores = micro_f(test.classes, predicted, train.classes), 100 * np.mean(test.classes == predicted)
            rows.append((*pair, *system, *scores))
    runs = pd.DataFrame(rows, columns=[*PAIR, "system", "omitted_lexical_features", "micro_f", "accuracy"])

    def summary(rows: pd.DataFrame, by: str) -> pd.DataFrame:
        scores = {
            "micro_f": ("micro_f", "mean"),
            "sd_micro_f": ("micro_f", "std"),
            "accuracy": ("accuracy", "mean"),
        }
        return rows.groupby(by, as_index=False).agg(**scores, runs=("micro_f", "size"))

    is_triple = runs["omitted_lexical_features"].notna()
    table = summary(runs[is_triple], "omitted_lexical_features")
    return {
        "table-3.10": table.assign(share_pct=100 * table["runs"] / table["runs"].sum()),
        "ablation-baselines": summary(runs[~is_triple], "system"),
        "ablation-triples": summary(runs[is_triple], "system").rename(columns={"system": "omitted_features"}),
    }
