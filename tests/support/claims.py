"""Run the judges as a study does, and count how they fare over many synthetic corpora."""

import numpy as np
import pandas as pd

from domainsim.replication.evidence.judging import ALL, evidence_table, jackknife_table
from domainsim.replication.sections.claims import claims_and_controls
from support import noise

CLAIMS = [claim for _, claim in claims_and_controls()]
EFFECTS = {(part, claim.reading): effect for claim in CLAIMS for part, effect in claim.parts.items()}
FOUND = ["holds", "weaker", "general", "depends"]


def judged(tables, *ids):
    """Return the evidence for these claims, by id, followed by the reading for a control."""
    claims = [claim for claim in CLAIMS if claim.id in ids or not ids]
    rows = evidence_table(claims, jackknife_table(claims, tables).assign(corpus="toy"))
    return rows.set_index((rows["id"] + " " + rows["reading"]).str.removesuffix(" default"))


def verdict(judge, tables):
    return judged(tables, judge[:3]).loc[judge, "verdict"]


def replicates(count, domains, planted, seed=0, claims=CLAIMS):
    """Return the stacked jackknife tables of so many synthetic corpora."""
    random = np.random.default_rng([seed, domains, planted])
    return pd.concat(
        jackknife_table(claims, noise.tables(random, domains, planted)).assign(corpus=f"c{number}")
        for number in range(count)
    )


def single_effects(evidence):
    """Keep the rows of single effects that ran, and say of each whether it was found and covered.

    An interval covers if it holds the mean of that effect over all corpora, on the effect's scale.
    """
    rows = []
    for key, one in evidence[evidence["effect"].notna()].groupby(["id", "reading"]):
        if effect := EFFECTS.get(key):
            truth = effect.scale.back(effect.scale.to(one.loc[one["corpus"] != ALL, "effect"]).mean())
            covered = one["low"].le(truth + 1e-9) & one["high"].ge(truth - 1e-9)
            rows.append(
                one.assign(
                    covered=covered.where(one["low"].notna()).astype(float), has_margin=bool(effect.margin)
                )
            )
    return pd.concat(rows).assign(found=lambda table: table["verdict"].isin(FOUND))
