import numpy as np
import pandas as pd
import pytest

from domainsim.replication.evidence.wording import figures
from domainsim.replication.report.findings import findings
from domainsim.replication.report.verdicts import replicates_of
from domainsim.replication.sections.panel.tables import Member, panel_tables
from support import noise

CONFIG = {"panel_options": {"settings": {"selection": {"tokens": 5000}}}}


@pytest.fixture(scope="module")
def runs():
    made = (noise.tables(np.random.default_rng(seed), 7, planted=True) for seed in range(3))
    return [replicates_of(tables, {}, {"main": "bnc", "selection": "ontonotes"}) for tables in made]


def with_panel(runs):
    names = list("abc")[: len(runs)]
    members = [Member(corpus=name, language="", reading="default", seed=1) for name in names]
    described = [(name, "Danish" if name == "a" else "Dutch", None) for name in names] + [
        ("e", "Czech", "No.")
    ]
    corpora = pd.DataFrame(described, columns=["corpus", "language", "skipped"])
    return panel_tables(members, runs) | {"jackknife": runs[0], "panel-corpora": corpora}


def test_each_figure_comes_from_the_tables(runs):
    tables = with_panel(runs)
    ranking = tables["panel-claims"].query("id == 'C38' and reading == 'default'").iloc[0]
    text = " ".join(findings(tables, CONFIG))
    for words in (
        "on 3 corpora in 2 languages (general: ",
        "could not be fetched: e.",
        "distance is general.",
        f"{figures(ranking)}, against the published 0.99.",
        "“KL ranks better than the share of unknown tokens” is undecided",
        "on at most 5,000 tokens of each domain",
    ):
        assert words in text


def test_without_three_corpora_the_sentences_own_up_to_one(runs):
    for tables in ({"jackknife": runs[0]}, with_panel(runs[:2])):
        text = " ".join(findings(tables, CONFIG))
        assert "Each verdict rests on one corpus" in text
        assert "distance holds on bnc." in text
        assert "synthetic" not in text
        assert "5,000 tokens" not in text


def test_generated_text_is_named(runs):
    text = " ".join(findings({"jackknife": runs[0].assign(corpus="mine (synthetic)")}, CONFIG))
    assert text.startswith("This run used synthetic text.")


def test_a_run_that_judged_nothing_says_so():
    assert findings({"jackknife": replicates_of({}, {}, {"main": "mine"})}, CONFIG) == [
        "This run judged none of the dissertation's claims."
    ]
