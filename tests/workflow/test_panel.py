"""The panel's corpora and seeds are members of the study's own DAG."""

import re
import shutil

import lxml.html
import pytest

from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.tables import read_table
from support.corpora import write_mbt
from support.workflow import copy_project, jobs, snakemake

pytestmark = pytest.mark.xdist_group("smoke")

PANEL = "synthetic-main, synthetic-second, synthetic-third"
SUMMARIES = {"panel_verdicts", "panel_explained", "judge_claims", "overview", "draw_figure", "write_report"}


def folders_with_jobs(done):
    """The members that had a job, each with the rules of those."""
    found = {}
    for folder, rule in re.findall(r"log: results/smoke/(?:panel/(\S+)/)?logs/(\w+)", done.stdout):
        found.setdefault(folder, set()).add(rule)
    return found


def test_the_tables_have_each_corpus_and_a_reason_for_what_did_not_run(smoke):
    results = smoke / "results/smoke"
    panel = read_table(results / "tables/panel.tsv")
    assert set(panel.groupby(["id", "reading"])["corpus"].nunique()) == {3}
    assert panel.query("verdict == 'not-run'")["note"].notna().all()
    assert panel["corpus"].str.endswith("(synthetic)").all()

    across = read_table(results / "claims.tsv").set_index("id")["across_corpora"]
    holding = panel.query("id == 'C01' and reading == 'default'")["verdict"].eq("holds").sum()
    assert across["C01"] == ["not found", "depends", "depends", "general"][holding]
    assert across["C18"] == "too few"


def test_an_empty_list_leaves_the_panel_out(tmp_path):
    done = snakemake(copy_project(tmp_path), "--dry-run", config=["panel=[]"])
    assert "write_report" in jobs(done)
    assert "panel" not in done.stdout.replace("panel=[]", "").replace(str(tmp_path), "")


@pytest.mark.slow
def test_a_further_corpus_or_seed_runs_only_its_own_jobs_and_the_summaries(smoke, tmp_path):
    project = shutil.copytree(smoke, tmp_path / "a copy")
    corpus = generate("mine", Generated(domains=4, sentences=100), seed=5)
    for domain in corpus.domains:
        write_mbt(corpus.domain(domain), project / "my texts" / domain / "text.mbt")

    config = [f"panel=[{PANEL}, ./my texts]"]
    ran = folders_with_jobs(snakemake(project, config=config))
    assert set(ran) == {"", "my-texts/seed-2012"}
    assert ran[""] <= SUMMARIES | {"read_own"}
    assert "my-texts" in (project / "results/smoke/tables/panel-fits.tsv").read_text()

    ran = folders_with_jobs(snakemake(project, config=[*config, "panel_options={seeds: 2}"]))
    assert {folder.rpartition("/")[2] for folder in ran} == {"", "seed-2013"}
    assert ran[""] <= SUMMARIES


@pytest.mark.slow
def test_a_corpus_that_cannot_be_fetched_is_skipped_and_named(smoke, tmp_path):
    project = shutil.copytree(smoke, tmp_path / "a copy")
    manifest = project / "resources/corpora.yaml"
    manifest.write_text(re.sub(r"url: \S+", "url: http://127.0.0.1:1/", manifest.read_text("utf-8")), "utf-8")
    config = ["panel=[synthetic-main, synthetic-second, arcosg]"]
    done = snakemake(project, config=config, DOMAINSIM_CORPORA=str(tmp_path / "empty"))

    results = project / "results/smoke"
    assert set(read_table(results / "claims.tsv")["across_corpora"]) == {"too few"}
    answer = " ".join(lxml.html.parse(results / "report.html").xpath("string(//*[@id='answer'])").split())
    for text in (answer, " ".join(done.stdout.split())):
        assert "could be tried on 2 corpora" in text
        assert "could not be fetched: arcosg" in text
