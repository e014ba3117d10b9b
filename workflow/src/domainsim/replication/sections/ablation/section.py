"""What section 3.5.3 needs and makes."""

from domainsim.replication.sections.ablation.settings import Ablation
from domainsim.replication.study.section import Needs, Section

SECTION = Section(
    number="3.5.3",
    title="Lexical robustness",
    needs=Needs(role="treebanks", sections=("attachment",)),
    tables=("table-3.10", "ablation-baselines", "ablation-triples", "ablation-pairs"),
    settings=Ablation,
)
