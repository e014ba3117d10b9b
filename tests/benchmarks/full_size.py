"""Synthetic stand-ins for the BNC, OntoNotes and GENIA, in their formats and at their published sizes."""

from dataclasses import replace

import numpy as np

from domainsim.arrays import offsets_of
from domainsim.corpus.corpus import Document, concatenate
from domainsim.corpus.trees import Trees
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.replication.study.published_files import published_path
from domainsim.seeds import stream
from domainsim.tables import read_table
from support.licensed import write_bnc, write_genia, write_ontonotes

STEMS = 600_000
GENIA = {"genia": (486_630, 18_541)}


def published_sizes(table):
    rows = read_table(published_path(table))
    return {row.domain: (row.tokens, row.sentences) for row in rows.itertuples() if row.domain != "nw"}


def stand_in(sizes, scale, sentences_per_document, trees):
    """The generator's sentences are short, so they are joined until each domain has its published counts."""
    settings = Generated(stems=STEMS, trees=trees)
    domains = []
    for name, (tokens, sentences) in sizes.items():
        tokens, sentences = round(scale * tokens), round(scale * sentences)
        text = generate("stand-in", settings, 1, {name: max(tokens // 6, sentences)})
        short = max(int(np.searchsorted(text.offsets, tokens)), sentences)
        text = joined(text.take(np.arange(short)), np.arange(sentences + 1) * short // sentences)
        ids = np.arange(sentences, dtype=np.int32) // sentences_per_document
        documents = tuple(Document(f"{name}-{number}", name) for number in range(ids[-1] + 1))
        domains.append(replace(text, documents=documents, document_ids=ids))
    return concatenate(domains, "stand-in")


def joined(text, starts):
    """Sentence i becomes the sentences from `starts[i]` up to `starts[i + 1]`, under one root."""
    offsets, trees = text.offsets[starts], text.trees
    if trees:
        parts = np.diff(starts)
        shifts = text.offsets[:-1] - np.repeat(offsets[:-1], parts)
        nodes, roots = trees.nodes.copy(), trees.offsets[starts[:-1]]
        nodes[:, 1:3] += np.repeat(shifts, np.diff(trees.offsets))[:, None].astype(np.int32)
        nodes[:, 3] += 1
        nodes[roots, 2] = np.diff(offsets)
        kept = nodes[:, 3] > 1
        kept[roots] = True
        nodes[roots, 0] = trees.labels.encode(["S"])
        nodes, tree_offsets = nodes[kept], offsets_of(np.add.reduceat(kept, roots, dtype=np.int64))
        tops = np.zeros((len(roots), 4), np.int32)
        tops[:, 0], tops[:, 2] = trees.nodes[0, 0], np.diff(offsets)
        nodes = np.insert(nodes, tree_offsets[:-1], tops, axis=0)
        trees = Trees(trees.labels, nodes, tree_offsets + np.arange(len(tree_offsets)))
    return replace(text, offsets=offsets, trees=trees)


def with_finer_tags(corpus):
    """About as many tags as CLAWS has: three kinds of each by word, and a fourth for 3% of the tokens."""
    kinds = (corpus.words % 3).astype(np.int8)
    kinds[stream(1, "finer tags").random(corpus.n_tokens, np.float32) < 0.03] = 3
    names = [f"{tag}{kind}" for tag in corpus.tagset for kind in range(4)]
    tagset = Vocabulary(names)
    return replace(corpus, tagset=tagset, tags=tagset.encode(names)[4 * corpus.tags + kinds])


def write_stand_ins(folder, scale):
    bnc = with_finer_tags(stand_in(published_sizes("table-3.1"), scale, 1400, trees=False))
    write_bnc(bnc, folder / "bnc", "xml")
    write_ontonotes(stand_in(published_sizes("table-3.2"), scale, 30, trees=True), folder / "ontonotes")
    write_genia(stand_in(GENIA, scale, 9, trees=True), folder / "genia")
