"""The script of every rule. The rule's param `job` says which function of the library it calls."""

import signal
import sys
from typing import TYPE_CHECKING

from domainsim.replication.engine.handover import hand_over

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

try:
    status = hand_over(snakemake)
    if status is None:
        from domainsim.replication.engine.jobs import run_job

        status = run_job(snakemake)
except KeyboardInterrupt:  # Snakemake says that the run was stopped
    status = 128 + signal.SIGINT
sys.exit(status)
