"""What a change to the finished smoke study reruns, and what it can add."""

import shutil

import pytest
import yaml

from domainsim.tables import read_table
from support.licensed import put
from support.oracles import require
from support.workflow import edit, jobs, snakemake

# One worker takes the group, so that the study runs once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("smoke")]


@pytest.fixture
def project(smoke, tmp_path):
    return shutil.copytree(smoke, tmp_path / "a copy")


def would_rerun(project, *targets, config=()):
    return set(jobs(snakemake(project, *targets, "--dry-run", config=config)))


def test_a_dry_run_sees_past_a_plan_that_is_out_of_date(project):
    assert {"generate", "plan", "run_tagger", "run_tagger_in_panel"} <= would_rerun(
        project, config=["seed=1"]
    )


def test_other_measures_retrain_no_tagger_and_other_taggers_measure_nothing(project):
    def slow_rules(setting):
        return {
            rule for rule in would_rerun(project, config=[setting]) if rule.startswith(("run_", "measure_"))
        }

    assert slow_rules("measures=kl,js") == {"measure_distances", "measure_distances_in_panel"}
    trained = {"run_tagger", "run_document_folds"}
    assert slow_rules("svm={known_c: 1}") == {
        *trained,
        *(f"{rule}_in_panel" for rule in trained),
        "run_prediction",
    }


def test_code_reruns_what_runs_it(project):
    edit(project, "replication/sections/selection/figures.py")
    reports = {"write_first_report", "write_report"}
    assert would_rerun(project) == {"draw_selection", *reports}
    edit(project, "plotting/style.py")
    assert {rule for rule in would_rerun(project) if not rule.startswith("draw_")} == reports
    edit(project, "learners/knn/settings.py")
    rules = would_rerun(project)
    assert {"run_tagger", "run_tagger_in_panel", "run_attacher", "run_selection"} <= rules
    assert not {"measure_distances", "cut_folds", "run_stability"} & rules


def test_taggers_from_the_config_join_table_3_5(project):
    require("mbtg", "mbt")
    plugins = {
        "perceptron": {"python": "nltk.tag.perceptron:PerceptronTagger", "options": {"load": False}},
        "real-mbt": {
            "train": "mbtg -T {train} -s {model}/settings",
            "tag": "mbt -s {model}/settings -T {test}",
        },
    }
    put(project / "mine.yaml", yaml.safe_dump({"taggers": ["mbt", *plugins], "plugins": plugins}))
    done = snakemake(project, "results/smoke/tables/table-3.5.tsv", "--configfile", "mine.yaml")
    assert jobs(done) == {"run_tagger": 4, "cross_domain": 1}
    means = read_table(project / "results/smoke/tables/table-3.5.tsv").set_index("tagger")["mean_accuracy"]
    assert means["real-mbt"] == means["mbt"] != means["perceptron"]


def test_a_named_target_makes_only_its_own_part(project):
    for name in ("tables/table-A.5.tsv", "figures/figure-3.2.tsv", "figures/figure-3.2.svg"):
        (project / "results/smoke" / name).unlink()
    assert would_rerun(project, "chapter-4", "appendix-A") == {"significance_examples"}
    assert would_rerun(project, "figure-3.2", "section-3.4") == {"stability", "draw_stability"}
