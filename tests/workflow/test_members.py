"""The variants of `robustness` are members of the study's own DAG."""

import re
import shutil

import lxml.html
import pytest

from domainsim.tables import read_table
from support.small import run_small, small_tables
from support.workflow import copy_project, jobs, run, snakemake, tables

VARIANTS = "robustness={seeds: 1, readings: [smoothed-renyi, four-fifths]}"


def jobs_of(variant, done):
    """The rules that have a job in a variant's folder."""
    return set(re.findall(rf"log: results/\w+/robustness/{variant}/logs/(\w+)", done.stdout))


def test_a_dry_run_lists_each_variants_own_jobs_before_anything_has_run(tmp_path):
    targets = [f"results/smoke/robustness/{name}.tsv" for name in ("smoothed-renyi", "four-fifths")]
    done = snakemake(copy_project(tmp_path), *targets, "--dry-run", config=[VARIANTS])
    watched = {"generate", "cut_folds", "run_tagger", "measure_distances", "lexical_robustness"}
    assert jobs_of("smoothed-renyi", done) & watched == {"measure_distances"}
    assert jobs_of("four-fifths", done) & watched == {"run_tagger", "measure_distances"}
    assert not jobs_of("seed-2013", done)


@pytest.mark.slow
@pytest.mark.xdist_group("small")
def test_a_variant_that_shares_jobs_gives_the_tables_of_a_study_with_its_config(small):
    command = [
        "snakemake",
        "results/custom/robustness/smoothed-renyi.tsv",
        "-c2",
        "--configfile",
        "small.yaml",
    ]
    done = run(small, *command, "--config", "robustness={seeds: 0, readings: [smoothed-renyi]}")
    assert not {"read_own", "cut_folds", "run_tagger"} & jobs(done).keys()
    shared = tables(small / "results/custom/robustness/smoothed-renyi")
    assert shared["pairs.tsv"] != small_tables(small)["pairs.tsv"]

    run_small(small, "--config", "measure_options={renyi_smoothing: all}")
    assert shared == small_tables(small)


@pytest.mark.slow
@pytest.mark.xdist_group("smoke")
def test_robustness_repeats_the_claims_and_reports_on_them(smoke, tmp_path):
    project = shutil.copytree(smoke, tmp_path / "a copy")
    config = ["robustness={seeds: 1, readings: [smoothed-renyi], sections: [stability]}"]
    snakemake(project, "robustness", config=config)
    results = project / "results/smoke"
    verdicts = read_table(results / "tables/robustness.tsv").set_index("id")[["seed-2013", "smoothed-renyi"]]
    assert verdicts.ne("not-run").all(axis=1).loc[lambda judged: judged].index.tolist() == ["C14"]
    curves = [(top / "tables/stability.tsv").read_text() for top in (results, *results.glob("robustness/*/"))]
    assert len(set(curves)) == 3
    assert {"seed-2013.tsv", "seed-2013"} <= {path.name for path in results.glob("robustness/*")}
    page = lxml.html.parse(results / "report-robustness.html")
    assert "accuracy on unknown-tokens" in page.xpath("string(//section[@id='robustness'])")
