"""What the sections compute, done by hand with the public functions."""

from itertools import permutations

import pandas as pd

from domainsim import distance, make_tagger
from domainsim.replication.study.columns import PAIR

OPTIONS = [{}, {"lowercase": True}, {"epsilon": 1e-6, "renyi_smoothing": "all"}]


def accuracy(test, train):
    return make_tagger("majority").fit(train).score(test)


def between_domains(corpus, measure, options):
    index = pd.MultiIndex.from_tuples(permutations(corpus.domains, 2), names=PAIR)
    sides = [(corpus.domain(test), corpus.domain(train)) for train, test in index]
    rows = [(accuracy(*side), distance(*side, measure, **options)) for side in sides]
    return pd.DataFrame(rows, index, ["mbt", "distance"])
