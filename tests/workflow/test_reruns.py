"""After a change, only what it affects reruns, and the tables are those of a clean run byte for byte.

A run costs seconds, so a dry run is used wherever the list of jobs is all that matters.
"""

import os

import pytest
import yaml

from support.licensed import put
from support.small import COMMAND, make_small, run_small, small_tables
from support.workflow import edit, jobs, run

# One worker takes the group, so that the study runs once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("small")]

FITS = {"cross_domain": 1, "selection": 1, "judge_claims": 1}


def test_one_core_another_hash_seed_and_a_new_python_per_job_give_the_same_tables(clean, tmp_path):
    run_small(make_small(tmp_path), cores=1, PYTHONHASHSEED="2", DOMAINSIM_COLD_JOBS="1")
    assert small_tables(tmp_path) == small_tables(clean)


def test_touching_and_reordering_rerun_nothing(small):
    config = yaml.safe_load((small / "small.yaml").read_text())
    config["measures"].reverse()
    put(small / "small.yaml", yaml.safe_dump(dict(reversed(config.items())), sort_keys=False))
    for path in [*small.glob("workflow/**/*.*"), *small.glob("results/custom/corpora/*")]:
        path.touch()
    os.utime(small / "texts/synthetic-a/text.mbt", (1000, 1000))
    assert not jobs(run_small(small, "--dry-run", PYTHONHASHSEED="7"))


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("measures=js,renyi:0.99", {"measure_distances": 2, **FITS}),
        ("taggers=majority,mbt,svm", {"run_tagger": 2, **FITS}),
        (
            "selection={steps: [1], other_epsilons: [5]}",
            {"run_selection": 3, "run_selection_controls": 3, "selection": 1, "judge_claims": 1},
        ),
    ],
    ids=["a measure", "a tagger", "two settings that swap values"],
)
def test_a_setting_reruns_the_rules_that_read_it(small, setting, expected):
    assert jobs(run_small(small, "--dry-run", "--config", setting)) == expected


def test_an_edit_behind_an_indirect_import_reruns_its_jobs_and_undoing_it_restores_the_tables(clean, small):
    library = small / "workflow/src/domainsim"
    put(library / "extras/__init__.py", "from .far import tag\n")
    put(library / "extras/far.py", "def tag(self, test):\n    return 0 * test.words, None\n")
    edit(small, "learners/majority.py", "from domainsim.extras import tag\nMajorityTagger._tag = tag")
    assert jobs(run_small(small)) == {"run_tagger": 2, **FITS}
    assert small_tables(small) != small_tables(clean)
    put(
        library / "extras/far.py",
        "from domainsim.learners.majority import MajorityTagger as M\ntag = M._tag\n",
    )
    assert jobs(run_small(small)) == {"run_tagger": 2, **FITS}
    assert small_tables(small) == small_tables(clean)


def test_a_named_run_with_other_tags_copies_the_distances_and_one_with_the_same_copies_all(clean, small):
    def computed(name):
        run(
            small,
            "snakemake",
            f"results/{name}/tables/pairs.tsv",
            "-c2",
            *COMMAND[2:],
            "--config",
            f"name={name}",
        )
        logs = (small / "results" / name / "logs").rglob("*.log")
        return {log.parent.name for log in logs if "Copied from" not in log.read_text()}

    assert not computed("same")
    assert (small / "results/same/tables/pairs.tsv").read_bytes() == small_tables(clean)["pairs.tsv"]
    for text in small.glob("texts/*/text.mbt"):
        text.write_text(text.read_text().replace("\tNN", "\tNOUN"))
    assert computed("retagged") == {"read_own", "cut_folds", "run_tagger", "logs"}


def test_a_new_version_of_a_numerical_package_reruns_the_jobs_that_import_it(small):
    put(small / "workflow/src/scipy-99.dist-info/METADATA", "Name: scipy\nVersion: 99\n")
    rules = jobs(run_small(small, "--dry-run"))
    assert "judge_claims" in rules
    assert "read_own" not in rules


def test_a_corpus_file_replaced_by_an_older_one_of_the_same_size_reruns_all(clean, small):
    text = small / "texts/synthetic-a/text.mbt"
    text.write_text(text.read_text().replace("the", "eht"))
    os.utime(text, (1000, 1000))
    first = {"read_own": 1, "plan": 1, "run_stability": 1, "stability": 1, "cut_folds": 1}
    assert jobs(run_small(small)) == {
        **first,
        "run_tagger": 4,
        "measure_distances": 2,
        "run_selection": 3,
        "run_selection_controls": 3,
        **FITS,
    }
    assert small_tables(small)["pairs.tsv"] != small_tables(clean)["pairs.tsv"]
