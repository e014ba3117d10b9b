"""A distance that draws on the text that a model was pretrained on (5.3)."""

from collections.abc import Iterable, Sequence

import numpy as np

from domainsim.arrays import Floats
from domainsim.corpus.corpus import Corpus
from domainsim.learners.encoder.vectors import Vectors, word_encoder
from domainsim.measures.profile import Profile


def embedding(test: Profile, train: Profile, embedding_model: str, embedding_layers: Sequence[int]) -> float:
    """The Euclidean distance between the means of the two corpora's token vectors."""
    encoder = embedding_model, tuple(embedding_layers)
    return between_means(test.summary(_mean_embedding, *encoder), train.summary(_mean_embedding, *encoder))


def between_means(test: Floats, train: Floats) -> float:
    return float(np.linalg.norm(test - train))


def mean_vector(blocks: Iterable[Vectors], n_tokens: int) -> Floats:
    return np.sum([block.sum(axis=0, dtype=np.float64) for block in blocks], axis=0) / n_tokens


def _mean_embedding(corpus: Corpus, model: str, layers: Sequence[int]) -> Floats:
    return mean_vector(word_encoder(model, layers).blocks(corpus), corpus.n_tokens)
