from dataclasses import replace

import numpy as np

from domainsim.corpus.corpus import Document
from domainsim.sections.real_features.runs import domain_instances
from support.corpora import tagged


def test_a_value_means_the_same_in_every_domain():
    corpus = tagged("zoo/N run/V", "a/D a/D a/D run/V zoo/N run/N run/V")
    corpus = replace(corpus, documents=(Document("", "x"), Document("", "y")), document_ids=np.int32([0, 1]))
    (_, first), (_, second) = domain_instances(corpus, "known", None, seed=1)
    word, ambitag = 1, 8
    assert first.values[[word, ambitag], 0].tolist() == second.values[[word, ambitag], 4].tolist()
    assert (first.values[[word, ambitag], 1] == second.values[[word, ambitag], 3]).tolist() == [True, False]
