"""The size of each domain (3.2; Tables 3.1 and 3.2)."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus


def size_table(corpus: Corpus, groups: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """Largest first. A group of domains gets a row of its own, as `nw` has in Table 3.2."""
    wholes = {member: group for group, members in groups.items() for member in members}
    rows = []
    for domain in corpus.domains:
        sentences = corpus.sentences_of(domain)
        documents = len(np.unique(corpus.document_ids[sentences]))
        rows.append(
            (domain, wholes.get(domain, ""), int(corpus.lengths[sentences].sum()), len(sentences), documents)
        )
    table = pd.DataFrame(rows, columns=["domain", "part_of", "tokens", "sentences", "documents"])
    sums = table[table["part_of"] != ""].groupby("part_of").sum(numeric_only=True)
    table = pd.concat([table, sums.rename_axis("domain").reset_index().assign(part_of="")])
    return table.sort_values(["tokens", "part_of", "domain"], ascending=[False, True, True])
