"""Fit the status command of `profiles/cluster-generic` to the machine that the run starts on."""

import shlex
import subprocess
from pathlib import Path
from typing import Any

from snakemake.logging import logger

_OUR_SCRIPT = ("cluster-generic", "job-status")


def prepare_status_command(workflow: Any) -> None:
    """A user's own command stays as it is.

    Ours is dropped if no scheduler that it knows answers. The executor then waits for a file that each
    job writes.
    """
    settings = workflow.executor_settings
    script = Path(getattr(settings, "status_cmd", None) or "")
    if script.parts[-2:] != _OUR_SCRIPT:
        return
    if subprocess.run(["sh", script, "--check"], check=False).returncode == 0:
        settings.status_cmd = shlex.join(["sh", str(script)])  # the executor gives it to a shell as it is
        return
    settings.status_cmd = settings.cancel_cmd = None
    logger.warning(
        "No Slurm, PBS, Grid Engine or LSF answers here, so the run will wait for ever for a job that the "
        "scheduler kills. To prevent that, give --cluster-generic-status-cmd."
    )
