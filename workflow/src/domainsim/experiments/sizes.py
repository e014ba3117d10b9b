"""The size of each domain (3.2; Tables 3.1 and 3.2)."""

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus


def size_table(corpus: Corpus) -> pd.DataFrame:
    """Largest first."""
    rows = []
    for domain in corpus.domains:
        sentences = corpus.sentences_of(domain)
        documents = len(np.unique(corpus.document_ids[sentences]))
        rows.append((domain, "", int(corpus.lengths[sentences].sum()), len(sentences), documents))
    table = pd.DataFrame(rows, columns=["domain", "part_of", "tokens", "sentences", "documents"])
    return table.sort_values(["tokens", "domain"], ascending=[False, True])
