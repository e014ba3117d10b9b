"""The claim that this section's tables decide."""

import pandas as pd

from domainsim.study.evidence import Evidence, Finding, claim, over_draws


@claim(
    "C37",
    source="A.2",
    statement=(
        "On 500 words a learned Mahalanobis distance is better than the Euclidean; KL on all "
        "words is better than either."
    ),
    criterion=(
        "On both sets of 500 words Mahalanobis has the higher |r|, and KL on all words tops every "
        "figure for 500."
    ),
)
def mahalanobis_is_between(tables: Evidence) -> Finding:
    def correlations(vocabulary: str) -> pd.DataFrame:
        measures = ["euclidean", "mahalanobis", "kl"]
        return tables.by_draw(
            "mahalanobis-draws", "abs_r", "measure", measures, vocabulary=vocabulary, tagger="mbt"
        )

    fits = {"random": correlations("500_random_tokens"), "frequent": correlations("500_most_frequent_tokens")}
    kl_on_all = tables.value("mahalanobis-draws", "abs_r", vocabulary="all_tokens", measure="kl")
    holds = True
    shown = []
    for words, r in fits.items():
        holds &= (r["mahalanobis"] > r["euclidean"]) & (r.max(axis=1) < kl_on_all)
        shown.append(f"{words} words {r['mahalanobis'].mean():.3f} against {r['euclidean'].mean():.3f}")
    return over_draws(pd.Series(holds), f"|r| on {', '.join(shown)}; kl on all = {kl_on_all:.3f}")
