"""The size of each domain (3.2; Tables 3.1 and 3.2), checked against the dissertation's counts."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.published import with_published
from domainsim.replication.study.published_files import published_path
from domainsim.replication.study.roles import role_corpus
from domainsim.tables import read_table, write_table

logger = logging.getLogger(__name__)

#: Other editions than the dissertation's should stay within this share of its counts.
TOLERANCE = 0.05
#: The corpus that each published table counts.
_COUNTED = {"table-3.1": "bnc", "table-3.2": "ontonotes"}


def size_table(corpus: Corpus, groups: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """Largest first. A group of domains gets a row of its own, as `nw` has in Table 3.2."""
    group_of = {domain: group for group, domains in groups.items() for domain in domains}
    rows = []
    for domain in corpus.domains:
        sentences = corpus.sentences_of(domain)
        rows.append(
            {
                "domain": domain,
                "part_of": group_of.get(domain, ""),
                "tokens": int(corpus.lengths[sentences].sum()),
                "sentences": len(sentences),
                "documents": len(np.unique(corpus.document_ids[sentences])),
            }
        )
    table = pd.DataFrame(rows)
    group_sums = table[table["part_of"] != ""].groupby("part_of").sum(numeric_only=True)
    table = pd.concat([table, group_sums.rename_axis("domain").reset_index().assign(part_of="")])
    return table.sort_values(["tokens", "part_of", "domain"], ascending=[False, True, True])


def size_warnings(name: str, ours: pd.DataFrame) -> list[str]:
    """At most one warning. A stand-in corpus gets none: it is not expected to match."""
    if name not in _COUNTED or ours["corpus"].iloc[0].split()[0] != _COUNTED[name]:
        return []
    published = read_table(published_path(name)).set_index("domain")[["tokens", "sentences"]]
    found = ours.set_index("domain")[["tokens", "sentences"]].reindex(published.index, fill_value=0)
    far = ((found / published - 1).abs() > TOLERANCE).any(axis=1)
    details = "; ".join(
        f"{domain} has {found.tokens[domain]:,} tokens in {found.sentences[domain]:,} sentences, "
        f"not {published.tokens[domain]:,} in {published.sentences[domain]:,}"
        for domain in published.index[far]
    )
    problem = f"{_COUNTED[name]} is over {TOLERANCE:.0%} off Table {name.removeprefix('table-')}: {details}."
    return [f"{problem} Check that the corpus is complete."] if details else []


def write_sizes(
    corpora: list[Path], results: list[Path], role: Role, groups: dict[str, list[str]], label: str
) -> None:
    (path,) = results
    table = size_table(role_corpus(corpora, role), groups).assign(corpus=label)
    write_table(with_published(path.stem, table), path)
    for warning in size_warnings(path.stem, table):
        logger.warning("Warning: %s", warning)
