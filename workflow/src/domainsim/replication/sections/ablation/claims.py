"""The claim that this section's tables decide."""

from domainsim.replication.evidence.claims import Evidence, Finding, claim
from domainsim.replication.study.themes import Theme


@claim(
    "C19",
    name="Words do not help the attacher in a new domain",
    theme=Theme.BEYOND_WORDS,
    source="3.5.3",
    statement="Out of domain, the attacher gains nothing from its lexical features.",
    criterion="Mean micro F without the three lexical features is at least that with all features.",
)
def lexical_features_do_not_help(tables: Evidence) -> Finding:
    without = tables.value("table-3.10", "micro_f", omitted_lexical_features=3)
    whole = tables.value("ablation-baselines", "micro_f", system="all features")
    return Finding(without >= whole, f"micro F {without:.2f} without them, {whole:.2f} with")
