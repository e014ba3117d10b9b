"""Tables as corpora. `io.rows` reads their rows, and `io.records` finds the sentences in those."""

from domainsim.io.builder import Builder
from domainsim.io.formats.counts import add_counts, counts_in_table
from domainsim.io.options import Reading
from domainsim.io.records.documents import read_documents
from domainsim.io.records.table import Table
from domainsim.io.records.token_rows import read_token_rows, word_field
from domainsim.io.rows.json_rows import json_rows
from domainsim.io.rows.row import Rows
from domainsim.io.rows.sheets import refuse_swallowed_rows, sheet_rows
from domainsim.io.text import TextFile


def read_json(file: TextFile, out: Builder, options: Reading) -> None:
    read_table(json_rows(file, options), out, options)


def read_sheet(file: TextFile, out: Builder, options: Reading) -> None:
    read_table(sheet_rows(file, options), out, options)


def read_table(rows: Rows, out: Builder, options: Reading) -> None:
    """Add the table's sentences. A row is a token if the table shows that, and else a document."""
    all_rows = list(rows)
    table = Table([(row.number, row.record) for row in all_rows], rows.origin, rows.dialect)
    for number in rows.titles:
        out.skip("row", "above the table", rows.origin.place(number))
    if not table.rows:
        return
    if out.verbatim:
        out.verbatim.dialects = [rows.dialect]
    if rows.dialect.delimiter:
        refuse_swallowed_rows(all_rows, rows.dialect.delimiter)
    if not rows.dialect.has_names and rows.dialect.columns == ("text",):
        # The user has not seen the fields of bare texts or lists, and so cannot mean them.
        options = options.model_copy(update={"text_field": None, "tag_column": None})

    if not options.text_field and (counts := counts_in_table(table)):
        add_counts(counts, out)
    elif word := word_field(table, options):
        read_token_rows(table, word, out, options)
    else:
        read_documents(table, out, options)
        if out.verbatim:
            out.verbatim.rows = all_rows
    if rows.dialect.format == "xlsx":
        out.used_options.add("sheet")
        out.columns = f"sheet {rows.origin.name.rpartition(', sheet ')[2]}, {out.columns}"
