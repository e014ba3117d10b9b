"""One sheet of an Excel workbook."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from pathlib import PurePath
from typing import Any
from zipfile import ZipFile

from domainsim.errors import DomainsimError, input_error
from domainsim.io.builder import Builder
from domainsim.io.options import Reading
from domainsim.io.records.grid import Rows, table_of
from domainsim.io.records.sentences import read_table, warn_of_other_output
from domainsim.io.records.table import Origin
from domainsim.io.sources import MAX_BYTES


def detect(content: bytes) -> bool:
    """A zip archive lists the names of its members uncompressed."""
    return content.startswith(b"PK\3\4") and b"xl/workbook.xml" in content


def read(content: bytes, name: str, out: Builder, options: Reading) -> None:
    try:
        title, rows = _chosen_rows(content, name, options.sheet)
    except DomainsimError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part makes its parsers raise
        cause = str(error).partition("\n")[0].rstrip(".")
        raise input_error(name, f"cannot be read as a workbook ({cause}). Save it again as .xlsx.") from error
    origin = Origin(f"{name}, sheet {title!r}", PurePath(name).name.partition(".")[0], "row")
    table = table_of(rows, origin, ",", options, out)
    warn_of_other_output(table, out, "CSV")
    read_table(table, out, options)
    out.used_options.add("sheet")
    out.columns = f"sheet {title!r}, {out.columns}"


def _chosen_rows(content: bytes, name: str, asked: str | None) -> tuple[str, Rows]:
    from openpyxl import load_workbook

    if sum(member.file_size for member in ZipFile(BytesIO(content)).infolist()) >= MAX_BYTES:
        raise input_error(name, f"holds over {MAX_BYTES / 1024**3:g} GiB once unpacked. Split it in files.")
    with (
        warnings.catch_warnings(action="ignore"),  # of styles and extensions, which are not needed
        closing(load_workbook(BytesIO(content), read_only=True, data_only=True)) as workbook,
    ):
        sheet = _chosen_sheet(workbook.worksheets, name, asked)
        rows = list(_rows_in(sheet))
    # A row ends at its last filled cell.
    width = max((len(cells) for _, cells in rows), default=0)
    return sheet.title, [(number, cells + [""] * (width - len(cells))) for number, cells in rows]


def _chosen_sheet(sheets: list[Any], name: str, asked: str | None) -> Any:
    """The sheet with that name or number, or else the only one that has content."""
    if asked:
        by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
        by_title = {sheet.title.strip().casefold(): sheet for sheet in sheets}
        if sheet := (by_number | by_title).get(asked.strip().casefold()):
            return sheet
        raise input_error(name, f"has no sheet {asked!r}, but: {_titles(sheets)}. Choose one with --sheet.")
    filled = [sheet for sheet in sheets if next(_rows_in(sheet), None)]
    if len(filled) > 1:
        raise input_error(name, f"has several sheets: {_titles(filled)}. Choose one with --sheet.")
    return (filled or sheets)[0]


def _titles(sheets: list[Any]) -> str:
    return ", ".join(repr(sheet.title) for sheet in sheets)


def _rows_in(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs declare a wrong size, and the rows beyond it would be lost
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = ["" if value is None else unescape(str(value)).strip() for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells
