"""The panel's corpora and seeds are members of the study's own DAG."""

import re
import shutil

import pytest

from domainsim.tables import read_table
from support.licensed import put
from support.workflow import copy_project, jobs, run, snakemake

on_smoke = pytest.mark.xdist_group("smoke")


def folders_with_jobs(done):
    """The panel's corpora that had a job, each with the rules of those. The study's folder is called ''."""
    found = {}
    for folder, rule in re.findall(r"log: results/smoke/(?:panel/([^/]+)\S*?/)?logs/(\w+)", done.stdout):
        found.setdefault(folder, set()).add(rule)
    return found


@on_smoke
def test_the_tables_have_each_corpus_and_a_reason_for_what_did_not_run(smoke):
    results = smoke / "results/smoke"
    panel = read_table(results / "tables/panel.tsv")
    assert set(panel.groupby(["id", "reading"])["corpus"].nunique()) == {3}
    assert panel.query("verdict == 'not-run'")["note"].notna().all()
    assert panel["corpus"].str.endswith("(synthetic)").all()

    across = read_table(results / "claims.tsv").set_index("id")["across_corpora"]
    evidence = read_table(results / "tables/evidence.tsv").query("id == 'C01'").set_index("corpus")
    assert across["C01"] == evidence.loc["all", "verdict"] != "too few"
    assert len(evidence) == 4
    assert evidence["low"].lt(evidence["effect"]).all()
    assert across["C18"] == "too few"


def test_an_empty_list_leaves_the_panel_out(tmp_path):
    done = snakemake(copy_project(tmp_path), "--dry-run", config=["panel=[]"])
    assert "write_report" in jobs(done)
    assert "panel" not in done.stdout.replace("panel=[]", "").replace(str(tmp_path), "")


@pytest.mark.slow
@on_smoke
def test_a_further_corpus_runs_only_its_own_jobs_and_the_summaries(smoke, tmp_path):
    project = shutil.copytree(smoke, tmp_path / "a copy")
    put(project / "my texts/a/text.pos", "a/X\n")
    config = ["panel=[synthetic-main, synthetic-second, synthetic-third, ./my texts]"]
    ran = folders_with_jobs(snakemake(project, "--dry-run", config=config))
    assert set(ran) == {"", "my-texts"}
    assert not {rule for rule in ran[""] if rule.startswith(("run_", "measure_", "cut_"))}


@pytest.mark.slow
@pytest.mark.xdist_group("small")
def test_a_job_for_all_seeds_gives_each_the_tables_of_a_study_with_that_seed(small):
    same_design = (
        "roles={main: {equal: sentences}}",
        "panel_options={seeds: 2, settings: {folds: {models: 2}}}",
    )
    command = ["snakemake", "-c2", "results/custom/panel/custom/seed-2013/tables/pairs.tsv"]
    command += ["--configfile", "small.yaml", "--config", "panel=[custom]", *same_design]
    assert jobs(run(small, *command))["run_tagger_in_panel"] == 2
    results = small / "results/custom"
    first, second = (read_table(path) for path in sorted(results.glob("panel/custom/*/tables/pairs.tsv")))
    assert first.equals(read_table(results / "tables/pairs.tsv"))
    assert not first.equals(second)


@pytest.mark.slow
@on_smoke
def test_a_corpus_that_cannot_be_fetched_is_skipped_and_named(smoke, tmp_path):
    project = shutil.copytree(smoke, tmp_path / "a copy")
    manifest = project / "resources/corpora.yaml"
    manifest.write_text(re.sub(r"url: \S+", "url: http://127.0.0.1:1/", manifest.read_text("utf-8")), "utf-8")
    config = ["panel=[synthetic-main, synthetic-second, arcosg]"]
    table = "results/smoke/tables/panel-corpora.tsv"
    snakemake(project, table, config=config, DOMAINSIM_CORPORA=str(tmp_path / "empty"))
    skipped = read_table(project / table).dropna(subset="skipped")
    assert skipped["corpus"].tolist() == ["arcosg"]
    again = snakemake(project, table, config=config, DOMAINSIM_CORPORA=str(tmp_path / "empty"))
    assert jobs(again)["fetch_optional"] == 1
    assert not [rule for rule in jobs(again) if rule.startswith(("run_", "measure_"))]
