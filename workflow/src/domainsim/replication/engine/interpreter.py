"""Let Snakemake start jobs with a Python whose path has a space in it."""

import shlex
import sys

#: The path of this Python, as it was before `quote_interpreter`.
PYTHON = sys.executable


def quote_interpreter() -> None:
    """Snakemake and its executors put `sys.executable` into shell commands as it is, so quote it for them.

    A path that needs no quotes stays the same.
    """
    if sys.platform != "win32":
        sys.executable = shlex.quote(PYTHON)
