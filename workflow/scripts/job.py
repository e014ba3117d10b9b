"""The script of every rule. The rule's param `job` says which function of the library it calls."""

from typing import TYPE_CHECKING

from domainsim.runtime.jobs import run_job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

run_job(snakemake)
