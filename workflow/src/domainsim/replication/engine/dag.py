"""What the workflow needs to know of Snakemake's graph of jobs, for which Snakemake has no public API.

Each function takes the `workflow` object of a Snakefile. `tests/runtime/test_private_apis.py` fails if
a release of Snakemake moves what is used here.
"""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from snakemake.iocontainers import Wildcards


class Recipe(NamedTuple):
    """All that decides what a job writes. Two jobs with one recipe write the same."""

    rule: str
    job: dict[str, Any]
    inputs: list[str]


def producer_of(workflow: Any, path: str) -> tuple[Any, dict[str, str]]:
    """The rule that makes a file, and the wildcards with which it does."""
    (rule,) = (rule for rule in workflow.rules if rule.is_producer(path))
    return rule, rule.get_wildcards(path)


def recipe_of(rule: Any, wildcards: Mapping[str, str]) -> Recipe:
    inputs, *_ = rule.expand_input(wildcards)
    return Recipe(rule.name, rule.params.job(Wildcards(fromdict=wildcards)), list(map(str, inputs)))


def asks_for_report(workflow: Any) -> bool:
    """Whether the run's targets include a report."""
    return any(path.endswith(".html") for job in workflow.dag.jobs for path in job.output)


def is_dry_run(workflow: Any) -> bool:
    return bool(workflow.dryrun)


def deploys_software(workflow: Any) -> bool:
    """Whether jobs get an environment of their own, as from conda."""
    return bool(workflow.deployment_settings.deployment_method)


def runs_jobs_itself(workflow: Any) -> bool:
    """Whether jobs run on this machine and in this Python, not on a cluster or in a conda environment."""
    return bool(workflow.local_exec and not deploys_software(workflow))


def drop_default_rate_limit(workflow: Any) -> None:
    """A local run never reaches Snakemake's default limit of 100 jobs a second. A user's own limit stays.

    While a limit is in force, each finished job adds a timer that wakes the scheduler every second until
    the run ends. After a few hundred jobs, those wakings take a whole core.
    """
    limiter = workflow.scheduler.job_rate_limiter
    if workflow.local_exec and limiter and (limiter.max_jobs, limiter.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


def make_failed_jobs_due(workflow: Any) -> None:
    """Have the next run repeat the jobs that failed in this one.

    Snakemake removes a failed job's output but records the job as done, so older results that follow from it
    would pass as up to date. This removes that record, and gives those results and the job's benchmark the
    oldest possible date. Neither step needs room on the disk.
    """
    for job in workflow.dag.needrun_jobs():
        if any(map(os.path.exists, job.output)):
            continue
        workflow.persistence.cleanup(job)
        later_results = [path for later in workflow.dag.depending[job] for path in later.output]
        for path in filter(os.path.exists, [*job.products(include_logfiles=False), *later_results]):
            os.utime(path, (1, 1))
