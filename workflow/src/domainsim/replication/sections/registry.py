"""The sections of the replication. Importing this runs and draws nothing."""

from dataclasses import replace

from domainsim.references import load
from domainsim.replication.study.section import Section

#: In the order of the report. Each has a rule file of the same name in `workflow/rules/`.
FOLDERS = [
    "measures",
    "main_corpus",
    "second_corpus",
    "treebanks",
    "stability",
    "cross_domain",
    "combined",
    "transfer",
    "homogeneity",
    "in_domain",
    "attachment",
    "ablation",
    "conditional",
    "selection",
    "synthetic_features",
    "real_features",
    "selftraining",
    "prediction",
    "ratio_law",
    "matrices",
    "domain_map",
    "mahalanobis",
    "artificial",
    "significance",
]

#: By the name that the config's key `sections` uses: the folder's, with hyphens.
SECTIONS: dict[str, Section] = {
    folder.replace("_", "-"): replace(
        load(f"domainsim.replication.sections.{folder}.section:SECTION"), folder=folder
    )
    for folder in FOLDERS
}
