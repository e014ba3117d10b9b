"""The script of every rule. The rule's param `job` says which function of the library it calls."""

import os
import signal
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

sys.path.append(os.environ["DOMAINSIM_LIBRARY"])
try:
    from domainsim.replication.engine.handover import hand_over

    status = hand_over(snakemake)
    if status is None:
        from domainsim.replication.engine.jobs import run_job

        status = run_job(snakemake)
except KeyboardInterrupt:  # Snakemake says that the run was stopped
    status = 128 + signal.SIGINT
sys.exit(status)
