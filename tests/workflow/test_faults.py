"""After a fault, the same command finishes with the same tables or says in one line what to do."""

import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from domainsim import DomainsimError
from domainsim.replication.datasets.extraction import extract
from domainsim.replication.datasets.fetching import pack
from domainsim.replication.datasets.manifest import manifest
from support.small import COMMAND, run_small, small_tables
from support.workflow import environment, jobs, run, tables

# One worker takes the group, so that the study runs once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("small")]

SNAKEMAKE = [sys.executable, "-m", *COMMAND, "--cores", "2"]
ADVICE = "Delete it, and run the command that made it again."


def cut(path):
    os.truncate(path, path.stat().st_size // 2)


@pytest.fixture(scope="module")
def with_other_draws(clean, tmp_path_factory):
    """A study with results from another setting, which only an intermediate rule reads."""
    folder = shutil.copytree(clean, tmp_path_factory.mktemp("outdated") / "a project")
    run_small(folder, "--config", "selection={random_draws: 2}")
    assert small_tables(folder) != small_tables(clean)
    shutil.rmtree(next(folder.glob("results/custom.*")))  # or the jobs would only copy from it
    return folder


@pytest.fixture
def outdated(with_other_draws, tmp_path):
    return shutil.copytree(with_other_draws, tmp_path / "a copy")


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT], ids=["kill -9", "Ctrl-C"])
def test_a_run_that_is_stopped_midway(clean, outdated, stop):
    small, before = outdated, small_tables(outdated)
    command = [*SNAKEMAKE, "--cores", "3"]  # all three jobs start, so no other is left to prompt a rerun
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore Ctrl-C
    process = subprocess.Popen(
        command, cwd=small, env=environment(small), start_new_session=True, preexec_fn=heed
    )
    for has_logs in (True, False):  # the outdated jobs' logs go, and those of the new jobs appear
        while bool(list(small.glob("results/custom/logs/run_selection/*"))) == has_logs:
            assert process.poll() is None
            time.sleep(0.01)
    os.killpg(process.pid, stop)
    assert process.wait()
    assert not (small / "results/custom/claims.tsv").exists()
    assert tables(next(small.glob("results/custom.*"))) == before

    if stop == signal.SIGKILL:
        locked = run_small(small, check=False)
        assert locked.returncode
        assert "--unlock" in locked.stdout
        run_small(small, "--unlock")
    run_small(small)
    assert small_tables(small) == small_tables(clean)


def test_a_full_disk(clean, outdated):
    """The runs are on a small file system that only this test sees, and a file takes all its room."""
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        pytest.skip("needs a private mount namespace")
    small = outdated
    script = """
        runs=results/custom/runs/selection
        mount -t tmpfs -o size=1m small $runs || exit
        mkdir $runs/other  # or Snakemake would try to remove the empty mount point
        exec 3> $runs/filler && rm $runs/filler
        cat /dev/zero >&3
        "$@" --keep-going > full.log 2>&1 && exit 1
        exec 3>&-
        ls -A $runs > left.log
        "$@"
    """
    subprocess.run(
        [*private, "sh", "-c", script, "sh", *SNAKEMAKE], cwd=small, env=environment(small), check=True
    )
    said = (small / "full.log").read_text()
    assert ".tsv: No space left on device. Free some space, and run the same command again." in said
    assert "Traceback" not in said
    assert (small / "left.log").read_text() == "other\n"
    assert small_tables(small) == small_tables(clean)


def test_a_job_that_fails_after_its_input_changed_is_not_taken_for_done(small):
    """The edit is a real one, so the results from before it must not be called up to date."""
    text, library = (
        small / "texts/synthetic-a/text.mbt",
        small / "workflow/src/domainsim/replication/engine/jobs.py",
    )
    text.write_text(text.read_text().replace("the", "eht"))
    before, code = small_tables(small), library.read_text()
    library.write_text("raise MemoryError")
    assert run_small(small, check=False).returncode
    assert tables(next(small.glob("results/custom.*"))) == before
    assert not list(small.glob("results/custom/tables/*"))
    library.write_text(code)
    assert jobs(run_small(small, "--dry-run"))["read_own"] == 1


@pytest.mark.parametrize("name", ["folds/main-sentences.npz", "plan.json"])
def test_a_truncated_file_of_the_study(small, name):
    cut(small / "results/custom" / name)
    said = run_small(small, check=False).stdout
    assert any(name in line and ADVICE in line for line in said.splitlines()), said
    assert "Traceback (most recent call last)" not in said


def test_a_truncated_download(tmp_path):
    pack({"ca01": b"a/at word/nn\n" * 100}, tmp_path / "brown.zip")
    cut(tmp_path / "brown.zip")
    with pytest.raises(DomainsimError, match=rf"brown\.zip: is damaged\. {ADVICE}"):
        extract(tmp_path / "brown.zip", "brown", manifest()["brown"])


def test_a_table_of_scores_that_is_cut_at_the_end_of_a_line(clean, small):
    path = small / "results/custom/runs/main-sentences/mbt-0.tsv"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    done = run_small(small, check=False)
    assert done.returncode
    assert f"mbt-0.tsv: is cut short. {ADVICE}" in done.stdout
    path.unlink()
    run_small(small)
    assert small_tables(small) == small_tables(clean)


@pytest.mark.parametrize("target", ["table-3.11", "results/custom/tables/table-3.11.tsv"])
def test_a_table_that_the_data_does_not_allow_is_refused_with_the_reason(small, target):
    done = run(small, "snakemake", target, "--cores", "2", "--configfile", "small.yaml", check=False)
    assert done.returncode
    assert "conditional cannot run on this data. It needs 4 domains, and the corpus has 3" in done.stdout
    assert "Traceback (most recent call last)" not in done.stdout
    assert not (small / "results/custom/tables/table-3.11.tsv").exists()
