from dataclasses import replace

import numpy as np
import pytest

from domainsim.corpus.domains import keep_domains
from domainsim.corpus.folds import cut_folds
from domainsim.corpus.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def small(synthetic):
    """Domains of unequal size, in which every third token is in capitals."""
    sizes = zip(synthetic.domains, (40, 60, 50, 70), strict=True)
    corpus = synthetic.take(np.concatenate([synthetic.sentences_of(name)[:n] for name, n in sizes]))
    words = corpus.vocabulary.decode(corpus.words)
    words[::3] = [word.upper() for word in words[::3]]
    vocabulary = Vocabulary(words)
    return replace(corpus, vocabulary=vocabulary, words=vocabulary.encode(words))


@pytest.fixture(scope="module")
def two_domain_folds(small):
    return cut_folds(keep_domains(small, small.domains[:2]), 2, "sentence", seed=1)
