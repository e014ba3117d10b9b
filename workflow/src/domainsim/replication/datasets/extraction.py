"""From a fetched corpus to the tags and domains that the manifest describes."""

import re
import zipfile
from dataclasses import replace
from pathlib import Path

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.domains import keep_domains, merge_domains
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import damaged
from domainsim.files import StrPath
from domainsim.io.builder import Builder
from domainsim.io.corpora import read
from domainsim.io.options import Reading
from domainsim.replication.datasets.manifest import Entry
from domainsim.replication.datasets.sentiment import SENTIMENT_FORMATS, read_sentiment


def extract(path: StrPath, name: str, entry: Entry, tag_column: str | None = None) -> Corpus:
    """Read the corpus, rewrite its tags, and group its categories into the manifest's domains."""
    if Path(path).suffix == ".zip" and not zipfile.is_zipfile(path):
        raise damaged(path)
    if entry.format in SENTIMENT_FORMATS:
        corpus = read_sentiment(path, entry.format)
    else:
        options = entry.model_dump(include={"format", "encoding", "domain_pattern"})
        corpus, _ = read(path, Reading(tag_column=tag_column, **options))
    spellings = list(corpus.tagset)
    for pattern, replacement in entry.tag_rewrites:
        spellings = [re.sub(pattern, replacement, tag) for tag in spellings]
    corpus = replace(corpus, name=name).with_tagset(Vocabulary(spellings), spellings)
    return keep_domains(merge_domains(corpus, entry.domains), list(entry.domains))


def absent_corpus(name: str, reason: str) -> Corpus:
    """Stands for an optional corpus that could not be had: no sentences, and the reason as its note."""
    return replace(Builder().build(name), notes=(reason,))
