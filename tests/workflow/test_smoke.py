import lxml.html
import pytest

from domainsim.replication.sections.claims import all_claims
from domainsim.replication.sections.panel.section import PANEL_PARTS
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.published import KEYS, published_table
from domainsim.tables import read_table
from support.workflow import copy_project, jobs, snakemake

pytestmark = pytest.mark.xdist_group("smoke")  # one worker, so that the study runs once


def test_every_table_has_its_published_twins_columns_and_says_that_it_is_synthetic(smoke):
    for section in SECTIONS.values():
        for name in section.tables:
            table = read_table(smoke / "results/smoke/tables" / f"{name}.tsv")
            assert len(table)
            assert section.needs.role is None or table["corpus"].str.contains("synthetic").all()
            if name in KEYS:
                assert set(published_table(name)) <= set(table), name
                assert table.filter(like="published_").notna().any(axis=None), name


def test_claims_are_judged(smoke):
    claims = read_table(smoke / "results/smoke/claims.tsv").set_index("id")
    assert claims.loc[[claim.id for _, claim in all_claims()], "verdict"].ne("not-run").all()


def test_the_report_stands_alone_and_shows_every_figure(smoke):
    page = lxml.html.parse(smoke / "results/smoke/report.html")
    assert page.xpath("//section/@id")[0] == "answer"
    assert "Synthetic data" in page.xpath("string(//header)")
    parts = (SECTIONS | PANEL_PARTS).values()
    assert set(page.xpath("//figure[.//img]/@id")) == {
        "claims-by-corpus",
        *(name for part in parts for name in part.figures),
    } - {"entities-pairs"}  # synthetic text has no entities
    assert all(source.startswith("data:") for source in page.xpath("//@src"))
    anchors = {f"#{name}" for name in page.xpath("//@id")}
    assert len(anchors) == len(page.xpath("//@id"))
    for link in set(page.xpath("//@href")) - anchors:
        assert (smoke / "results/smoke" / link).is_file(), link


def test_a_second_run_has_nothing_to_do(smoke):
    assert "Nothing to be done" in snakemake(smoke).stdout


def test_snakemakes_own_report_works(smoke, tmp_path):
    snakemake(smoke, "--report", tmp_path / "report.html")
    assert "figure-3.4" in (tmp_path / "report.html").read_text()


def test_a_misspelt_key_stops_the_run_before_any_job(tmp_path):
    done = snakemake(copy_project(tmp_path), config=["meassures=kl"], check=False)
    assert done.returncode != 0
    assert "unknown key 'meassures'. Did you mean 'measures'" in done.stdout
    assert "Traceback" not in done.stdout
    assert not jobs(done)


def test_the_run_is_quiet_and_ends_with_the_findings_and_the_report(smoke):
    printed = (smoke / "printed.txt").read_text()
    assert len(printed.encode()) < 20_000
    assert "Running: " in printed
    assert "- This run used synthetic text." in printed
    assert printed.endswith(f"Report: {smoke}/results/smoke/report.html\n")
