"""Judge every claim on our tables, and show the same figures from the published ones."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import pandas as pd

from domainsim.files import PROJECT
from domainsim.report.claims import chapter3, cross_domain, features, selection, selftraining
from domainsim.study.evidence import Evidence, Finding, MissingError
from domainsim.study.published import in_text, published_tables
from domainsim.tables import read_table

CLAIMS = PROJECT / "resources" / "claims.tsv"


class Judge(NamedTuple):
    #: The section whose tables it reads.
    section: str
    decide: Callable[[Evidence], Finding]
    #: What was published, where that is too little for the judge to run on. `judge_claims` fills it in.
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
    "C15": Judge(
        "homogeneity", chapter3.no_line_within_a_domain, "r² at most {text.world_best_r2}, for any measure"
    ),
    "C16": Judge("in-domain", chapter3.in_domain_distance_predicts),
    "C17": Judge("in-domain", chapter3.in_domain_is_better),
    "C18": Judge("attachment", chapter3.attachment_is_less_predictable),
    "C19": Judge("ablation", chapter3.lexical_features_do_not_help),
    "C20": Judge("conditional", chapter3.tag_order_predicts),
    "C21": Judge("selection", selection.selection_compresses),
    "C22": Judge("selection", selection.selection_beats_random),
    "C23": Judge(
        "selection",
        selection.js_is_quicker_but_ends_lower,
        "all three in 3 of 3 (Tables 4.1, 4.2; Figure 4.2)",
    ),
    "C24": Judge("selection", selection.good_measures_select_better),
    "C25": Judge("selection", selection.larger_steps_keep_more),
    "C26": Judge("synthetic-features", features.deviation_finds_bad_features),
    "C27": Judge("synthetic-features", features.many_values_swamp),
    "C28": Judge("real-features", features.instance_distance_predicts),
    "C29": Judge("real-features", features.deviation_follows_values),
    "C30": Judge("selftraining", selftraining.gold_keeps_the_line),
    "C31": Judge("selftraining", selftraining.usually_no_gain),
    "C32": Judge("selftraining", selftraining.indicator_helps),
    "C33": Judge("selftraining", selftraining.better_measures_advise_better),
    "C34": Judge("selftraining", selftraining.best_threshold_is_above_1),
    "C35": Judge("selftraining", selftraining.indicator_tracks_accuracy),
    "C36": Judge(
        "selftraining",
        selftraining.skew_advises_better_at_low_alpha,
        "F1 from {skew.f1_max} to {skew.f1_min}; α not given",
    ),
    "C37": Judge("mahalanobis", chapter3.mahalanobis_is_between),
}
#: Brown helped to choose between readings of the text that bear on these claims.
NOT_BLIND_ON_BROWN = ("C01", "C02", "C03", "C04", "C05", "C06", "C08", "C21")
NOT_BLIND = "Not a blind test."


def judge_claims(
    tables: Mapping[str, pd.DataFrame],
    left_out: Mapping[str, str],
    corpora: Mapping[str, str],
    renyi_smoothing: str = "none",
) -> pd.DataFrame:
    """`left_out` has the reason for each section that did not run, and `corpora` each role's data."""
    ours, theirs = Evidence(tables), Evidence(published_tables())
    figures = {"text": in_text(), "skew": theirs.rows("poster-gain-prediction", measure="skew").iloc[0]}
    rows = []
    for claim in read_table(CLAIMS).fillna("").itertuples():
        corpus = corpora.get(claim.role, "") if claim.role else "synthetic"
        judge = JUDGES[claim.id]
        published = judge.published.format(**figures) if judge.published else judge.decide(theirs).shown
        try:
            holds, replicated = judge.decide(ours)
            verdict = "inconclusive" if holds is None else "holds" if holds else "fails"
            note = _caveats(claim.id, corpus, renyi_smoothing)
        except MissingError as error:
            verdict, replicated, note = "not-run", "", left_out.get(judge.section, str(error))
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


def _caveats(claim: str, corpus: str, renyi_smoothing: str) -> str:
    notes = [NOT_BLIND] if claim in NOT_BLIND_ON_BROWN and corpus == "brown" else []
    if claim == "C04" and renyi_smoothing != "none":
        notes.append(f"The claim is about unsmoothed Rényi, but renyi_smoothing is {renyi_smoothing}.")
    return " ".join(notes)
