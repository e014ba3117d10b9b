"""The cluster profiles, and the workflow as another's module."""

import os
import re
from pathlib import Path

import pytest
import yaml

from support.licensed import put
from support.small import COMMAND, CONFIG, small_tables
from support.workflow import copy_project, jobs, run, tables

# One worker takes the group, so that the study runs once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("small")]

# Notes each request. The first job of `run_stability` gets no interpreter, as if its node had failed.
SUBMIT = """#!/bin/sh
echo "$1 $2 $3 $4" >> requests
if [ "$1" = run_stability ] && mkdir failed-once 2>/dev/null; then
    export PYTHONHOME=nowhere
fi
sh "$5" >> jobs.log 2>&1 &
echo $!
"""
needs_slurm = pytest.mark.skipif(
    not os.environ.get("DOMAINSIM_TEST_SLURM"), reason="needs Slurm: see tests/slurm.sh"
)
SLURM = ["--profile", "profiles/slurm", "--slurm-no-account", "--slurm-status-command", "squeue"]
SLURM += ["--slurm-init-seconds-before-status-checks", "2"]
# Each job is a group of processes, and its state is in a file.
IMITATED_SLURM = {
    "sbatch": """#!/bin/sh
echo RUNNING > state-$$
SLURM_JOB_ID=$$ setsid sh -c 'echo $$ > group-$1; sh "$2" && s=COMPLETED || s=FAILED; echo $s > state-$1' \\
    - $$ "$1" >> jobs.log 2>&1 &
echo "Submitted batch job $$"
""",
    "squeue": '#!/bin/sh\nfor last; do :; done\n[ $# = 0 ] || cat "state-${last#--jobs=}"\n',
    "scancel": "#!/bin/bash\necho CANCELLED > state-$1\nkill -KILL -- -$(cat group-$1)\n",
}
# Has the scheduler kill the first job that trains it.
FATED = """
import os, subprocess, time

class Tagger:
    def train(self, sentences):
        try:
            os.mkdir("killed-once")
        except FileExistsError:
            return
        subprocess.run(["scancel", os.environ["SLURM_JOB_ID"]])
        time.sleep(60)

    def tag(self, words):
        return [(word, "NN") for word in words]
"""
COUNTS_THREADS = """
import os, pathlib
import numpy, scipy.linalg, sklearn.svm

class Tagger:
    def train(self, sentences):
        scipy.linalg.inv(numpy.eye(400) @ numpy.eye(400))
        pathlib.Path("threads").write_text(str(len(os.listdir("/proc/self/task"))))

    def tag(self, words):
        return [(word, "NN") for word in words]
"""


def test_cluster_generic_gives_the_same_tables_and_asks_for_more_on_retry(clean, small):
    put(small / "submit", SUBMIT).chmod(0o755)
    for name in ("runs/stability.tsv", "tables/stability.tsv", "claims.tsv"):
        (small / "results/custom" / name).unlink()
    submit = "./submit {rule} {threads} {resources.mem_mb} {resources.runtime}"
    flags = ["--profile", "profiles/cluster-generic", "--jobs", "2", "--seconds-between-status-checks", "1"]
    done = run(small, *COMMAND, *flags, "--cluster-generic-submit-cmd", submit)
    assert small_tables(small) == small_tables(clean)

    requests = [line.split() for line in (small / "requests").read_text().splitlines()]
    assert set(jobs(done)) - {rule for rule, *_ in requests} == {"stability", "judge_claims"}
    first, second = (
        [int(number) for number in numbers] for rule, *numbers in requests if rule == "run_stability"
    )
    assert first[0] == second[0] == 1
    assert second[1] >= 2 * first[1] > 0
    assert second[2] >= 2 * first[2] > 0


