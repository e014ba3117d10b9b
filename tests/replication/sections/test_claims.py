"""Each judge and second reading holds on the published tables, and fails if one condition is broken."""

import numpy as np
import pandas as pd
import pytest

from domainsim.replication.report.published import published_tables
from domainsim.replication.report.verdicts import all_claims, judge_claims, other_readings
from support.claims import ALTERATIONS, JUDGES, altered, evidence_that_holds, measures, verdict


def test_every_judge_has_a_case_that_fails_it():
    assert len(JUDGES) == len(all_claims()) + len(other_readings())
    assert {judge for judge, *_ in ALTERATIONS} == set(JUDGES)


@pytest.mark.parametrize("judge", JUDGES)
def test_holds_on_the_published_values(judge):
    assert verdict(judge, evidence_that_holds()) == "holds"


@pytest.mark.parametrize(("judge", "table", "rows", "column", "value"), ALTERATIONS)
def test_fails_on_altered_values(judge, table, rows, column, value):
    assert verdict(judge, altered(table, rows, column, value)) == "fails"


@pytest.mark.parametrize("judge", JUDGES)
def test_nothing_is_judged_without_tables_or_on_empty_cells(judge):
    keys = ["draw", "epsilon", "judged", "k_optimized", "n_parameters", "sentences_per_step"]
    keys += ["excluded_feature", "omitted_lexical_features"]
    empty = {
        name: table.assign(**dict.fromkeys(table.select_dtypes("number").columns.difference(keys), np.nan))
        for name, table in _tables_read_by(judge).items()
    }
    assert [verdict(judge, {}), verdict(judge, empty)] == ["not-run"] * 2


def _tables_read_by(judge):
    read = {}

    class Watched(dict):
        def __getitem__(self, name):
            return read.setdefault(name, super().__getitem__(name))

    verdict(judge, Watched(evidence_that_holds()))
    return read


def test_a_lead_among_measures_that_all_fit_badly_is_inconclusive():
    assert verdict("C02 fairer", altered("table-3.3", "r2 > 0.4", "r2", 0.4)) == "inconclusive"


@pytest.mark.parametrize(
    ("judge", "change"),
    [
        ("C02", ("table-3.3", measures("js"), "r2", 0.873)),
        ("C18", ("attachment-fits", "task == 'attachment'", "r2", 0.9)),
        ("C20", ("conditional", "r2 > 0.97", "r2", 0.711)),
        ("C23", ("selection", "subset == 'selected, as many as js'", "accuracy", 92)),
        ("C33", ("table-4.15", measures("overlap"), "f1", 41)),
        ("C35", ("selftraining-fits", "fit == 'negative indicator'", "r2", 0.7)),
    ],
)
def test_a_fairer_reading_can_hold_where_the_registered_one_fails(judge, change):
    tables = altered(*change)
    assert [verdict(judge, tables), verdict(f"{judge} fairer", tables)] == ["fails", "holds"]


def test_draws_on_both_sides_are_inconclusive():
    shuffles = pd.DataFrame(
        {"measure": ["kl", "renyi:0.99"] * 2, "draw": [0, 0, 1, 1], "r2": [0.1, 0.2, 0.3, 0.5]}
    )
    claim = judge_claims({"homogeneity": shuffles}, {}, {}).set_index("id").loc["C15"]
    assert claim["verdict"] == "inconclusive"
    assert "0.200 to 0.500; holds in 1 of 2 draws" in claim["replicated"]


def test_only_missing_data_gives_not_run_and_the_reason_is_given():
    tables = published_tables()
    tables["table-3.3"] = tables["table-3.3"].query("measure != 'overlap'")
    tables["table-3.4"].loc[tables["table-3.4"]["measure"] == "js", "r2"] = np.nan
    claims = judge_claims(tables, {"stability": "Too small."}, {"main": "brown"}).set_index("id")
    assert len(claims) == 37
    assert claims.loc["C01", ["verdict", "note"]].tolist() == ["holds", "Not a blind test."]
    assert claims.loc[["C02", "C07", "C08", "C14"], "verdict"].eq("not-run").all()
    assert claims.loc[["C08", "C14"], "note"].tolist() == ["table-3.3 has no r2 for overlap.", "Too small."]


def test_claims_about_the_memory_based_tagger_are_not_judged_on_another():
    tables = {"table-3.3": published_tables()["table-3.3"].assign(tagger="majority")}
    assert set(pd.unique(judge_claims(tables, {}, {})["verdict"])) == {"not-run"}


@pytest.mark.parametrize(("sign", "verdict"), [(1, "not-run"), (-1, "fails")])
def test_an_injected_feature_without_a_peer_does_not_stand_out(sign, verdict):
    tables = published_tables()
    tables["table-4.11"]["n_feature_values"] *= sign
    tables["table-4.13"].loc[tables["table-4.13"]["excluded_feature"] == 16, "n_feature_values"] = 10**6
    assert judge_claims(tables, {}, {}).set_index("id").loc["C29", "verdict"] == verdict


@pytest.mark.parametrize(("smoothing", "noted"), [("none", []), ("above-1", ["C04"]), ("all", ["C04"])])
def test_smoothing_is_noted_where_the_claim_rules_it_out(smoothing, noted):
    claims = judge_claims(published_tables(), {}, {}, smoothing)
    assert claims["id"][claims["note"].str.contains("renyi_smoothing")].tolist() == noted
