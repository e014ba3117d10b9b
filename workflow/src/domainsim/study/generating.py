"""The job that makes a synthetic corpus."""

from pathlib import Path

from domainsim.config.generated import Generated
from domainsim.corpus.store import save_corpus
from domainsim.corpus.synthetic.generation import generate


def write_generated(corpus: str, corpus_file: Path, settings: Generated, seed: int) -> None:
    save_corpus(generate(corpus, settings, seed), corpus_file)
