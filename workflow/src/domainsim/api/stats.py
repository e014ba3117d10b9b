"""Count a corpus's tokens and sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from domainsim.api.results import Result, Summary, TextTable
from domainsim.corpus.corpus import Corpus, concatenate
from domainsim.corpus.sampling import domain_sizes


@dataclass(frozen=True, eq=False, repr=False)
class Counts(Result):
    tokens: int
    sentences: int
    #: The number of different tags.
    tags: int
    #: Each domain's `tokens` and `sentences`.
    domains: dict[str, dict[str, int]]
    #: What the readers left out or changed.
    notes: tuple[str, ...]

    def _summary(self) -> Summary:
        rows = [
            (name, f"{size['tokens']:,}", f"{size['sentences']:,}") for name, size in self.domains.items()
        ]
        if len(rows) > 1:
            rows.append(("total", f"{self.tokens:,}", f"{self.sentences:,}"))
        return [TextTable(["domain", "tokens", "sentences"], rows)]


def count(corpora: Sequence[Corpus]) -> Counts:
    """Domains with the same name are counted as one."""
    corpus = concatenate(corpora, "all")
    tokens, sentences = domain_sizes(corpus, "tokens"), domain_sizes(corpus, "sentences")
    return Counts(
        tokens=corpus.n_tokens,
        sentences=corpus.n_sentences if corpus.has_order else 0,
        tags=0 if corpus.tags is None else len(np.unique(corpus.tags)),
        domains={
            name: {"tokens": n, "sentences": sentences[name] * corpus.has_order} for name, n in tokens.items()
        },
        notes=corpus.notes,
    )
