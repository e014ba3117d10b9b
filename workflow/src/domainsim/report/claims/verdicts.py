"""Judge every claim on our tables, and show the same figures from the published ones."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import pandas as pd

from domainsim.files import PROJECT
from domainsim.report.claims import chapter3, cross_domain
from domainsim.report.claims.evidence import Evidence, Finding, MissingError
from domainsim.report.published import published_tables
from domainsim.tables import read_table

CLAIMS = PROJECT / "resources" / "claims.tsv"


class Judge(NamedTuple):
    #: The section whose tables it reads.
    section: str
    decide: Callable[[Evidence], Finding]
    #: What was published, where that is too little for the judge to run on.
    published: str | None = None


JUDGES = {
    "C01": Judge("cross-domain", cross_domain.linear_fall),
    "C02": Judge("cross-domain", cross_domain.kl_and_renyi_are_best),
    "C03": Judge("cross-domain", cross_domain.renyi_improves_towards_1),
    "C04": Judge("cross-domain", cross_domain.renyi_fails_above_1),
    "C05": Judge("cross-domain", cross_domain.asymmetry_wins),
    "C06": Judge("cross-domain", cross_domain.skew_prefers_low_alpha),
    "C07": Judge("cross-domain", cross_domain.fixed_test_domain_fits_better),
    "C08": Judge("cross-domain", cross_domain.unknown_test_words_matter),
    "C09": Judge("cross-domain", cross_domain.length_and_perplexity_are_weak),
    "C10": Judge("cross-domain", cross_domain.linear_for_every_tagger),
    "C11": Judge("cross-domain", cross_domain.majority_is_most_sensitive),
    "C12": Judge("combined", chapter3.families_combine),
    "C13": Judge("transfer", chapter3.models_do_not_carry_over),
    "C14": Judge("stability", cross_domain.distances_level_off, "curves only (Figures 3.2, 3.3)"),
    "C15": Judge("homogeneity", chapter3.no_line_within_a_domain, "r² at most 0.384, for any measure"),
    "C16": Judge("in-domain", chapter3.in_domain_distance_predicts),
    "C17": Judge("in-domain", chapter3.in_domain_is_better),
    "C18": Judge("attachment", chapter3.attachment_is_less_predictable),
    "C19": Judge("ablation", chapter3.lexical_features_do_not_help),
    "C20": Judge("conditional", chapter3.tag_order_predicts),
    "C37": Judge("mahalanobis", chapter3.mahalanobis_is_between),
}
#: Brown helped to choose between readings of the text that bear on these claims.
NOT_BLIND_ON_BROWN = ("C01", "C02", "C03", "C04", "C05", "C06", "C08", "C21")


def judge_claims(
    tables: Mapping[str, pd.DataFrame], left_out: Mapping[str, str], corpora: Mapping[str, str]
) -> pd.DataFrame:
    """`left_out` has the reason for each section that did not run, and `corpora` each role's data."""
    ours, theirs = Evidence(tables), Evidence(published_tables())
    rows = []
    for claim in read_table(CLAIMS).fillna("").itertuples():
        corpus = corpora.get(claim.role, "") if claim.role else "synthetic"
        verdict, published, replicated, note = "not-run", "", "", "This release has no experiment for it."
        if judge := JUDGES.get(claim.id):
            published = judge.published or judge.decide(theirs).shown
            try:
                holds, replicated = judge.decide(ours)
                verdict = "inconclusive" if holds is None else "holds" if holds else "fails"
                note = "Not a blind test." if claim.id in NOT_BLIND_ON_BROWN and corpus == "brown" else ""
            except MissingError as error:
                note = left_out.get(judge.section, str(error))
        rows.append(
            (
                claim.id,
                verdict,
                published,
                replicated,
                claim.section,
                claim.claim,
                claim.criterion,
                note,
                corpus,
            )
        )
    columns = ["id", "verdict", "published", "replicated", "section", "claim", "criterion", "note", "corpus"]
    return pd.DataFrame(rows, columns=columns)