def is_killed_then_finished(small, clean, flags, **variables):
    put(small / "fated.py", FATED)
    flags += ["--jobs", "2", "--seconds-between-status-checks", "1", "--retries", "0"]
    flags += ["--config", "plugins={fated: {python: 'fated.py:Tagger'}}", "taggers=majority,mbt,fated"]
    killed = run(small, *COMMAND, *flags, check=False, DOMAINSIM_FULL_LOG="", **variables)
    assert killed.returncode == 1
    assert re.search(r"Failed: run_tagger \(.*tagger=fated", killed.stdout), killed.stdout
    assert "may have been killed" in killed.stdout
    run(small, *COMMAND, *flags, **variables)
    assert (small / "results/custom/runs/main-sentences/fated-1.tsv").exists()
    assert small_tables(small)["table-3.3.tsv"] == small_tables(clean)["table-3.3.tsv"]


def test_a_killed_job_ends_the_run_with_its_name_and_a_rerun_finishes_it(clean, small):
    for name, script in IMITATED_SLURM.items():
        put(small / "bin" / name, script).chmod(0o755)
    flags = ["--profile", "profiles/cluster-generic", "--cluster-generic-submit-cmd", "sbatch"]
    is_killed_then_finished(small, clean, flags, PATH=f"{small}/bin:{os.environ['PATH']}")


@needs_slurm
@pytest.mark.parametrize(
    "flags",
    [["--profile", "profiles/cluster-generic", "--cluster-generic-submit-cmd", "sbatch --mem=900"], SLURM],
    ids=["generic", "plugin"],
)
def test_a_job_that_slurm_kills_does_likewise(clean, small, flags):
    is_killed_then_finished(small, clean, list(flags))


@needs_slurm
def test_smoke_through_slurm_gives_the_same_tables(smoke, tmp_path):
    project = copy_project(tmp_path / "project")
    done = run(project, "snakemake", *SLURM, "--retries", "0", "--config", "study=smoke")
    assert done.stdout.count("has been submitted with SLURM jobid") > 30
    assert tables(project / "results/smoke") == tables(smoke / "results/smoke")


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="counts threads as Linux shows them")
def test_a_job_starts_no_more_threads_than_it_asked_for(small):
    put(small / "counting.py", COUNTS_THREADS)
    plugins = "plugins={counting: {python: 'counting.py:Tagger'}}"
    target = "results/custom/runs/main-sentences/counting-0.tsv"
    command = ["snakemake", target, "--cores", "2", "--configfile", "small.yaml"]
    run(small, *command, "--config", plugins, "taggers=counting", OPENBLAS_NUM_THREADS="8")
    assert (small / "threads").read_text() == "1"


def importing_workflow(folder, clean, further=""):
    config = CONFIG | {"corpus": str(clean / "texts"), "sections": ["stability"], "panel": ["custom"]}
    put(folder / "config.yaml", yaml.safe_dump({"replication": config, "theirs": 1}))
    snakefile = f"""
configfile: "config.yaml"

module replication:
    snakefile: {str(clean / "workflow/Snakefile")!r}
    config: config["replication"]
    {further}

use rule * from replication as domainsim_*

rule all:
    default_target: True
    input: "results/custom/claims.tsv", "results/custom/figures/figure-3.2.svg"

onstart:
    replication.onstart()

onerror:
    replication.onerror()
"""
    put(folder / "Snakefile", snakefile)
    return folder


def test_another_workflow_can_import_it_as_a_module_with_its_display(clean, tmp_path):
    done = run(importing_workflow(tmp_path, clean), "snakemake", "--cores", "2", "--logger", "domainsim")
    assert small_tables(tmp_path)["stability.tsv"] == small_tables(clean)["stability.tsv"]
    assert (tmp_path / "results/custom/panel/custom/seed-2014/tables/stability.tsv").exists()
    assert re.search(r"Ran \d+ jobs", done.stdout)
    assert not jobs(done)


def test_a_module_with_a_prefix_is_refused(clean, tmp_path):
    done = run(importing_workflow(tmp_path, clean, 'prefix: "theirs"'), "snakemake", "-n", check=False)
    assert "cannot be a module with a `prefix`" in done.stdout
