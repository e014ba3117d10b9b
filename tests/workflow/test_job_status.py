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


def test_a_pbs_id_is_not_read_as_a_number_with_an_exponent(tmp_path):
    listing = "4194002.e1head job me 0 R batch"
    assert call(tmp_path, "job-status", "qstat", f"echo '{listing}'", "4194002.e1head") == "running"


@pytest.mark.parametrize(
    ("asked", "record", "status"),
    [
        ("-f 12", "    exit_status = 1", "failed"),
        ("-x -f 12", "    Exit_status = -29", "failed"),
        ("-x -f 12", "    Exit_status = 0", "success"),
        ("-j 12", "failed       0\nexit_status  137", "failed"),
        ("-j 12", "failed       26 : opening input/output file\nexit_status  0", "failed"),
        ("-j 12", "failed       0\nexit_status  0", "success"),
    ],
)
def test_a_job_that_has_left_the_queue_is_looked_up(tmp_path, asked, record, status):
    body = f'[ $# = 0 ] || {{ [ "$*" = "{asked}" ] && echo "{record}"; }}'
    if asked.startswith("-j"):
        put(tmp_path / "qacct", f"#!/bin/sh\n{body}\n").chmod(0o755)
    assert call(tmp_path, "job-status", "qstat", body, "12.server") == status


@pytest.mark.parametrize("program", ["scancel", "bkill", "qdel"])
def test_cancel(tmp_path, program):
    assert (
        call(tmp_path, "job-cancel", program, 'echo "$@"', "Submitted batch job 12", "13.server") == "12 13"
    )


def test_a_scheduler_that_is_installed_but_does_not_answer_fails_the_check(tmp_path):
    with pytest.raises(subprocess.CalledProcessError):
        call(tmp_path, "job-status", "squeue", "exit 1", "--check")
