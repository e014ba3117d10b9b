"""`select --profile` scores each shard as a job, and chooses what one process does."""

import os

import pandas as pd
import pytest

import domainsim as ds
from support.pools import write_pool
from support.workflow import jobs, run

SELECT = ["domainsim", "select", "shards", "--target", "target.txt", "--rows", 250, "--scores", "s.parquet"]
SELECT += ["-o", "out.jsonl"]


def check_same_as_one_process(folder):
    alone = ds.select(
        folder / "pool.jsonl", target=folder / "target.txt", rows=250, jobs=1, output=folder / "a"
    )
    assert (folder / "out.jsonl").read_bytes() == (folder / "a").read_bytes()
    assert pd.read_parquet(folder / "s.parquet")["score"].equals(alone.scores)
    assert not list(folder.glob("*.work"))


def test_a_run_that_broke_off_resumes(tmp_path):
    write_pool(tmp_path)
    first = run(tmp_path, *SELECT, "--profile", "default", "--", "--until", "add_counts", check=False)
    assert (first.returncode, jobs(first)) == (2, {"count_shard": 3, "add_counts": 1})
    assert "again to resume" in first.stdout
    assert not (tmp_path / "out.jsonl").exists()
    assert jobs(run(tmp_path, *SELECT, "--profile", "default")) == {"score_shard": 3}
    check_same_as_one_process(tmp_path)


@pytest.mark.skipif(not os.environ.get("DOMAINSIM_TEST_SLURM"), reason="needs Slurm: see tests/slurm.sh")
def test_shards_through_slurm(tmp_path):
    write_pool(tmp_path)
    flags = ["--slurm-no-account", "--slurm-status-command", "squeue"]
    done = run(
        tmp_path, *SELECT, "--profile", "slurm", "--", *flags, "--slurm-init-seconds-before-status-checks", 2
    )
    assert done.stdout.count("has been submitted with SLURM jobid") == 7
    check_same_as_one_process(tmp_path)
