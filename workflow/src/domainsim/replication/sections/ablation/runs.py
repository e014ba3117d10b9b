"""The attacher's classifier without each triple of its features."""

from itertools import combinations, permutations
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.corpus.folds import Folds
from domainsim.learners.attachment.instances import FEATURES, LEXICAL, VERB, Attachments
from domainsim.learners.knn.ablation import ablate
from domainsim.replication.study.batch_scores import micro_f_and_accuracy
from domainsim.replication.study.columns import PAIR
from domainsim.tables import ALL_DIGITS, write_table

TRIPLES = list(combinations(range(len(FEATURES)), 3))


def ablation_runs(folds: Folds, instances: Attachments, n_folds: int | None) -> pd.DataFrame:
    """Train on the first `n_folds` of one domain and test on those of another, with TiMBL's defaults."""
    used = np.flatnonzero(folds.fold_ids < (n_folds or folds.count))
    domains = {
        domain: instances.of_sentences(np.intersect1d(used, folds.corpus.sentences_of(domain)))
        for domain in folds.corpus.domains
    }
    with_instances = [domain for domain in domains if len(domains[domain].classes)]

    # Each system's name, and how many lexical features it omits.
    systems = [("all features", np.nan), ("always negative", np.nan)]
    for triple in TRIPLES:
        systems.append(("+".join(str(feature + 1) for feature in triple), len(set(triple) & set(LEXICAL))))

    rows = []
    for train_domain, test_domain in permutations(with_instances, 2):
        train = domains[train_domain]
        test = domains[test_domain]
        predicted = ablate(train.values, train.classes, test.values, [(), *TRIPLES])
        always_negative = test.classes & VERB  # keeps the kind of candidate, and drops that it is the anchor
        predicted = np.insert(predicted, 1, always_negative, axis=0)  # its place among the systems
        columns = micro_f_and_accuracy(test.classes, predicted, train.classes)
        for system, *scores in zip(systems, *columns, strict=True):
            rows.append((train_domain, test_domain, *system, *scores))
    return pd.DataFrame(rows, columns=[*PAIR, "system", "omitted_lexical_features", "micro_f", "accuracy"])


def write_runs(folds: Path, instances: Path, runs: Path, n_folds: int | None) -> None:
    write_table(ablation_runs(Folds.load(folds), Attachments.load(instances), n_folds), runs, ALL_DIGITS)
