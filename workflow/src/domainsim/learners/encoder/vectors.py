"""A vector for each token of a corpus, from a frozen pretrained model."""

import logging
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError, counted
from domainsim.learners.encoder.pretrained import Pretrained, load_config
from domainsim.progress import steps

logger = logging.getLogger(__name__)

#: Token × value. Half precision halves the memory, and the file that the workflow keeps.
Vectors = NDArray[np.float16]

_TOKENS_PER_BLOCK = 40_000
_REMEMBERED_BYTES = 2**30
_LARGEST = float(np.finfo(np.float16).max)
#: These models give the same lower layers without their upper ones, which then need not run.
_CAN_BE_CUT = {"bert", "distilbert", "mpnet", "roberta", "xlm-roberta"}


class WordEncoder:
    """A word's vector is the model's state at its last subword, in each of the layers, end to end.

    It remembers the sentences that it has encoded, as folds and resamples of a corpus share most of theirs.
    """

    def __init__(self, model: str, layers: Sequence[int]) -> None:
        config = load_config(model)
        _check_layers(model, config, layers)
        cut = {"num_hidden_layers": max(1, *layers)} if config.model_type in _CAN_BE_CUT else {}
        self._model = Pretrained(model, "AutoModel", output_hidden_states=True, **cut)
        # The pooler comes after all layers, and many models are saved without one.
        if missing := [name for name in self._model.missing_weights if not name.startswith("pooler.")]:
            raise DomainsimError(f"model {model}: lacks weights, such as {missing[0]}. Give a whole model.")
        self._layers = layers
        self._remembered: dict[tuple[str, ...], Vectors] = {}
        self._remembered_bytes = 0

    def blocks(self, corpus: Corpus) -> Iterator[Vectors]:
        """The vectors of all tokens in order, some thousand sentences at a time."""
        long_before = self._model.n_long
        starts = np.flatnonzero(np.diff(corpus.offsets[:-1] // _TOKENS_PER_BLOCK)) + 1
        for numbers in steps(np.split(np.arange(corpus.n_sentences), starts), f"Encoding {corpus.name}"):
            yield self._encode([tuple(sentence.words) for sentence in corpus.take(numbers).sentences()])
        if n_long := self._model.n_long - long_before:
            logger.warning(
                "%s: has %s longer than the %d subwords that %s sees at once. "
                "Each is read in overlapping windows, so its words lack some of their context.",
                corpus.name,
                counted(n_long, "sentence"),
                self._model.window,
                self._model.name,
            )

    def _encode(self, sentences: list[tuple[str, ...]]) -> Vectors:
        if self._remembered_bytes > _REMEMBERED_BYTES:
            self._remembered.clear()
            self._remembered_bytes = 0
        if new := [words for words in dict.fromkeys(sentences) if words not in self._remembered]:
            for words, vectors in zip(new, self._model.per_word(new, self._states, "last"), strict=True):
                self._remembered[words] = vectors.clip(-_LARGEST, _LARGEST).astype(np.float16)
                self._remembered_bytes += self._remembered[words].nbytes
        return np.concatenate([self._remembered[words] for words in sentences])

    def _states(self, output: Any) -> Any:
        import torch

        return torch.cat([output.hidden_states[layer] for layer in self._layers], dim=-1)


def word_encoder(model: str, layers: Sequence[int]) -> WordEncoder:
    """Return an encoder, which all taggers and measures share while they ask for the same settings."""
    return _latest(model, tuple(layers))


_latest = lru_cache(maxsize=1)(WordEncoder)


def _check_layers(model: str, config: Any, layers: Sequence[int]) -> None:
    count = getattr(config, "num_hidden_layers", None)
    if count is None or getattr(config, "is_encoder_decoder", False):
        raise DomainsimError(f"model {model}: is not one stack of layers. Give an encoder such as BERT.")
    if max(layers) > count:
        raise DomainsimError(f"model {model}: has no layer {max(layers)}. Choose layers from 0 to {count}.")
