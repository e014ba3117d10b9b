"""One sheet of an Excel workbook."""

import re
import warnings
from collections.abc import Collection, Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from domainsim.errors import DomainsimError, input_error
from domainsim.io.options import Reading
from domainsim.io.records.cells import is_prose
from domainsim.io.rows.grid import Cells, grid_rows, known_headings, named_header
from domainsim.io.rows.row import Dialect, Origin, Rows
from domainsim.io.sources import MAX_BYTES, Source

_FORMULA = re.compile(rb"<(\w+:)?f[ >]")
_CELL_REFERENCE = re.compile(r"[=(!&*/+:,;-]\$?[A-Z]{1,2}\$?\d+\b")


def is_workbook(source: Source, start: bytes) -> bool:
    """A zip archive lists the names of its members uncompressed."""
    return start.startswith(b"PK\3\4") and b"xl/workbook.xml" in source.read()


def workbook_rows(source: Source, options: Reading, headings: Collection[str]) -> Rows:
    origin, grid = workbook_cells(source, options.sheet)
    return grid_rows(lambda: iter(grid), origin, Dialect("xlsx"), options, headings)


def workbook_cells(source: Source, sheet: str | None) -> tuple[Origin, list[Cells]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not needed
            return _read_cells(source, sheet)
    except DomainsimError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part makes its parsers raise
        cause = str(error).partition("\n")[0].rstrip(".")
        problem = f"cannot be read as a workbook ({cause}). Save it again as .xlsx."
        raise input_error(str(source), problem) from error


def _read_cells(source: Source, asked: str | None) -> tuple[Origin, list[Cells]]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    content = source.read()
    archive = ZipFile(BytesIO(content))
    if sum(member.file_size for member in archive.infolist()) >= MAX_BYTES:
        raise input_error(str(source), f"holds over {MAX_BYTES / 1024**3:g} GiB once unpacked. Split it.")
    sheets = load_workbook(BytesIO(content), read_only=True, data_only=True).worksheets
    sheet = _chosen_sheet(sheets, str(source), asked)
    origin = Origin(f"{source}, sheet {sheet.title!r}", source.stem, "row")
    rows = [[cell.value for cell in row] for row in _rows_in(sheet)]

    if any(_FORMULA.search(archive.read(name)) for name in archive.namelist() if "worksheets/" in name):
        # pandas stores a text that starts with = as a formula, with no value or, through XlsxWriter, with 0.
        no_values = (None, 0) if b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml") else (None,)
        formulas = load_workbook(BytesIO(content), read_only=True)[sheet.title]
        for saved_row, written_row in zip(_rows_in(sheet), _rows_in(formulas), strict=True):
            for saved, written in zip(saved_row, written_row, strict=True):
                if written.data_type == "f" and saved.value in no_values and saved.data_type != "str":
                    rows[written.row - 1][written.column - 1] = _typed_text(written, origin)

    grid = []
    width = max((place for row in rows for place, value in enumerate(row, 1) if value is not None), default=0)
    for number, row in enumerate(rows, 1):
        values = [unescape(one) if isinstance(one, str) else one for one in (row + [None] * width)[:width]]
        if any(cells := ["" if value is None else str(value).strip() for value in values]):
            grid.append(Cells(number, cells, values))
    return origin, grid


def _typed_text(cell: Any, origin: Origin) -> str:
    """Return the text of a formula that has no value, unless it really is a formula."""
    if not isinstance(cell.value, str) or (_CELL_REFERENCE.search(cell.value) and not is_prose(cell.value)):
        remedy = "Open the workbook in a spreadsheet program, and save it."
        raise origin.error(f"the formula in {cell.coordinate} was never computed. {remedy}", cell.row)
    return cell.value


def _chosen_sheet(sheets: list[Any], name: str, asked: str | None) -> Any:
    """Return the sheet with that name or number, or else the only one that holds more than notes."""
    if asked:
        by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
        by_title = {sheet.title.strip().casefold(): sheet for sheet in sheets}
        if sheet := (by_number | by_title).get(asked.strip().casefold()):
            return sheet
        raise input_error(name, f"has no sheet {asked!r}, but: {_titles(sheets)}. Choose one with --sheet.")
    filled = [one for one in sheets if any(cell.value is not None for row in _rows_in(one) for cell in row)]
    tables = [sheet for sheet in filled if _is_table(sheet)] or filled
    if len(tables) > 1:
        raise input_error(name, f"has several sheets: {_titles(filled)}. Choose one with --sheet.")
    return (tables or sheets)[0]


def _is_table(sheet: Any) -> bool:
    """Notes are a few rows with one cell each, and without a heading such as `text`."""
    rows = [
        [str(cell.value) for cell in row if cell.value is not None] for row in islice(_rows_in(sheet), 20)
    ]
    has_heading = named_header(rows, known_headings(None)) is not None
    return has_heading or len(rows) == 20 or any(len(cells) > 1 for cells in rows)


def _titles(sheets: list[Any]) -> str:
    return ", ".join(repr(sheet.title) for sheet in sheets)


def _rows_in(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs declare a wrong size, and the rows beyond it would be lost
    return sheet.iter_rows()
