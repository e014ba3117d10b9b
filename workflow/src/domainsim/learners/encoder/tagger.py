"""A tagger that draws on text outside its training corpus, which 5.3 leaves to further research."""

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.learners.encoder.ridge import RidgeHead
from domainsim.learners.encoder.settings import Encoder
from domainsim.learners.encoder.vectors import word_encoder
from domainsim.learners.tagger import Tagger, Tagging


class EncoderTagger(Tagger):
    """Only the head is trained. It tags each token by its vector alone."""

    def __init__(self, settings: Encoder) -> None:
        self._encoder = word_encoder(settings.model, settings.layers)
        self._ridge = settings.ridge

    def _fit(self, train: Corpus, tags: Ints) -> None:
        self._head = RidgeHead.fit(self._encoder.blocks(train), tags, self._ridge)

    def _tag(self, test: Corpus) -> Tagging:
        tags, confidences = zip(
            *map(self._head.predict_with_confidence, self._encoder.blocks(test)), strict=True
        )
        return np.concatenate(tags), np.concatenate(confidences)
