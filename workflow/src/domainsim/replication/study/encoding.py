"""Encode a role's sample once, into a file from which every fold takes its vectors."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from domainsim.arrays import Ints, ranges
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.folds import Folds
from domainsim.errors import damaged
from domainsim.files import replacing
from domainsim.learners.encoder.vectors import Vectors, word_encoder

_TOKENS_PER_READ = 20_000


def write_vectors(folds: Path, vectors: Path, model: str, layers: list[int]) -> None:
    """A `.npy` of token × value. It is written block by block, as it may be larger than the memory."""
    sample = Folds.load(folds).corpus
    blocks = word_encoder(model, layers).blocks(sample)
    first = next(blocks)
    header = {"descr": first.dtype.str, "fortran_order": False, "shape": (sample.n_tokens, first.shape[1])}
    with replacing(vectors) as scratch, scratch.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, header)
        file.writelines(block.tobytes() for block in chain([first], blocks))


class StoredVectors:
    """That file, beside the sample that it was made from."""

    def __init__(self, path: Path, sample: Corpus) -> None:
        try:
            self._vectors = np.load(path, mmap_mode="r")
        except (EOFError, ValueError):
            raise damaged(path) from None
        self._sample = sample

    def blocks(self, sentences: Ints) -> Iterator[Vectors]:
        """The vectors of these sentences' tokens, in order."""
        tokens = ranges(self._sample.offsets[sentences], self._sample.lengths[sentences])
        for start in range(0, len(tokens), _TOKENS_PER_READ):
            yield self._vectors[tokens[start : start + _TOKENS_PER_READ]]
