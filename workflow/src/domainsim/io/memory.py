"""Read a corpus from Python objects, as if they were the records of a JSON Lines file."""

from dataclasses import replace

from domainsim.corpus.corpus import Corpus, Document
from domainsim.errors import input_error
from domainsim.io.builder import Builder
from domainsim.io.corpora import check_options, warn_of_unused_options
from domainsim.io.formats.tables import read_table
from domainsim.io.options import Reading
from domainsim.io.rows.objects import rows_in_memory
from domainsim.io.summary import summarise
from domainsim.io.verbatim import Verbatim


def read_data(
    data: object, options: Reading, name: str, verbatim: bool = False
) -> tuple[Corpus, Verbatim | None]:
    """Return the corpus in a table, or in a sequence of texts, token lists, (word, tag) lists or records.

    `name` names the corpus, in messages too, and is the domain of each document that has no field `domain`.
    """
    check_options(options)
    out = Builder(verbatim)
    out.start_document(name)  # as the reader of files does, so that documents get the same numbers
    read_table(rows_in_memory(data, name), out, options)
    if not out.n_sentences:
        left_out = f" ({'; '.join(out.notes)})" if out.notes else ""
        raise input_error(name, f"holds no sentences{left_out}. Give at least one text.")
    out.untagged = out.untagged or (
        "Give every sentence its tags: as (word, tag) pairs, or as lists in the fields 'tokens' and 'tags'."
    )
    corpus = out.build(name)
    summarise(corpus, name, "read from memory", out)
    warn_of_unused_options(name, options, out.used_options | {"domains"}, "data in memory")
    documents = [
        Document(one.name, (options.domains == "auto" and one.domain) or name) for one in out.documents
    ]
    if out.verbatim:
        out.verbatim.frame = out.frame
    return replace(corpus, documents=tuple(documents)), out.verbatim
