# A workflow of its own, which `domainsim select --profile` starts: it scores each file of a pool as a job.
#
# The working folder is named by a digest of the pool and the target, and holds the texts of that. So whatever
# is in it is up to date, and a run that broke off resumes with the jobs that had not finished.

import os

from domainsim.files import PACKAGE
from domainsim.replication.engine.private_api import prepare_status_command, quote_interpreter

quote_interpreter()
os.environ.update(DOMAINSIM_LIBRARY=str(PACKAGE.parent))

SHARDS = config["shards"]
JOB_SCRIPT = "../scripts/job.py"


def job(function, *keys):
    """The param that tells the script which function to call, with these keys of the config and any shard."""

    def describe(wildcards):
        arguments = {key: config[key] for key in keys}
        if wildcards.get("number"):
            arguments["shard"] = SHARDS[int(wildcards.number)]
        return {"function": f"domainsim.methods.selection.shard_jobs:{function}", "arguments": arguments}

    return describe


def memory(wildcards, attempt):
    """No job holds its shard. Two Snakemake processes run beside it on a node."""
    return 1200 * attempt


def minutes(wildcards, attempt):
    """Ten minutes, and ten more for each gigabyte of the shard, which may be compressed."""
    size = SHARDS[int(wildcards.number)]["size"] if wildcards.get("number") else 0
    return attempt * (10 + size // 100_000_000)


wildcard_constraints:
    number=r"\d+",


localrules:
    all,


rule all:
    input:
        expand("scores/{number}.parquet", number=range(len(SHARDS))),


rule count_shard:
    """Count the words of one shard."""
    input:
        target="target.json",
    output:
        counts="counts/{number}.npz",
    log:
        "logs/count_shard/{number}.log",
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        job=job("count_shard", "lowercase", "reading"),
    script:
        JOB_SCRIPT


rule add_counts:
    """Add up the counts of all shards."""
    input:
        target="target.json",
        parts=expand("counts/{number}.npz", number=range(len(SHARDS))),
    output:
        counts="counts.npz",
    log:
        "logs/add_counts.log",
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        job=job("add_counts", "lowercase"),
    script:
        JOB_SCRIPT


rule score_shard:
    """Score the rows of one shard, by the counts of the whole pool."""
    input:
        target="target.json",
        counts="counts.npz",
    output:
        scores="scores/{number}.parquet",
    log:
        "logs/score_shard/{number}.log",
    resources:
        mem_mb=memory,
        runtime=minutes,
    params:
        job=job("score_shard", "lowercase", "reading"),
    script:
        JOB_SCRIPT


onstart:
    prepare_status_command(workflow)
