"""Tables as corpora. `io.rows` reads their rows, and `io.records` finds the sentences in those."""

from domainsim.io.builder import Builder
from domainsim.io.formats.counts import add_counts, counts_in_table
from domainsim.io.options import Reading
from domainsim.io.records.documents import read_documents
from domainsim.io.records.table import Table
from domainsim.io.records.token_rows import read_token_rows, word_field
from domainsim.io.rows.json_rows import json_rows
from domainsim.io.rows.row import Row, Rows
from domainsim.io.rows.sheets import sheet_rows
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
        _refuse_swallowed_rows(all_rows, rows.dialect.delimiter)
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


def _refuse_swallowed_rows(rows: list[Row], delimiter: str) -> None:
    """A quotation mark that opens one text and another that closes a later one make one cell of all."""
    for place, row in enumerate(rows):
        first = row.stored.partition(delimiter)[0]
        if first.isdecimal() and len(first) < 20:
            next_id = f"{int(first) + 1}{delimiter}"
            is_missing = not any(other.stored.startswith(next_id) for other in rows[place + 1 : place + 2])
            if is_missing and f"\n{next_id}" in row.stored:
                problem = (
                    'has a quoted cell that holds the next rows. Write a quotation mark in a text as "".'
                )
                raise row.origin.error(problem, row.number)
