"""The claim that this section's tables decide."""

from domainsim.replication.evidence.claims import Evidence, Finding, claim, over_draws
from domainsim.replication.study.themes import Theme


@claim(
    "C37",
    name="A learned distance lies between Euclidean and KL",
    theme=Theme.MEASURES,
    source="A.2",
    statement=(
        "On 500 words a learned Mahalanobis distance is better than the Euclidean; KL on all "
        "words is better than either."
    ),
    criterion=(
        "Mahalanobis has the higher |r|, and KL on all words tops every figure for 500: once on the 500 "
        "most frequent words, and in each draw of 500 random ones."
    ),
    not_blind_on=("brown",),
    corrected="It counted the frequent words anew in every draw, so one comparison passed for twenty.",
)
def mahalanobis_is_between(tables: Evidence) -> Finding:
    columns = ("mahalanobis-draws", "abs_r", "measure", ["euclidean", "mahalanobis", "kl"])
    random = tables.by_draw(*columns, vocabulary="500_random_tokens", tagger="mbt")
    frequent = tables.values(*columns, vocabulary="500_most_frequent_tokens", tagger="mbt", draw=0)
    kl_on_all = tables.value("mahalanobis-draws", "abs_r", vocabulary="all_tokens", measure="kl")

    on_frequent = frequent["mahalanobis"] > frequent["euclidean"] and frequent.max() < kl_on_all
    on_random = over_draws(
        (random["mahalanobis"] > random["euclidean"]) & (random.max(axis=1) < kl_on_all),
        f"on random words {random['mahalanobis'].mean():.3f} against {random['euclidean'].mean():.3f}",
    )
    shown = (
        f"|r| of kl on all words = {kl_on_all:.3f}; on frequent words {frequent['mahalanobis']:.3f} against "
        f"{frequent['euclidean']:.3f} (one comparison); {on_random.shown}"
    )
    return Finding(on_random.holds if on_frequent else False, shown)
