"""After a change, a rerun gives the bytes of a clean run.

Each test moves the study away from the clean run and brings it back, so one clean run serves them all.
"""

import os

import pytest

from support.small import make_small, run_small, small_tables
from support.workflow import jobs

# One worker takes the group, so that the study runs once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("small")]

FITS = {"cross_domain": 1, "selection": 1, "judge_claims": 1}


def test_one_core_another_hash_seed_and_a_new_python_per_job_give_the_same_tables(clean, tmp_path):
    run_small(make_small(tmp_path), cores=1, PYTHONHASHSEED="2", DOMAINSIM_COLD_JOBS="1")
    assert small_tables(tmp_path) == small_tables(clean)


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("measures=js,renyi:0.99", {"measure_distances": 2, **FITS}),
        ("selection={epsilon: 0.5}", {"run_selection": 3, "selection": 1, "judge_claims": 1}),
    ],
    ids=["a measure added", "epsilon"],
)
def test_a_changed_setting(clean, small, before, expected):
    run_small(small, "--config", before)
    assert small_tables(small) != small_tables(clean)
    assert jobs(run_small(small)) == expected
    assert small_tables(small) == small_tables(clean)


def test_an_added_tagger(clean, small):
    for path in small.glob("results/custom/runs/*/majority-*"):
        path.unlink()
    run_small(small, "--config", "taggers=mbt")
    assert small_tables(small) != small_tables(clean)
    assert jobs(run_small(small)) == {"run_tagger": 2, **FITS}
    assert small_tables(small) == small_tables(clean)


def test_two_settings_that_swap_values(clean, small):
    run_small(small, "--config", "selection={steps: [1], other_epsilons: [5]}")
    assert small_tables(small) != small_tables(clean)
    assert jobs(run_small(small)) == {"run_selection": 3, "selection": 1, "judge_claims": 1}
    assert small_tables(small) == small_tables(clean)


def there_and_back(project, clean, path, changed):
    """The jobs that undoing an edit to a file reruns."""
    original = (project / path).read_text()
    (project / path).write_text(changed(original))
    run_small(project)
    assert small_tables(project) != small_tables(clean)
    (project / path).write_text(original)
    done = run_small(project)
    assert small_tables(project) == small_tables(clean)
    return jobs(done)


def test_a_taggers_code(clean, small):
    always_first = "\nMajorityTagger._tag = lambda self, test: (0 * test.words, None)\n"
    path = "workflow/src/domainsim/learners/majority.py"
    assert there_and_back(small, clean, path, lambda code: code + always_first) == {"run_tagger": 2, **FITS}


def test_a_corpus_files_content(clean, small):
    rerun = there_and_back(
        small, clean, "texts/synthetic-a/text.mbt", lambda text: text.replace("the", "eht")
    )
    first = {"read_own": 1, "plan": 1, "run_stability": 1, "stability": 1, "cut_folds": 1}
    assert rerun == {**first, "run_tagger": 4, "measure_distances": 2, "run_selection": 3, **FITS}


def test_a_corpus_file_replaced_by_an_older_one_of_the_same_size(clean, small):
    text = small / "texts/synthetic-a/text.mbt"
    os.utime(text, (1000, 1000))
    assert not jobs(run_small(small)), "a date alone is no change"

    text.write_text(text.read_text().replace("the", "eht"))
    os.utime(text, (1000, 1000))
    assert jobs(run_small(small))["read_own"] == 1
    assert small_tables(small)["pairs.tsv"] != small_tables(clean)["pairs.tsv"]
