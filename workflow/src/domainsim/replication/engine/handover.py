"""Hand a small job to the run's warm process (`warm.py`), and wait for it.

Every job imports this first, so it needs nothing beyond the standard library.
"""

import os
import pickle
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

#: Holds the path of the warm process's socket, for as long as there is one.
ADDRESS_VARIABLE = "DOMAINSIM_WARM_PROCESS"
#: What the warm process answers first. The job's exit status follows, as one more byte.
STARTED = b">"
#: A job with more input runs in its own process, where Snakemake's benchmark can see what it uses.
_MAX_INPUT_BYTES = 50_000_000


class Request(NamedTuple):
    """A job, and all that it would have found in a process of its own."""

    snakemake: Any
    folder: Path
    environment: dict[str, str]
    module_path: list[str]


def hand_over(snakemake: Any) -> int | None:
    """The job's exit status, or None if it was not handed over and has still to be run."""
    address = os.environ.get(ADDRESS_VARIABLE)
    if not address or snakemake.threads > 1 or not _is_small(list(map(Path, snakemake.input))):
        return None
    answer = b""
    with socket.socket(socket.AF_UNIX) as connection, suppress(OSError):
        connection.connect(address)
        socket.send_fds(connection, [b"."], [sys.stdout.fileno(), sys.stderr.fileno()])
        connection.sendall(pickle.dumps(Request(snakemake, Path.cwd(), dict(os.environ), sys.path)))
        while more := connection.recv(2):
            answer += more
    if answer == STARTED:
        print("Error: the job was killed, perhaps for lack of memory. Run again to resume.", file=sys.stderr)
        return 1
    return answer[-1] if answer else None


def _is_small(inputs: list[Path]) -> bool:
    return all(map(Path.is_file, inputs)) and sum(path.stat().st_size for path in inputs) <= _MAX_INPUT_BYTES
