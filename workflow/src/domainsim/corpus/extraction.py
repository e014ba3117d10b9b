"""From a fetched corpus to the tags and domains that the manifest describes."""

import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from domainsim.config import Reading
from domainsim.corpus.builder import Builder
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.manifest import Entry
from domainsim.corpus.reading import read
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import damaged
from domainsim.files import StrPath


def extract(path: StrPath, name: str, entry: Entry) -> Corpus:
    if Path(path).suffix == ".zip" and not zipfile.is_zipfile(path):
        raise damaged(path)
    corpus, _ = read(path, Reading(format=entry.format, domain_pattern=entry.domain_pattern))
    spellings = list(corpus.tagset)
    for pattern, replacement in entry.tag_rewrites:
        spellings = [re.sub(pattern, replacement, tag) for tag in spellings]
    corpus = replace(corpus, name=name).with_tagset(Vocabulary(spellings), spellings)
    return keep_domains(merge_domains(corpus, entry.domains), list(entry.domains))


def absent_corpus(name: str, reason: str) -> Corpus:
    """Stands for an optional corpus that could not be had: no sentences, and the reason as its note."""
    return replace(Builder().build(name), notes=(reason,))


def merge_domains(corpus: Corpus, groups: Mapping[str, Sequence[str]]) -> Corpus:
    """Give the domains of each group that group's name."""
    names = {member: group for group, members in groups.items() for member in members}
    documents = tuple(d._replace(domain=names.get(d.domain, d.domain)) for d in corpus.documents)
    return replace(corpus, documents=documents)


def keep_domains(corpus: Corpus, domains: Sequence[str]) -> Corpus:
    """The sentences of these domains, or of all if none is named."""
    if not domains or set(domains) == set(corpus.domains):
        return corpus
    return corpus.take(np.unique(np.concatenate([corpus.sentences_of(domain) for domain in domains])))
