import pandas as pd
import pytest

from domainsim.replication.evidence.pooling import summaries
from domainsim.replication.report.findings import findings
from domainsim.replication.report.published import published_tables
from domainsim.replication.report.verdicts import judge_claims

CLAIMS = judge_claims(published_tables(), {}, {"main": "bnc", "selection": "ontonotes"})
CONFIG = {"panel_options": {"settings": {"selection": {"tokens": 5000}}}}


def panel(holding, corpora="abcd", skipped=None):
    """`holding` has, for each claim, the corpora on which it holds."""
    rows = [
        (claim, "default", corpus, seed, "holds" if corpus in holds_on else "fails")
        for claim, holds_on in holding.items()
        for corpus in corpora
        for seed in (1, 2)
    ]
    names = pd.DataFrame({"corpus": list(corpora)})
    fits = names.assign(reading="default", tagger="mbt", measure="kl", r2_per_target=0.9)
    fits = fits.assign(domains=6, accuracy_falls=1, accuracy_falls_per_target=1)
    fits = fits.assign(r2=[0.1, 0.5, 0.7, 0.8][: len(corpora)], points_lost=0.2, random_points_lost=3.0)
    others = [fits.assign(**change, r2=0.99) for change in ({"tagger": "svm"}, {"reading": "other"})]
    described = [(corpus, "Danish" if corpus == "a" else "Dutch", None) for corpus in corpora]
    described += [(skipped, "Czech", "No.")] if skipped else []
    return summaries(pd.DataFrame(rows, columns=["id", "reading", "corpus", "seed", "verdict"])) | {
        "panel-corpora": pd.DataFrame(described, columns=["corpus", "language", "skipped"]),
        "panel-fits": pd.concat([*others, fits], ignore_index=True),
        "panel-offsets": names.assign(offset_share_pct=60),
    }


def test_each_figure_comes_from_the_tables():
    text = " ".join(findings(CLAIMS, panel({"C01": "ab", "C22": "abc", "C32": "a"}, skipped="e"), CONFIG))
    for words in (
        "3 could be tried on 4 corpora in 2 languages, with 2 seeds each",
        "1 proved general, 1 depended on the corpus, and 1 was not found.",
        "could not be fetched: e.",
        "explains 90% (median 90%) of the variance",
        "across 4 corpora; chance would explain 25%.",
        "on at most 5,000 tokens of each domain",
        "costs 0.2 points against the best one, where a random choice costs 3.0",
        "for all targets, depends on the corpus: it holds on 2 of 4 corpora",
        "KL explains 10% to 80% (median 60%), against the published 87%",
        "On average 60%",
        "random ones is general: it holds on 3 of 4",
        "nearer to the target was not found: it holds on 1 of 4 corpora, though",
        "though in the study's own run it holds",
    ):
        assert words in text
    assert "under half of the cases" not in text


def test_a_line_that_runs_the_wrong_way_explains_nothing():
    tables = panel({"C01": "ab"})
    tables["panel-fits"].loc[lambda fits: fits["corpus"] == "d", "accuracy_falls"] = 0
    assert "KL explains 0% to 70%" in " ".join(findings(CLAIMS, tables, CONFIG))


def test_two_corpora_make_nothing_general():
    text = " ".join(findings(CLAIMS, panel({"C01": "ab"}, corpora="ab"), CONFIG))
    assert "It takes 3 corpora to say which are general." in text
    assert "for all targets, holds on 2 of 2 corpora." in text


def test_without_a_panel_the_sentences_own_up_to_one_corpus():
    text = " ".join(findings(CLAIMS, published_tables(), CONFIG))
    assert "one corpus and one seed" in text
    assert "for all targets, holds on bnc." in text
    assert "synthetic" not in text


@pytest.mark.parametrize("label", ["mine", "mine (synthetic)"])
def test_a_run_that_judged_nothing_says_so(label):
    (sentence,) = findings(judge_claims({}, {}, {"main": label}), {}, CONFIG)
    assert sentence.endswith("This run judged none of the dissertation's claims.")
    assert ("synthetic" in sentence) == ("synthetic" in label)
