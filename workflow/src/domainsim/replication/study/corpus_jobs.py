"""The jobs that read a public corpus, or one of the user's, into a corpus file."""

from dataclasses import replace
from pathlib import Path

from domainsim.corpus.domains import merge_domains
from domainsim.corpus.store import save_corpus
from domainsim.files import read_json
from domainsim.io.corpora import read
from domainsim.io.options import Reading
from domainsim.io.records.labelled_texts import WithLabels
from domainsim.replication.datasets.extraction import absent_corpus, extract
from domainsim.replication.datasets.manifest import Entry


def read_public(corpus: str, archive: Path, receipts: list[Path], corpus_file: Path, entry: Entry) -> None:
    """An optional corpus comes with a receipt, which says whether it could be had."""
    problem = read_json(receipts[0])["problem"] if receipts else None
    save_corpus(absent_corpus(corpus, problem) if problem else extract(archive, corpus, entry), corpus_file)


def read_own(corpus: str, corpus_file: Path, path: str, reading: Reading, threads: int) -> None:
    text, _ = read(path, WithLabels(**reading.model_dump()), threads)
    if corpus == "genia":  # one domain, whatever the files of a bracketed conversion are called
        text = merge_domains(text, {corpus: text.domains})
    save_corpus(replace(text, name=corpus), corpus_file)


def note_missing(corpus: str, corpus_file: Path, reason: str) -> None:
    save_corpus(absent_corpus(corpus, reason), corpus_file)
