"""A process that has imported the libraries, and runs each small job in a copy of itself.

A new process spends up to a second on importing pandas, Numba and Matplotlib, which is more than most
jobs need for their work. So a run on one Linux machine starts this process, and a job's script hands the
job over (`handover.py`). Each job still has a process to itself, and none can leave anything to the next.
"""

import atexit
import gc
import logging
import os
import pickle
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from select import select

from domainsim.replication.engine.handover import ADDRESS_VARIABLE, STARTED, Request

logger = logging.getLogger(__name__)

#: Set this to anything, and every job starts a new Python.
OFF_VARIABLE = "DOMAINSIM_COLD_JOBS"
# Snakemake sets these for each job, and libraries read them as they are imported.
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
# What a library imports on first use, and so each job would import for itself.
_IMPORTED_LATE = (
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_pdf",
    "matplotlib.backends.backend_svg",
    "fontTools.subset",
    "scipy.linalg",
)


def start_warm_process(python: str, jobs_run_here: bool) -> None:
    """Start it for the jobs that this process will start. It ends when this process does."""
    os.environ.pop(ADDRESS_VARIABLE, None)  # that of a run which started this one
    # Elsewhere than on Linux, a copy of a process may not use the system's libraries.
    if not jobs_run_here or sys.platform != "linux" or os.environ.get(OFF_VARIABLE):
        return
    folder = tempfile.mkdtemp(prefix="domainsim-")  # which only this user can enter
    address = f"{folder}/socket"
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            listener.bind(address)
        except OSError as error:
            Path(folder).rmdir()
            logger.warning("Each job will start a new Python, which is slower. %s: %s.", address, error)
            return
        listener.listen(socket.SOMAXCONN)
        process = subprocess.Popen(
            [python, "-P", "-m", __name__, str(listener.fileno())],
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | dict.fromkeys(_THREAD_VARIABLES, "1"),
        )
    atexit.register(process.communicate)  # closes its standard input, and waits
    os.environ[ADDRESS_VARIABLE] = address


def _serve(listener: socket.socket) -> None:
    """Take jobs until standard input closes, as it does even if Snakemake is killed."""
    while sys.stdin not in select([listener, sys.stdin], [], [])[0]:
        connection, _ = listener.accept()
        with connection:
            streams, request = _receive(connection)
            if request:
                _import_for(request.snakemake.params.job.get("modules", []))
                if os.fork() == 0:
                    listener.close()
                    _run(request, streams, connection)
                    return
            for stream in streams:
                os.close(stream)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:  # clears away the jobs that have ended
                pass


def _receive(connection: socket.socket) -> tuple[list[int], Request | None]:
    """The script's output streams and its request. If that cannot be read, the script runs the job itself."""
    streams: list[int] = []
    with suppress(Exception), connection.makefile("rb") as incoming:
        _, streams, _, _ = socket.recv_fds(connection, 1, 2)
        return streams, pickle.load(incoming)
    return streams, None


def _import_for(modules: list[str]) -> None:
    """Import a job's code here, so that the next such job finds it. The job itself reports any error."""
    with suppress(Exception):
        for name in ("domainsim.replication.engine.jobs", *modules):
            import_module(name)
        for name in _IMPORTED_LATE:
            if name.partition(".")[0] in sys.modules:
                import_module(name)
        if "numba" in sys.modules:
            _start_numba()
    gc.freeze()  # or each copy would go through all these objects, and so copy their memory


@cache
def _start_numba() -> None:
    """Numba loads most of itself for the first function that it compiles or takes from its cache."""
    import_module("numba").njit(lambda: 0)()


def _run(request: Request, streams: list[int], connection: socket.socket) -> None:
    """Take the place of the job's script, run the job, and send its exit status."""
    import fcntl

    # If the script is killed, the connection closes. The system then sends SIGIO, which ends this process.
    fcntl.fcntl(connection, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(connection, fcntl.F_SETFL, os.O_ASYNC)
    if select([connection], [], [], 0)[0]:  # it was killed already
        return
    for stream, number in zip([os.open(os.devnull, os.O_RDONLY), *streams], range(3), strict=True):
        os.dup2(stream, number)
    os.chdir(request.folder)
    os.environ.clear()
    os.environ.update(request.environment)
    sys.path[:] = request.module_path
    if "numpy.random" in sys.modules:  # or a plugin that draws unseeded would draw the same in every job
        sys.modules["numpy.random"].seed()

    connection.sendall(STARTED)
    status = import_module("domainsim.replication.engine.jobs").run_job(request.snakemake)
    sys.stdout.flush()
    sys.stderr.flush()
    connection.sendall(bytes([status]))
    connection.detach()  # it stays open, and the script waits, until this process has cleaned up and ended


def _main() -> None:
    atexit.register(os._exit, 0)  # the last to be called; taking the libraries apart would only cost time
    listener = socket.socket(fileno=int(sys.argv[1]))
    folder, server = Path(listener.getsockname()).parent, os.getpid()
    try:
        with suppress(KeyboardInterrupt):
            _serve(listener)
    finally:
        if os.getpid() == server:  # and no copy that has run a job
            shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _main()
