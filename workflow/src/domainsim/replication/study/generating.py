"""The job that makes a synthetic corpus."""

from pathlib import Path

from domainsim.corpus.store import save_corpus
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated


def write_generated(corpus: str, corpus_file: Path, settings: Generated, seed: int) -> None:
    save_corpus(generate(corpus, settings, seed), corpus_file)
