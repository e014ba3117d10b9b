"""The claim that this section's tables decide."""

from domainsim.study.evidence import Evidence, Finding, claim, listed


@claim(
    "C20",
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
