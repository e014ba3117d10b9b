"""The dissertation's own tables, from `resources/published/`."""

from pathlib import Path

import pandas as pd

from domainsim.files import PROJECT
from domainsim.tables import read_table

FOLDER = PROJECT / "resources" / "published"


def published_path(name: str) -> Path:
    return FOLDER / f"{name}.tsv"


def published_text(name: str) -> pd.DataFrame:
    """A table with every cell as it was printed, but the SVM tagger under our name for it."""
    return pd.read_csv(published_path(name), sep="\t", dtype=str, na_filter=False).replace("svmtool", "svm")


def published_tables() -> dict[str, pd.DataFrame]:
    """The published values under the names and columns of our tables, so that one judge reads both."""
    tables = {path.stem: read_table(path).replace("svmtool", "svm") for path in FOLDER.glob("*.tsv")}
    for name in ("table-3.3", "table-3.4"):
        tables[name]["tagger"] = "mbt"
    tables["correlations"] = pd.concat([tables["table-3.3"], tables["table-3.6"]])
    return tables
