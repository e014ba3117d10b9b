import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from domainsim.replication.evidence.wording import figures
from domainsim.replication.report.findings import findings
from domainsim.replication.report.headlines import HEADLINES, PREDICTIONS, RATIO_LAW
from domainsim.replication.report.verdicts import replicates_of
from domainsim.replication.sections.blind_trial import predictions
from domainsim.replication.sections.claims import claims_and_controls
from domainsim.replication.sections.panel.tables import Member, panel_tables
from support import noise


def make_runs(planted):
    made = (noise.tables(np.random.default_rng(seed), 7, planted=planted) for seed in range(4))
    return [
        replicates_of(tables, {}, {"main": "bnc", "selection": "ontonotes", "treebanks": "bnc"})
        for tables in made
    ]


def with_panel(runs, names=predictions.CORPORA):
    names = names[: len(runs)]
    members = [Member(corpus=name, language="", reading="default", seed=1) for name in names]
    described = [(name, "Danish" if name == names[0] else "Dutch", None) for name in names]
    corpora = pd.DataFrame([*described, ("e", "Czech", "No.")], columns=["corpus", "language", "skipped"])
    tables = panel_tables(members, runs) | {"jackknife": runs[0], "panel-corpora": corpora}
    trial = predictions.outcomes(tables["panel-verdicts"].query("reading == 'default'"))
    return tables | {"blind-trial": trial}


def text_of(tables):
    text = "\n".join(map(str, findings(tables)))
    assert len(text.split()) < 200
    assert not re.search(r"\b[CH]\d|proved|nan|renyi", text)
    return text


@pytest.fixture(scope="module")
def runs():
    return make_runs(planted=True)


@pytest.fixture(scope="module")
def planted(runs):
    return with_panel(runs)


def test_a_figure_comes_with_its_interval_its_strongest_baseline_and_its_tagger(planted):
    pooled = planted["panel-claims"].set_index(["id", "reading"])
    baselines = HEADLINES["C38"].baselines
    strongest = pooled.loc[pooled.index.isin(list(baselines)), "effect"].idxmin()
    text = text_of(planted)
    assert f"tags better†: r² {figures(pooled.loc['C38', 'default'])}; no " in text
    assert f"lead over {baselines[strongest]}: {figures(pooled.loc[strongest])}." in text
    for words in ("on 4 corpora in 2 languages", "could not be fetched: e.", "memory-based tagger"):
        assert words in text


def test_the_headings_count_every_pooled_claim(planted):
    in_tally = [claim.id for _, claim in claims_and_controls() if claim.in_tally]
    pooled = planted["panel-claims"].query(f"id in {in_tally} and reading == 'default' and corpora > 2")
    counts = {one.verdict: int(re.search(r"\d+", one.heading)[0]) for one in findings(planted) if one.verdict}
    assert counts == pooled["verdict"].value_counts().to_dict()


def test_the_trials_figure_is_over_its_own_corpora_alone(planted):
    blind = planted["panel-verdicts"].query("id == 'H1a' and reading == 'default'")
    z = np.arctanh(np.sqrt(blind["effect"]))
    low, high = np.tanh(stats.ttest_1samp(z, 0).confidence_interval()) ** 2
    with_other = pd.concat([planted["panel-verdicts"], blind.head(1).assign(corpus="brown", effect=0.01)])
    text = text_of(planted | {"panel-verdicts": with_other})
    assert f"for errors: r² {np.tanh(z.mean()) ** 2:.2f} ({low:.2f} to {high:.2f})" in text


def test_noise_is_not_reported_as_a_success():
    found = findings(tables := with_panel(make_runs(planted=False)))
    assert [one.verdict for one in found if "for one target," in str(one)] == ["not found"]
    assert "(missed: a close fit;" in text_of(tables)


def test_a_trial_that_lacks_a_corpus_is_not_judged(runs):
    assert "Blind trial: Not judged" in text_of(with_panel(runs[:3]))


def test_without_three_corpora_the_findings_own_up_to_one(runs):
    for tables in ({"jackknife": runs[0]}, with_panel(runs[:2])):
        text = text_of(tables)
        assert "each on only one corpus (bnc, ontonotes)" in text
        assert "in general" not in text
        assert "synthetic text" not in text


def test_generated_text_is_named(runs):
    text = text_of({"jackknife": runs[0].assign(corpus="mine (synthetic)")})
    assert text.startswith("This run used synthetic text.")


def test_a_run_that_judged_nothing_says_so():
    tables = {"jackknife": replicates_of({}, {}, {"main": "mine"})}
    assert text_of(tables) == "This run judged none of the dissertation's claims."


def test_the_headlines_name_only_effects_that_exist():
    declared = [claim for _, claim in claims_and_controls()]
    effects = {(name, claim.reading) for claim in declared for name in (claim.id, *claim.parts)}
    assert {(name, "default") for name in HEADLINES} <= effects
    assert {key for one in (*HEADLINES.values(), RATIO_LAW) for key in one.baselines} <= effects
    assert set(PREDICTIONS) == set(predictions.PREDICTIONS)
