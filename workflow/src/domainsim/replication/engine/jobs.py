"""The one entry point of every workflow job: call the rule's function, and log what happens."""

import gc
import inspect
import logging
import os
import sys
import time
from contextlib import suppress
from typing import Any

from pydantic import validate_call

from domainsim.errors import DomainsimError, explain_os_error
from domainsim.printable import PrintableFormatter
from domainsim.references import load
from domainsim.replication.engine.sizes import check_sizes, record_sizes
from domainsim.replication.engine.terminal import BAD_INPUT, CRASH, JobTerminal

logger = logging.getLogger("domainsim")

# pandas imports Arrow, whose allocator would start a thread that the rule has not asked for.
os.environ.setdefault("JE_ARROW_MALLOC_CONF", "background_thread:false")


def run_job(snakemake: Any) -> int:
    """Run a job, and give its exit status. Bad input ends it with one message."""
    _start_logging(snakemake.log[0])
    gc.set_threshold(100_000)  # compiling and drawing make many small objects, and few are garbage
    try:
        _call_function(snakemake)
    except (DomainsimError, OSError) as error:
        logger.error("%s%s", BAD_INPUT, explain_os_error(error) if isinstance(error, OSError) else error)
        return 2
    except (Exception, SystemExit):
        logger.exception(CRASH)
        return 1
    logger.debug(_usage())
    return 0


def _call_function(snakemake: Any) -> None:
    """Call the function that the rule's param `job` names.

    It gets the rule's named inputs and outputs and the job's arguments by keyword, and any wildcard or
    `threads` that it has a parameter for. Each value is converted to the type of its parameter.
    """
    job = snakemake.params.job
    function = load(job["function"])
    parameters = inspect.signature(function).parameters
    check_sizes(snakemake.input)
    for call in job.get("calls") or [_only_call(snakemake)]:
        on_offer = {**call["wildcards"], "threads": snakemake.threads}
        wanted = {name: value for name, value in on_offer.items() if name in parameters}
        # Python refuses a keyword that is given twice, so no value can take another's place.
        validate_call(function)(**call["files"], **call["arguments"], **wanted)
    record_sizes(snakemake.output)


def _only_call(snakemake: Any) -> dict[str, Any]:
    """Describe an ordinary job as `twins.Twin` describes each of its calls."""
    return {
        "files": dict(**dict(snakemake.input.items()), **dict(snakemake.output.items())),
        "arguments": snakemake.params.job["arguments"],
        "wildcards": dict(snakemake.wildcards.items()),
    }


def _start_logging(log_file: str) -> None:
    """Send messages to the terminal and to the job's log."""
    logging.raiseExceptions = False  # on a full disk, the terminal still gets the message
    logger.setLevel(logging.DEBUG)
    logger.addHandler(JobTerminal())
    with suppress(OSError):
        file = logging.FileHandler(log_file, "w", encoding="utf-8")
        file.setFormatter(PrintableFormatter())
        logger.addHandler(file)


def _usage() -> str:
    """Snakemake's benchmark files sample a job every 30 seconds, and so miss its peak and its end."""
    if sys.platform == "win32":
        return f"Used {time.process_time():.1f} s of processor time."
    import resource

    own = resource.getrusage(resource.RUSAGE_SELF)
    workers = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = own.ru_utime + own.ru_stime + workers.ru_utime + workers.ru_stime
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    megabytes = max(own.ru_maxrss, workers.ru_maxrss) * bytes_per_unit / 1e6
    return f"Used {seconds:.1f} s of processor time and at most {megabytes:.0f} MB."
