"""What a change to a finished study reruns, and what it can add."""

import shutil

import pytest
import yaml

from domainsim.tables import read_table
from support.licensed import put
from support.oracles import require
from support.workflow import edit, jobs, snakemake

# One worker takes the group, so that the study runs once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("smoke")]

REPORT = {"judge_claims", "write_report"}


@pytest.fixture
def project(smoke, tmp_path):
    return shutil.copytree(smoke, tmp_path / "a copy")


def would_rerun(project, *config, **variables):
    return set(jobs(snakemake(project, "--dry-run", config=config, **variables)))


def test_touching_and_reordering_rerun_nothing(project):
    overlay = project / "config/smoke.yaml"
    put(overlay, yaml.safe_dump(yaml.safe_load(overlay.read_text()), sort_keys=True))
    for path in [*project.glob("workflow/**/*.*"), *project.glob("results/smoke/corpora/*")]:
        path.touch()
    assert would_rerun(project, PYTHONHASHSEED="7") == set()


def test_a_setting_reruns_the_rules_that_read_it(project):
    expected = {"run_selection", "selection", "draw_figure", "overview", *REPORT}
    assert would_rerun(project, "selection={epsilon: 0.5}") == expected


def test_a_dry_run_sees_past_a_plan_that_is_out_of_date(project):
    assert {"generate", "plan", "run_tagger", "cross_domain"} <= would_rerun(project, "seed=1")


def test_other_measures_retrain_no_tagger_and_other_taggers_measure_nothing(project):
    rules = would_rerun(project, "measures=kl,js")
    assert "measure_distances" in rules
    assert not {rule for rule in rules if rule.startswith("run_")}
    rules = would_rerun(project, "svm={known_c: 1}")
    assert {rule for rule in rules if rule.startswith(("run_", "measure_"))} == {
        "run_tagger",
        "run_prediction",
    }


def test_code_reruns_what_runs_it(project):
    edit(project, "plotting/style.py")
    edit(project, "replication/sections/selection/figures.py")
    assert would_rerun(project) == {"draw_figure", "write_report"}
    edit(project, "learners/knn/overlap.py")
    rules = would_rerun(project)
    assert {"run_tagger", "run_attacher", "run_selection", "omit_features"} <= rules
    assert not {"measure_distances", "cut_folds", "run_stability"} & rules


def test_an_edit_behind_an_indirect_import_reruns_exactly_the_jobs_that_use_it(project):
    """Two sections that need no corpus import a module each: one relatively, and one through a re-export."""
    library = project / "workflow/src/domainsim"
    for name in ("replication/sections/measures/near.py", "extras/far.py", "extras/unused.py"):
        put(library / name, "VALUE = 1\n")
    put(library / "extras/__init__.py", "from .far import VALUE\n")
    edit(project, "replication/sections/measures/tables.py", "from .near import VALUE")
    edit(project, "replication/sections/significance/tables.py", "from domainsim.extras import VALUE")
    targets = ["table-2.1", "table-A.5", "table-A.2", "table-3.5"]
    snakemake(project, *targets)

    for module, rules in [
        ("extras/unused.py", set()),
        ("replication/sections/measures/near.py", {"measure_properties"}),
        ("extras/far.py", {"significance_examples"}),
        ("replication/sections/artificial/__init__.py", {"artificial"}),
    ]:
        original = (library / module).read_text()
        edit(project, module)
        assert set(jobs(snakemake(project, *targets, "--dry-run"))) == rules
        put(library / module, original)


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


@pytest.mark.parametrize(
    ("target", "rules"),
    [
        ("table-A.5", {"significance_examples"}),
        ("figure-3.2", {"stability", "draw_figure"}),
        ("section-3.3", {"stability", "draw_figure"}),
        ("chapter-3", {"stability", "draw_figure"}),
        ("appendix-A", {"significance_examples"}),
        ("chapter-4", set()),
    ],
)
def test_a_named_target_makes_only_its_own_part(project, target, rules):
    for name in ("tables/table-A.5.tsv", "figures/figure-3.2.tsv", "figures/figure-3.2.svg"):
        (project / "results/smoke" / name).unlink()
    assert set(jobs(snakemake(project, target, "--dry-run"))) == rules
