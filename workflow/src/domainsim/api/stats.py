"""Count a corpus's tokens and sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from domainsim.api.results import Result, Summary, TextTable
from domainsim.corpus.corpus import Corpus, concatenate
from domainsim.corpus.vocabulary import Vocabulary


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

    def _json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "warnings"}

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
    return Counts(
        tokens=corpus.n_tokens,
        sentences=corpus.n_sentences if corpus.has_order else 0,
        tags=0 if corpus.tags is None else len(np.unique(corpus.tags)),
        domains=_domain_sizes(corpus),
        notes=corpus.notes,
    )


def _domain_sizes(corpus: Corpus) -> dict[str, dict[str, int]]:
    """In one pass over the sentences, since a folder of files may have as many domains as files."""
    domains = Vocabulary(corpus.domains)
    of_sentence = domains.encode(document.domain for document in corpus.documents)[corpus.document_ids]
    tokens = np.bincount(of_sentence, corpus.lengths).astype(int).tolist()
    sentences = (np.bincount(of_sentence) * corpus.has_order).tolist()
    return {
        name: {"tokens": n_tokens, "sentences": n_sentences}
        for name, n_tokens, n_sentences in zip(domains, tokens, sentences, strict=True)
    }
