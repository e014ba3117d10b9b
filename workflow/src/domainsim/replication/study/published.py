"""The dissertation's own tables, from `resources/published/`."""

from collections.abc import Sequence

import pandas as pd

from domainsim.replication.study.published_files import FOLDER, published_path
from domainsim.tables import Tables, read_table


def printed_tables() -> Tables:
    """Every table as it was printed, but with our name for the SVM tagger."""
    return {path.stem: read_table(path).replace("svmtool", "svm") for path in FOLDER.glob("*.tsv")}


def in_text() -> pd.Series:
    """The figures that the dissertation gives in its running text, by name."""
    return read_table(published_path("in-text")).set_index("id")["value"]


def table_of(columns: Sequence[str], *rows: tuple[object, ...]) -> pd.DataFrame:
    """For laying such figures out as one of our tables."""
    return pd.DataFrame(rows, columns=columns)
