from pathlib import Path
from tempfile import TemporaryDirectory

import lxml.html
import pytest

from domainsim.replication.report.page import render_report
from domainsim.replication.report.provenance import provenance
from domainsim.replication.report.robustness import BASE, robustness
from domainsim.replication.report.verdicts import claim_tables, replicates_of
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study


def text_of(changes, element, tables=None):
    """Return the text of an element in the report on a study that made no tables."""
    record = provenance(load_study(changes, SECTIONS), [], {})
    replicates = replicates_of({}, {}, record["labels"])
    roles = {role: {"absent": "No.", "notes": []} for role in record["labels"]}
    plan = {"run": [], "left_out": dict.fromkeys(SECTIONS, "Not asked for."), "roles": roles}
    tables = {"jackknife": replicates, **(tables or {})}
    with TemporaryDirectory() as folder:
        (figure := Path(folder) / "claims-by-corpus.svg").write_text("<svg/>")
        page = render_report(claim_tables(replicates, {})["claims"], tables, [figure], plan, record)
    return " ".join(lxml.html.fromstring(page).xpath(f"string(//{element})").split())


@pytest.mark.parametrize("synthetic", [False, True])
def test_only_generated_text_is_called_synthetic(synthetic):
    header = text_of({"corpus": "photosynthetic", "synthetic": synthetic}, "header")
    assert ("Synthetic data" in header) == synthetic


@pytest.mark.parametrize(
    ("variants", "said"),
    [(["seed-7", "document-folds"], "these: seed 7, folds by document. 0 of"), ([], "no other seed")],
)
def test_only_variants_that_ran_are_named(variants, said):
    replicates = dict.fromkeys([BASE, *variants], replicates_of({}, {}, {}))
    verdicts = robustness(dict.fromkeys(replicates, claim_tables(replicates[BASE], {})["claims"]), replicates)
    assert said in text_of({}, "section[@id='robustness']", {"robustness": verdicts})


def test_published_sizes_and_figures_are_filled_in():
    text = text_of({}, "body")
    assert "136,366 sentences a domain; about 600,000 tokens a fold" in text
    assert "132,552 tokens a domain; about 26,500 a fold" in text
    assert "209,346 to 682,691 tokens" in text
