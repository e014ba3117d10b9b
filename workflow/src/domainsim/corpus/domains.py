"""Merge a corpus's domains, or keep some of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from domainsim.corpus.corpus import Corpus, Document


def merge_domains(corpus: Corpus, groups: Mapping[str, Sequence[str]]) -> Corpus:
    """Give the domains of each group that group's name."""
    group_of = {member: group for group, members in groups.items() for member in members}
    documents = tuple(Document(name, group_of.get(domain, domain)) for name, domain in corpus.documents)
    return replace(corpus, documents=documents)


def keep_domains(corpus: Corpus, domains: Sequence[str]) -> Corpus:
    """The sentences of these domains, or of all if none is named."""
    if not domains or set(domains) == set(corpus.domains):
        return corpus
    return corpus.take(np.unique(np.concatenate([corpus.sentences_of(domain) for domain in domains])))
