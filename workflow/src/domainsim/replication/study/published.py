"""The dissertation's own tables, from `resources/published/`, and how their rows are paired with ours."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pandas as pd

from domainsim.replication.study.published_files import published_path
from domainsim.tables import read_table, write_table

#: The start of the name of a column that holds published values.
PUBLISHED = "published_"
#: For each of our tables that has a published one, the columns that say which rows belong together.
KEYS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(["table-1.1", "table-3.1", "table-3.2", "table-3.11"], ()),
    **dict.fromkeys(["table-2.1", "table-3.3", "table-3.4", "table-3.8", "table-3.9"], ("measure",)),
    **dict.fromkeys(["table-3.5", "table-3.6"], ("tagger",)),
    "table-3.7": ("n_parameters",),
    "table-3.10": ("omitted_lexical_features",),
    **dict.fromkeys([f"table-4.{n}" for n in (1, 2, 3, 6)], ("measure", "sentences_per_step", "subset")),
    **dict.fromkeys(["table-4.4", "table-4.5", "table-4.15"], ("measure",)),
    **dict.fromkeys([f"table-4.{n}" for n in (7, 8, 9)], ("excluded_feature", "feature_type")),
    "table-4.10": ("feature", "feature_type"),
    **dict.fromkeys([f"table-4.{n}" for n in (11, 12, 13)], ("excluded_feature",)),
    "table-4.14": ("outcome",),
    "table-4.16": ("measure", "k_optimized"),
    "table-A.1": ("vocabulary", "measure"),
    **dict.fromkeys(["poster-gain-prediction", "poster-r2"], ("measure",)),
    # The published values of these are scattered over the running text.
    "ablation-baselines": ("system",),
    "attachment-fits": ("task", "pairs"),
    "combined-models": ("model",),
    "conditional": ("text", "predictor"),
    "in-domain": ("design", "tagger"),
    "injected-features": ("injected",),
    "instance-fits": ("classifier",),
    "selftraining-fits": ("fit",),
    "tau-examples": ("first", "second"),
}
#: These name parts of a corpus, so they pair rows only if ours is the dissertation's own corpus.
_NAMES = ("domain", "test_domain", "token", "source")


def published_table(name: str) -> pd.DataFrame:
    """Return a table as text, with the digits that were printed, but with our names and signs.

    The dissertation's code negates the Rényi divergence, and so its tables negate that and its r.
    """
    table = pd.read_csv(published_path(name), sep="\t", dtype=str, na_filter=False).replace("svmtool", "svm")
    for column in {"r", "distance"} & set(table) if "measure" in table else ():
        is_negated = table["measure"].str.fullmatch(r"renyi:[\d.]+") & (table[column] != "")
        table.loc[is_negated, column] = ("-" + table[column]).str.removeprefix("--")
    return table


def in_text() -> pd.Series:
    """Return the other figures of the dissertation's running text, by name."""
    return read_table(published_path("in-text")).set_index("id")["value"]


def with_published(name: str, ours: pd.DataFrame, all_rows: bool = False) -> pd.DataFrame:
    """Return our table with the published values beside it, as text in columns such as `published_r2`.

    Rows are paired by the table's `KEYS`. If several published rows have the same keys, as with another
    corpus's domains, they are paired in order. `all_rows` appends the published rows that have no partner.
    """
    if name not in KEYS:
        return ours
    ours = ours.loc[:, ~ours.columns.str.startswith(PUBLISHED)].reset_index(drop=True)
    published = published_table(name)
    keys = [key for key in KEYS[name] if key in ours]
    names = [key for key in _NAMES if key in ours and key in published]
    on = keys + [key for key in names if published[key].isin(ours[key]).all()]

    rows = defaultdict(list)
    for row, key in enumerate(_keys_of(published, on)):
        rows[key].append(row)
    is_unique = len(rows) == len(published)
    partners = []
    for key in _keys_of(ours, on):
        partners.append(-1 if not rows[key] else rows[key][0] if is_unique else rows[key].pop(0))
    if all_rows and len(alone := published.drop(index=partners, errors="ignore")):
        ours = pd.concat([ours, alone[keys]], ignore_index=True)
        partners += alone.index.tolist()
    values = published.drop(columns=keys).reindex(partners, fill_value="")
    return ours.join(values.add_prefix(PUBLISHED).reset_index(drop=True))


def _keys_of(table: pd.DataFrame, columns: Sequence[str]) -> list[tuple[str, ...]]:
    cells = table[list(columns)].to_numpy(object, na_value="")
    return [tuple(cell if isinstance(cell, str) else f"{cell:g}" for cell in row) for row in cells]


def write_with_published(tables: Mapping[str, pd.DataFrame], paths: Iterable[Path], corpus: str = "") -> None:
    """Write a section's tables as `write_tables` does, and the published values after our columns."""
    for path in paths:
        table = tables[path.stem]
        if corpus and "corpus" not in table:
            table = table.assign(corpus=corpus)
        write_table(with_published(path.stem, table), path)
