"""Everything that the workflow takes from Snakemake without a promise that it will stay.

Each part says why no public interface serves. `tests/replication/engine/test_private_api.py` has a test for
each, which fails once Snakemake no longer needs it. `workflow` is the object of that name in a Snakefile.
"""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

from snakemake.exceptions import IncompleteCheckpointException, LockException
from snakemake.iocontainers import Wildcards
from snakemake.logging import logger
from snakemake.rules import RuleProxy

from domainsim.replication.engine.outdated import Recipe
from domainsim.replication.engine.records import FORCED_VARIABLE

#: The path of this Python, as it was before `quote_interpreter`.
PYTHON = sys.executable


class SharedFiles:
    """Lets the members of a study share every job that would be the same for them.

    Nothing lists what they may share. The rules' own params and inputs decide it, and those are also what
    makes a job rerun. Snakemake's `cache:` is no substitute, as it does not hash imported code.
    """

    def __init__(self, workflow: Any, members: Sequence[str]) -> None:
        self._workflow = workflow
        self._members = list(members)
        self.first_copy = cache(self._first_copy)
        self._recipe = cache(self._work_out_recipe)

    def _first_copy(self, path: str, member: str) -> str:
        """Return where to find a file that would otherwise be made at `path`, in the folder of `member`."""
        if member == self._members[0]:
            return path
        (rule,) = (rule for rule in self._workflow.rules if rule.is_producer(path))
        if "member" not in rule.wildcard_names:  # one job makes it for all seeds of a corpus of the panel
            return path
        copies = (path.replace(f"/{member}/", f"/{other}/", 1) for other in self._members)
        wanted = self._recipe(rule, path)
        return next(copy for copy in copies if rule.is_producer(copy) and self._recipe(rule, copy) == wanted)

    def _work_out_recipe(self, rule: Any, path: str) -> tuple[Any, list[str]]:
        """Return all that decides what the job for a file writes: its param `job` and its inputs."""
        wildcards = rule.get_wildcards(path)
        inputs, *_ = rule.expand_input(wildcards)
        return rule.params.job(as_wildcards(wildcards)), list(map(str, inputs))


def as_wildcards(values: Mapping[str, str]) -> Any:
    return Wildcards(fromdict=values)


def rules_of_every_member(workflow: Any) -> Iterator[tuple[str, Any, dict[str, str]]]:
    """Yield the rules so far that write in a member's folder and do not constrain the wildcard `member`.

    Each comes as its name, the object that `rules.<name>` gives, and its wildcard constraints. A Snakefile's
    `rules` can neither be listed nor asked for constraints.
    """
    for rule in list(workflow.rules):
        proxy = RuleProxy(rule)
        in_member = proxy.output and all(path.startswith("results/{member}/") for path in proxy.output)
        if in_member and "member" not in rule.wildcard_constraints:
            yield rule.name, proxy, dict(rule.wildcard_constraints)


def wanted_files(workflow: Any) -> set[str]:
    """Return every file that the run's targets need. A handler such as `onsuccess` is not told of them."""
    return {str(path) for job in workflow.dag.jobs for path in job.output}


def unmade_files(workflow: Any) -> set[str]:
    """Return the missing outputs of the jobs that the run has not finished. `onerror` is not told of them."""
    return {
        str(path) for job in workflow.dag.needrun_jobs() for path in job.output if not Path(path).exists()
    }


def is_dry_run(workflow: Any) -> bool:
    return bool(workflow.dryrun)


def deploys_software(workflow: Any) -> bool:
    """Return whether jobs get an environment of their own, as from conda."""
    return bool(workflow.deployment_settings.deployment_method)


def runs_jobs_itself(workflow: Any) -> bool:
    """Return whether jobs run on this machine and in this Python, not on a cluster or under conda."""
    return bool(workflow.local_exec and not deploys_software(workflow))


def quote_interpreter() -> None:
    """Quote `sys.executable`, which Snakemake puts into shell commands as it is, spaces and all."""
    if sys.platform != "win32":
        sys.executable = shlex.quote(PYTHON)


def drop_default_rate_limit(workflow: Any) -> None:
    """Lift Snakemake's limit of 100 jobs a second from a local run. No flag can, and a user's own stays.

    While a limit is in force, each finished job adds a timer that wakes the scheduler every second until
    the run ends. After a few hundred jobs, those wakings take a whole core.
    """
    limiter = workflow.scheduler.job_rate_limiter
    if workflow.local_exec and limiter and (limiter.max_jobs, limiter.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


def around_finding_jobs(workflow: Any, run: Path, block: Callable[[], AbstractContextManager[None]]) -> None:
    """Have a real run find its jobs inside a `with` block, unless another run is at work in the folder `run`.

    The handler `onstart` is too late for removing files, as Snakemake has by then counted on them, and it is
    not always called. While the Snakefile is read, a run cannot be told from a dry run or from `--lint`.
    """
    find_jobs = workflow._build_dag

    def find_jobs_in_block() -> None:
        if not (workflow.executor_plugin and workflow.is_main_process) or workflow.dryrun or workflow.touch:
            return find_jobs()
        locked = (path for _, path in workflow.persistence._read_locks())
        if workflow.execution_settings.lock and any(path.startswith(f"{run}/") for path in locked):
            raise LockException
        if (
            workflow.dag_settings.forceall
            or workflow.dag_settings.forcerun
            or workflow.dag_settings.forcetargets
        ):
            os.environ[FORCED_VARIABLE] = "1"
        with block():
            return find_jobs()

    workflow._build_dag = find_jobs_in_block


def recipe_of(workflow: Any, path: str, plans: Collection[str] | None) -> Recipe | None:
    """Say how one of our rules would make a file. Snakemake works this out only for the targets' jobs."""
    ours = (rule for rule in workflow.rules if hasattr(rule.params, "job"))
    rule = next((rule for rule in ours if rule.is_producer(path)), None)
    if rule is None:
        return None
    wildcards = rule.get_wildcards(path)
    products = [str(product.apply_wildcards(wildcards)) for product in rule.products()]
    if plans is None:
        return Recipe(None, [], products)
    workflow.checkpoints.created_output.update(plans)
    try:
        inputs, _, _, awaits_plan = rule.expand_input(wildcards)
        params = {name: evaluate(as_wildcards(wildcards)) for name, evaluate in rule.params.items()}
    except IncompleteCheckpointException:
        return Recipe(None, [], products)
    finally:
        workflow.checkpoints.created_output.difference_update(plans)
    return Recipe(None if awaits_plan else params, list(map(str, inputs)), products)


def prepare_status_command(workflow: Any) -> None:
    """Quote the status script of `profiles/cluster-generic`, or drop it if no scheduler answers to it.

    The executor gives the script's path to a shell unquoted. Without a status command it waits for a file
    that each job writes. A user's own command stays as it is.
    """
    settings = workflow.executor_settings
    script = Path(getattr(settings, "status_cmd", None) or "")
    if script.parts[-2:] != ("cluster-generic", "job-status"):
        return
    if subprocess.run(["sh", script, "--check"], check=False).returncode == 0:
        settings.status_cmd = shlex.join(["sh", str(script)])
        return
    settings.status_cmd = settings.cancel_cmd = None
    logger.warning(
        "No Slurm, PBS, Grid Engine or LSF answers here, so the run cannot tell if the scheduler kills a "
        "job, and would wait for it. Give your scheduler's --cluster-generic-status-cmd."
    )
