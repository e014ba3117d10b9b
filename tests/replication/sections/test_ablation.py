from itertools import permutations

import numpy as np
import pytest

from domainsim.learners.attachment.instances import attachments
from domainsim.learners.knn.classifier import train_classifier
from domainsim.learners.knn.settings import Knn
from domainsim.replication.sections.ablation.runs import ablation_runs
from domainsim.replication.sections.ablation.tables import ablation_tables
from domainsim.stats.scores import micro_f


def test_the_attacher_without_its_lexical_features(two_domain_folds):
    folds = two_domain_folds
    every = attachments(folds.corpus)
    tables = ablation_tables(ablation_runs(folds, every, 1))
    domains = [every.of_sentences(folds.parts[name, 0]) for name in folds.corpus.domains]

    def score(ignore):
        scores = []
        for train, test in permutations(domains):
            predicted = train_classifier(train.values, train.classes, Knn(ignore=ignore)).predict(test.values)
            scores.append(micro_f(test.classes, predicted, train.classes))
        return pytest.approx(np.mean(scores))

    assert tables["table-3.10"].set_index("omitted_lexical_features")["micro_f"][3] == score([5, 7, 10])
    assert tables["ablation-baselines"].set_index("system")["micro_f"]["all features"] == score([])
