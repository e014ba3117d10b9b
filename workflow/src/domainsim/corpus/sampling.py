"""Random samples of whole sentences."""

from typing import Literal

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import DomainsimError
from domainsim.seeds import stream

Unit = Literal["sentences", "tokens"]


def domain_sizes(corpus: Corpus, unit: Unit) -> dict[str, int]:
    lengths = {domain: corpus.lengths[corpus.sentences_of(domain)] for domain in corpus.domains}
    return {domain: len(own) if unit == "sentences" else int(own.sum()) for domain, own in lengths.items()}


def draw(lengths: Ints, size: int, unit: Unit, random: np.random.Generator) -> Ints:
    """The sorted numbers of randomly drawn sentences.

    Sentences stay whole, so a sample by tokens ends with the sentence that reaches `size`.
    """
    order = random.permutation(len(lengths))
    if unit == "sentences":
        return np.sort(order[:size])
    tokens_so_far = np.cumsum(lengths[order])
    n_sentences = int(np.searchsorted(tokens_so_far, size)) + 1
    return np.sort(order[:n_sentences])


def equalise(corpus: Corpus, unit: Unit, size: int | None, seed: int) -> Corpus:
    """Sample every domain down to `size`, by default that of the smallest (3.4.2, 3.4.4)."""
    sizes = domain_sizes(corpus, unit)
    smallest = min(sizes, key=sizes.__getitem__)
    size = size or sizes[smallest]
    if size > sizes[smallest]:
        raise DomainsimError(
            f"{corpus.name}: cannot sample {size:,} {unit} from domain {smallest!r}, "
            f"which has {sizes[smallest]:,}. Ask for fewer."
        )
    chosen = []
    for domain in corpus.domains:
        sentences = corpus.sentences_of(domain)
        random = stream(seed, corpus.name, domain, "sample")
        chosen.append(sentences[draw(corpus.lengths[sentences], size, unit, random)])
    return corpus.take(np.concatenate(chosen))


def sample_tokens(corpus: Corpus, size: int, seed: int, *labels: str | int) -> Corpus:
    """Random sentences with about that many tokens, whatever their domains."""
    return corpus.take(draw(corpus.lengths, size, "tokens", stream(seed, "tokens", *labels)))


def without_unused_words(sample: Corpus) -> Corpus:
    """The sample with a vocabulary of its own. Training takes time for each word in that, used or not."""
    return sample.with_vocabulary(Vocabulary(sample.vocabulary.decode(np.unique(sample.words))))
