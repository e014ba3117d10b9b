"""The published values under the names and columns of our tables, so that one judge can read both."""

import pandas as pd

from domainsim.references import load
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.published import in_text, printed_tables
from domainsim.replication.study.published_files import published_path
from domainsim.tables import Tables


def published_tables() -> Tables:
    """A section whose tables differ from the printed ones converts those in its `published.py`."""
    printed = printed_tables()
    text = in_text()
    tables = dict(printed)
    for section in SECTIONS.values():
        if section.file("published.py").exists():
            tables |= load(f"{section.package}.published:as_our_tables")(printed, text)
    return tables


def published_text(name: str) -> pd.DataFrame:
    """A table with every cell as it was printed, but with our name for the SVM tagger."""
    if not published_path(name).exists():
        return published_tables()[name].map(lambda value: value if isinstance(value, str) else f"{value:g}")
    return pd.read_csv(published_path(name), sep="\t", dtype=str, na_filter=False).replace("svmtool", "svm")
