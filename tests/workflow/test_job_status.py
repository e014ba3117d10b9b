"""The scripts of `profiles/cluster-generic`, against imitations of each scheduler's answers."""

import os
import shutil
import subprocess

import pytest

from domainsim.files import PROJECT
from support.licensed import put

PBS = "Job id Name User Time S Queue\n112.server other me 0 R batch\n12.server job me 0 {} batch"


def call(tmp_path, script, program, body, *arguments):
    put(tmp_path / program, f"#!/bin/sh\n{body}\n").chmod(0o755)
    for tool in ("sed", "awk", "grep", "ps"):
        if path := shutil.which(tool):
            (tmp_path / tool).symlink_to(path)
    command = [PROJECT / "profiles/cluster-generic" / script, *arguments]
    return subprocess.check_output(command, env=os.environ | {"PATH": str(tmp_path)}, text=True).strip()


@pytest.mark.parametrize(
    ("program", "printed", "says", "status"),
    [
        ("squeue", "Submitted batch job 12", "PENDING", "running"),
        ("squeue", "12;cluster", "COMPLETED", "success"),
        ("squeue", "12", "OUT_OF_MEMORY", "failed"),
        ("squeue", "12", "slurm_load_jobs error: Invalid job id specified", "success"),
        ("squeue", "12", "slurm_load_jobs error: Socket timed out", "running"),
        ("bjobs", "Job <12> is submitted to queue <normal>.", "EXIT", "failed"),
        ("bjobs", "Job <12> is submitted to queue <normal>.", "RUN", "running"),
        ("qstat", "12.server", PBS.format("Q"), "running"),
        ("qstat", "12.server", PBS.format("C"), "success"),
        ("qstat", "Your job 2 has been submitted", PBS.format("R"), "success"),
    ],
)
def test_status(tmp_path, program, printed, says, status):
    assert call(tmp_path, "job-status", program, f"echo '{says}'", printed) == status


@pytest.mark.parametrize("program", ["scancel", "bkill", "qdel"])
def test_cancel(tmp_path, program):
    assert (
        call(tmp_path, "job-cancel", program, 'echo "$@"', "Submitted batch job 12", "13.server") == "12 13"
    )


def test_a_scheduler_that_is_installed_but_does_not_answer_fails_the_check(tmp_path):
    with pytest.raises(subprocess.CalledProcessError):
        call(tmp_path, "job-status", "squeue", "exit 1", "--check")
