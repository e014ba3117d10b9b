"""The claim that lexical features do not help the attacher in a new domain."""

from math import inf

import numpy as np

from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.study.themes import Theme

CLAIMS = [
    Claim(
        "C19",
        "Words do not help the attacher in a new domain",
        "Out of domain, the attacher gains nothing from its lexical features.",
        [
            Effect(
                "points of micro F that the three lexical features add",
                lambda sample: np.nanmean(sample.pairs("lexical_gain", "ablation-pairs")),
                margin=(-inf, 0),
                published=93.31 - 94.64,
            )
        ],
        theme=Theme.BEYOND_WORDS,
        source="3.5.3",
    ),
]
