"""The corpora of `bench_predict`, and the samples that it takes of them.

The method and its constants were chosen on `development` alone. Nothing may be chosen on `held_out`.
"""

import re
from ast import literal_eval
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.make_outputs import entity_domains, text_of
from domainsim import Corpus, read_corpus
from domainsim.corpus.blocks import blocks
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.io.sources import list_sources
from domainsim.replication.datasets.extraction import extract
from domainsim.replication.datasets.fetching import pack
from domainsim.replication.datasets.manifest import manifest
from domainsim.seeds import stream

#: Of a corpus with more domains, the largest are used.
MAX_DOMAINS = 9
_MIXED = (
    "btc-a",
    "btc-f",
    "btc-g",
    "crossner-ai",
    "crossner-music",
    "crossner-science",
    "wnut-test",
    "wnut-train",
)


def development(folder):
    """Each corpus's task and name, with its domains by name."""

    yield "parts of speech", "brown", from_manifest(folder, "brown")
    # These three share the Penn tags but not all conventions, so they give targets that are really far.
    penn = {
        f"{name}-{domain}": text
        for name in ("masc", "gum", "genia")
        for domain, text in from_manifest(folder, name).items()
    }
    yield "parts of speech", "penn", penn
    # A task like finding named entities, in which nearly every token has one tag.
    yield (
        "entities",
        "penn-names",
        {key: names_only(text) for key, text in penn.items() if "genia" not in key},
    )
    yield "parts of speech", "sequoia", largest_domains(read_corpus(folder / "sequoia"))
    for name in ("crossner", "btc"):
        yield "entities", name, largest_domains(read_corpus(folder / "tasks" / f"{name}.tar.xz"))


def held_out(folder):
    """As `development`."""
    for name in ("nerkor", "icepahc", "arcosg", "bruk", "mac-morpho"):
        archive = "mac_morpho.zip" if name == "mac-morpho" else f"{name}.tar.xz"
        yield "parts of speech", name, largest_domains(read_corpus(folder / "panel" / archive))
    yield "entities", "wnut17", largest_domains(read_corpus(folder / "tasks" / "wnut17.tar.xz"))
    names = read_corpus(folder / "panel" / "nerkor.tar.xz", tag_column="CONLL:NER")
    yield "entities", "nerkor-names", largest_domains(names)
    yield "entities", "dmaste", opinion_domains(folder / "tasks" / "dmaste.tar.xz")
    # Three corpora, each with its own conventions, in one tag set. Two lend their text to `development`.
    mixed = {
        name: Corpus.from_sentences([one["tokens"] for one in rows], [one["tags"] for one in rows], name)
        for name, rows in entity_domains(folder / "tasks").items()
        if name in _MIXED
    }
    yield "entities", "mixed-names", mixed


def opinion_domains(archive):
    """DMASTE's reviews, with the spans of their aspects and opinions as tags."""
    domains = {}
    for name in ("beauty", "book", "electronics", "fashion", "grocery", "home", "pet", "toy"):
        lines = "\n".join(text_of(archive, f"/{name}/{part}.txt") for part in ("dev", "test")).split("\n")
        rows = [line.split("####") for line in lines if line]
        words = [row[0].split() for row in rows]
        tags = [["O"] * len(one) for one in words]
        for row, own in zip(rows, tags, strict=True):
            for aspect, opinion, _ in literal_eval(row[1]):
                for kind, span in (("ASPECT", aspect), ("OPINION", opinion)):
                    for place in range(max(0, span[0]), min(len(own), span[-1] + 1)):
                        own[place] = f"{'B' if place == span[0] else 'I'}-{kind}"
        domains[name] = Corpus.from_sentences(words, tags, name)
    return domains


def other_language(folder, name):
    """French, or for the French corpus, English."""
    return _start_of(folder / ("brown.zip" if name == "sequoia" else "sequoia"))


@cache
def _start_of(path):
    return compact(read_corpus(path).head(5000), "another language")


def from_manifest(folder, name):
    """The domains of a corpus of the open study, read as the study reads them."""
    entry = manifest()[name]
    sources = list_sources(entry.copies_in([folder])[0])
    named = {source.name.removeprefix(f"{entry.folder}/"): source for source in sources}
    files = {name: source.read() for name, source in named.items() if re.fullmatch(entry.files, name)}
    with TemporaryDirectory() as scratch:
        archive = Path(scratch, f"{name}.zip")
        pack(files, archive)
        return largest_domains(extract(archive, name, entry))


def largest_domains(corpus):
    domains = sorted(corpus.domains, key=lambda name: -corpus.domain(name).n_tokens)[:MAX_DOMAINS]
    return {name: corpus.domain(name) for name in sorted(domains)}


def names_only(corpus):
    spellings = ["NAME" if tag.startswith("NNP") else "O" for tag in corpus.tagset]
    return corpus.with_tagset(Vocabulary(spellings), spellings)


def split(domain, name, n_training, n_target, seed):
    """A training corpus and a target from different documents, which stay whole as a user would have them."""
    block = blocks(domain)
    place = stream(seed, "documents", name).permutation(block.max() + 1)[block]
    order = np.argsort(place, kind="stable")
    target = domain.take(order).head(min(n_target, domain.n_tokens // 3))
    later_documents = order[place[order] > place[order[target.n_sentences - 1]]]
    return compact(domain.take(later_documents).head(n_training), name), compact(target, name)


def compact(corpus, name):
    """Without the rest of its corpus's vocabulary, which would only slow the taggers down."""
    words, tags = zip(*corpus.sentences(), strict=True)
    documents = [str(number) for number in corpus.document_ids]
    return replace(Corpus.from_sentences(words, tags, name, documents), name=name)
