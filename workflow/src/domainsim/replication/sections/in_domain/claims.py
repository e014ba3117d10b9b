"""The claims that this section's tables decide."""

from domainsim.measures.compared import RENYI_ALPHAS_BELOW_1
from domainsim.replication.evidence.claims import (
    Evidence,
    Finding,
    claim,
    spread,
)
from domainsim.replication.study.themes import Theme


@claim(
    "C16",
    name="A domain's distance to itself predicts its accuracy",
    theme=Theme.PREDICTING,
    source="3.4.5",
    statement="A domain's distance to itself predicts its own accuracy, for any α below 1.",
    criterion=(
        "With a point per domain, kl has r² ≥ 0.80, and Rényi's r² varies by at most 0.44 over the α below 1."
    ),
)
def in_domain_distance_predicts(tables: Evidence) -> Finding:
    (kl,) = tables.r2(["kl"], "table-3.9")
    renyi = tables.r2((f"renyi:{alpha}" for alpha in RENYI_ALPHAS_BELOW_1), "table-3.9")
    holds = kl >= 0.80 and renyi.max() - renyi.min() <= 0.44
    return Finding(holds, f"r² of kl = {kl:.3f}, Rényi {spread(renyi)}")


@claim(
    "C17",
    name="Tagging is better and steadier within a domain",
    theme=Theme.PREDICTING,
    source="3.4.5",
    statement="Tagging within a domain is better, and steadier, than tagging across domains.",
    criterion=(
        "With training sets of one size, the in-domain mean is at least 1.15 points higher and "
        "its standard deviation is lower."
    ),
)
def in_domain_is_better(tables: Evidence) -> Finding:
    designs = ["in-domain", "out-of-domain"]
    mean = tables.values("in-domain", "mean_accuracy", "design", designs, tagger="mbt")
    sd = tables.values("in-domain", "sd_accuracy", "design", designs, tagger="mbt")
    holds = mean["in-domain"] - mean["out-of-domain"] >= 1.15 and sd["in-domain"] < sd["out-of-domain"]
    return Finding(holds, " against ".join(f"{mean[design]:.2f} (sd {sd[design]:.2f})" for design in designs))
