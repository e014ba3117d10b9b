"""The claim that this section's tables decide."""

from domainsim.replication.evidence.claims import Evidence, Finding, claim, listed, other_reading
from domainsim.replication.study.themes import Theme


@claim(
    "C20",
    name="The order of a word's tags predicts accuracy",
    theme=Theme.BEYOND_WORDS,
    source="3.6",
    statement=(
        "Accuracy follows whether a word's tags keep their order, more than how their probabilities diverge."
    ),
    criterion=(
        "Averaged over test domains, summed τb has r² ≥ 0.80, and at least 0.28 more than conditional kl."
    ),
)
def tag_order_predicts(tables: Evidence) -> Finding:
    tau, kl = fits = tables.values(
        "conditional", "r2", "predictor", ["summed tau_b", "conditional kl"], judged=1
    )
    return Finding(tau >= 0.80 and tau - kl >= 0.28, f"r² of {listed(fits)}")


@other_reading(
    "C20",
    reading="fairer",
    name="The same, if a word with one tag counts as agreeing",
    reason="τb is undefined for most shared words, and the default counts their perfect agreement as 0.",
    criterion=(
        "With τb = 1 for a word that has the same single tag in both domains, accuracy rises with summed "
        "τb, whose r² is at least 0.80, and at least 0.28 more than conditional kl's."
    ),
    published=lambda published: tag_order_predicts.judge(published).shown,
)
def tag_order_predicts_if_one_tag_agrees(tables: Evidence) -> Finding:
    predictors = ["summed tau_b", "conditional kl", "shared words"]  # the last is shown as a control
    tau, kl, _ = fits = tables.values("conditional", "r2_one_tag_is_one", "predictor", predictors, judged=1)
    rises = tables.value("conditional", "r_one_tag_is_one", predictor="summed tau_b", judged=1) > 0
    shown = f"r² of {listed(fits)}{'' if rises else '; not rising'}"
    return Finding(rises and tau >= 0.80 and tau - kl >= 0.28, shown)
