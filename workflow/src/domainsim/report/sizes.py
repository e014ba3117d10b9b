"""Compare the dissertation's own corpora, as extracted, with its counts."""

import pandas as pd

from domainsim.study.published import published_path
from domainsim.tables import read_table

#: Other editions than the dissertation's should stay within this share of its counts.
TOLERANCE = 0.05
_CORPORA = {"table-3.1": "bnc", "table-3.2": "ontonotes"}


def size_warnings(name: str, ours: pd.DataFrame) -> list[str]:
    """At most one warning. A stand-in corpus gets none: it is not expected to match."""
    if name not in _CORPORA or ours["corpus"].iloc[0].split()[0] != _CORPORA[name]:
        return []
    published = read_table(published_path(name)).set_index("domain")[["tokens", "sentences"]]
    found = ours.set_index("domain")[["tokens", "sentences"]].reindex(published.index, fill_value=0)
    far = ((found / published - 1).abs() > TOLERANCE).any(axis=1)
    details = "; ".join(
        f"{domain} has {found.tokens[domain]:,} tokens in {found.sentences[domain]:,} sentences, "
        f"not {published.tokens[domain]:,} in {published.sentences[domain]:,}"
        for domain in published.index[far]
    )
    problem = f"{_CORPORA[name]} is over {TOLERANCE:.0%} off Table {name.removeprefix('table-')}: {details}."
    return [f"{problem} Check that the corpus is complete."] if details else []
