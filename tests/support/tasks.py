"""Synthetic data for other tasks than parts of speech."""

from dataclasses import replace

import numpy as np
import pandas as pd

from domainsim.corpus.vocabulary import Vocabulary


def with_entities(corpus):
    """Make an entity of two in fourteen words of the vocabulary."""
    tagset = Vocabulary(["B-LOC", "I-PER", "O"])
    return replace(corpus, tagset=tagset, tags=np.minimum(corpus.words % 14, 2).astype(np.int32), trees=None)


def write_reviews(path, n_rows=60):
    """Write four domains whose words for liking and disliking overlap less the further they are apart."""
    random = np.random.default_rng(0)
    rows = []
    for number, domain in enumerate(["books", "films", "shoes", "toys"]):
        for label in random.choice(["good", "bad"], n_rows, p=[0.65, 0.35]):
            words = [f"{label}{n}" for n in random.integers(6 * number, 6 * number + 20, 2)]
            words += [f"thing{n}" for n in random.integers(50, size=6)]
            rows.append((" ".join(random.permutation(words)), label, domain))
    pd.DataFrame(rows, columns=["text", "label", "domain"]).to_csv(path, index=False)
    return path
