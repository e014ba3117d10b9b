"""domainsim stats"""

from pathlib import Path
from typing import Annotated

import typer

from domainsim.cli.output import AsJson, print_json, print_table
from domainsim.cli.reading import Reader, reads_corpora


@reads_corpora
def stats(
    read: Reader,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or archives.")],
    as_json: AsJson = False,
) -> None:
    """Count the tokens and sentences of each domain."""
    import numpy as np

    from domainsim.corpus.corpus import concatenate
    from domainsim.corpus.sampling import domain_sizes

    corpus = concatenate([read(path) for path in paths], "all")
    tokens, sentences = domain_sizes(corpus, "tokens"), domain_sizes(corpus, "sentences")
    if as_json:
        domains = {name: {"tokens": tokens[name], "sentences": sentences[name]} for name in tokens}
        totals = {"tokens": corpus.n_tokens, "sentences": corpus.n_sentences}
        tags = 0 if corpus.tags is None else len(np.unique(corpus.tags))
        print_json({**totals, "tags": tags, "domains": domains, "notes": corpus.notes})
    else:
        rows = [(name, f"{tokens[name]:,}", f"{sentences[name]:,}") for name in tokens]
        total = [("total", f"{corpus.n_tokens:,}", f"{corpus.n_sentences:,}")] if len(rows) > 1 else []
        print_table(["domain", "tokens", "sentences"], rows + total)
