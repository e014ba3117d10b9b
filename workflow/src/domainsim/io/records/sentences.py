"""The one path from records to sentences."""

from domainsim.io.builder import Builder
from domainsim.io.options import Reading
from domainsim.io.records.documents import read_documents
from domainsim.io.records.table import Table
from domainsim.io.records.token_rows import read_token_rows, word_field


def read_table(table: Table, out: Builder, options: Reading) -> None:
    """Add the table's sentences: a record is a token if the table shows that, and else a document."""
    if not table.rows:
        return
    if word := word_field(table, options):
        read_token_rows(table, word, out, options)
    else:
        read_documents(table, out, options)


def warn_of_other_output(table: Table, out: Builder, kind: str) -> None:
    """For input that cannot be written back in its own form. `kind` says what is written instead."""
    if out.verbatim:
        out.warn(f"its sentences are written back as {kind}, unless --to says otherwise.", table.origin.name)
