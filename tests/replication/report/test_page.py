import lxml.html
import pytest

from domainsim.replication.report.page import render_report
from domainsim.replication.report.provenance import provenance
from domainsim.replication.report.published import published_tables
from domainsim.replication.report.robustness import BASE, robustness
from domainsim.replication.report.verdicts import judge_claims
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study


def text_of(changes, element, tables=None):
    """Of the report on a study whose results are the published ones."""
    record = provenance(load_study(changes, SECTIONS), [], {})
    claims = judge_claims(published_tables(), {}, record["labels"])
    plan = {"run": [], "left_out": {}, "roles": {r: {"absent": "No.", "notes": []} for r in record["labels"]}}
    page = lxml.html.fromstring(render_report(claims, tables or {}, [], plan, record))
    return " ".join(page.xpath(f"string(//{element})").split())


@pytest.mark.parametrize("synthetic", [False, True])
def test_only_generated_text_is_called_synthetic(synthetic):
    header = text_of({"corpus": "photosynthetic", "synthetic": synthetic}, "header")
    assert ("Synthetic data" in header) == synthetic


@pytest.mark.parametrize(
    ("roles", "claims"),
    [
        ({}, "C01, C02, C03, C04, C05, C06, C07, C08, C09, C24, C28, C37."),
        ({"main": {"corpora": ["masc"]}, "selection": {"corpora": ["brown"]}}, "C01, C21."),
    ],
)
def test_only_claims_that_ran_on_brown_are_called_not_blind(roles, claims):
    assert f"not blind for {claims}" in text_of({"roles": roles}, "section[@id='verdicts']")


@pytest.mark.parametrize(
    ("variants", "said"),
    [(["seed-7", "document-folds"], "these: seed 7, folds by document. 0 of"), ([], "no other seed")],
)
def test_only_variants_that_ran_are_named(variants, said):
    verdicts = robustness(dict.fromkeys([BASE, *variants], judge_claims({}, {}, {})))
    assert said in text_of({}, "section[@id='robustness']", {"robustness": verdicts})


def test_published_sizes_and_figures_are_filled_in():
    text = text_of({}, "body")
    assert "136,366 sentences a domain; about 600,000 tokens a fold" in text
    assert "132,552 tokens a domain; about 26,500 a fold" in text
    assert "209,346 to 682,691 tokens" in text
    published = judge_claims({}, {}, {}).set_index("id")["published"]
    assert published["C15"].startswith("r² at most 0.384,")
    assert published["C36"].startswith("F1 from 42.94 to 33.13;")
