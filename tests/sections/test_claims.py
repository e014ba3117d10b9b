"""Each judge holds on the published tables, and fails once any one of its conditions is broken."""

import numpy as np
import pandas as pd
import pytest

from domainsim.report.published import published_tables
from domainsim.report.verdicts import all_claims, judge_claims
from domainsim.study.evidence import Evidence
from support.claims import ALTERATIONS, evidence_that_holds

JUDGES = {claim.id: claim.judge for _, claim in all_claims()}


@pytest.mark.parametrize("claim", JUDGES)
def test_holds_on_the_published_values(claim):
    assert JUDGES[claim](Evidence(evidence_that_holds())).holds
    assert any(altered == claim for altered, *_ in ALTERATIONS)


@pytest.mark.parametrize(("claim", "table", "rows", "column", "value"), ALTERATIONS)
def test_fails_on_altered_values(claim, table, rows, column, value):
    tables = evidence_that_holds()
    tables[table] = (
        tables[table].reset_index(drop=True).astype({column: object if isinstance(value, str) else float})
    )
    chosen = tables[table].query(rows).index
    tables[table].loc[chosen, column] = value
    assert not JUDGES[claim](Evidence(tables)).holds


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
