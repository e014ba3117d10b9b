"""The corpora of `bench_predict`, and the samples that it takes of them.

The split was fixed before any result was seen. The method and its constants were chosen on `development`
alone. Nothing may be chosen on `held_out`.
"""

import re
from dataclasses import replace

import numpy as np

from domainsim import Corpus, read_corpus
from domainsim.corpus.blocks import blocks
from domainsim.corpus.corpus import concatenate
from domainsim.corpus.datasets.extraction import extract
from domainsim.corpus.datasets.manifest import manifest
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.seeds import stream

DEVELOPMENT = ("brown", "penn", "penn-names", "sequoia")
HELD_OUT = ("nerkor", "icepahc", "arcosg", "bruk", "mac-morpho", "crossner", "btc", "wnut17")
#: Of a corpus with more domains, the largest are used.
MAX_DOMAINS = 9


def development(folder):
    """Each corpus's name, with its domains by name."""

    def known(name, file):
        return largest_domains(extract(folder / file, name, manifest()[name]))

    yield "brown", known("brown", "brown.zip")
    # These three share the Penn tags but not all conventions, so they give targets that are really far.
    files = {"masc": "masc_tagged.zip", "gum": "gum/const", "genia": "genia_treebank_original.tar.gz"}
    penn = {f"{name}-{key}": text for name in files for key, text in known(name, files[name]).items()}
    yield "penn", penn
    # A task like finding named entities, in which nearly every token has one tag.
    yield "penn-names", {key: names_only(text) for key, text in penn.items() if "genia" not in key}
    yield "sequoia", largest_domains(read_corpus(folder / "sequoia"))


def largest_domains(corpus):
    domains = sorted(corpus.domains, key=lambda name: -corpus.domain(name).n_tokens)[:MAX_DOMAINS]
    return {name: corpus.domain(name) for name in sorted(domains)}


def names_only(corpus):
    spellings = ["NAME" if tag.startswith("NNP") else "O" for tag in corpus.tagset]
    return corpus.with_tagset(Vocabulary(spellings), spellings)


def sample(corpus, n_tokens, name, seed):
    """Whole documents in random order, as a user would have them, cut off at `n_tokens`."""
    block = blocks(corpus)
    place = stream(seed, "documents", name).permutation(block.max() + 1)
    part = corpus.take(np.argsort(place[block], kind="stable")).head(n_tokens)
    words, tags = zip(*part.sentences(), strict=True)
    documents = [str(number) for number in part.document_ids]
    return replace(Corpus.from_sentences(words, tags, name, documents), name=name)
