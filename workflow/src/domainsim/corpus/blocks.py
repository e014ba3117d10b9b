"""The units that vary independently: documents, or stretches of text where there are too few of those."""

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus

_ENOUGH_DOCUMENTS = 10
_STRETCHES = 20


def blocks(corpus: Corpus) -> Ints:
    """Per sentence, its block, numbered from 0 without gaps."""
    _, documents, sizes = np.unique(corpus.document_ids, return_inverse=True, return_counts=True)
    if len(sizes) >= _ENOUGH_DOCUMENTS and sizes.max() <= corpus.n_sentences / 2:  # and none dominates
        return documents
    n_stretches = min(_STRETCHES, corpus.n_sentences)
    return np.arange(corpus.n_sentences) * n_stretches // corpus.n_sentences
