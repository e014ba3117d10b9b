"""Tables as TSV: fixed precision, an empty cell for no value, and text that stays text."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from domainsim.errors import damaged
from domainsim.files import PROJECT, StrPath, write_text
from domainsim.spreadsheets import as_text_cell, from_text_cell

#: Tables by the name of their files.
Tables = dict[str, pd.DataFrame]

#: Columns that can hold users' text. A domain may be called 007 or NA.
_TEXT_COLUMN = re.compile(r"_domain$|^(corpus|domain|part_of|source|tag_column|test|token|train|word)$")
#: Significant digits in results.
RESULT_DIGITS = 6
#: In the files that results are computed from.
WORKING_DIGITS = 12
#: Where every digit counts: all that a float holds.
ALL_DIGITS = 17


def format_table(table: pd.DataFrame, digits: int = RESULT_DIGITS) -> str:
    table = table.copy()
    for column in filter(_TEXT_COLUMN.search, table.columns):
        table[column] = table[column].astype(object).map(as_text_cell)
    return table.to_csv(sep="\t", index=False, float_format=f"%.{digits}g", lineterminator="\n")


def write_table(table: pd.DataFrame, path: StrPath, digits: int = RESULT_DIGITS) -> None:
    write_text(path, format_table(table, digits))


def write_tables(tables: Mapping[str, pd.DataFrame], paths: Iterable[StrPath], corpus: str = "") -> None:
    """Write to each path the table with its name, and a last column that says whose data it is."""
    for path in paths:
        table = tables[Path(path).stem]
        write_table(table.assign(corpus=corpus) if corpus and "corpus" not in table else table, path)


def read_table(path: StrPath, exact: bool = False) -> pd.DataFrame:
    """With `exact`, which is slower, a number written with `ALL_DIGITS` comes back to its last bit."""
    content = Path(path).read_bytes()
    # Those in resources/ are edited by hand, and may lack the last line end.
    if not content.endswith(b"\n") and not Path(path).is_relative_to(PROJECT / "resources"):
        raise damaged(path, "is cut short")
    header = content.partition(b"\n")[0].decode().rstrip("\r").split("\t")
    text = list(filter(_TEXT_COLUMN.search, header))
    table = pd.read_csv(
        path,
        sep="\t",
        dtype=dict.fromkeys(text, str),
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip" if exact else None,
    )
    for column in text:
        table[column] = table[column].fillna("").map(from_text_cell).astype(str)
    return table


def read_tables(paths: Iterable[StrPath]) -> Tables:
    return {Path(path).stem: read_table(path) for path in paths}


def read_stacked(paths: Iterable[StrPath]) -> pd.DataFrame:
    """The rows of several files with the same columns."""
    return pd.concat(map(read_table, paths), ignore_index=True)
