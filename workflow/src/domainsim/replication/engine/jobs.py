"""The one entry point of every workflow job: call the rule's function, and log what happens."""

import gc
import inspect
import logging
import os
import sys
import time
from contextlib import suppress
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from pydantic import validate_call

from domainsim.digests import hash_of_file, installed_version
from domainsim.errors import DomainsimError, explain_os_error
from domainsim.printable import PrintableFormatter
from domainsim.references import load
from domainsim.replication.engine.records import (
    FORCED_VARIABLE,
    RECORDS,
    Record,
    copy_equal_job,
    digest,
    digest_without_tags,
)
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
        _run_or_copy(snakemake)
    except (DomainsimError, OSError) as error:
        logger.error("%s%s", BAD_INPUT, explain_os_error(error) if isinstance(error, OSError) else error)
        return 2
    except (Exception, SystemExit):
        logger.exception(CRASH)
        return 1
    logger.debug(_usage())
    return 0


def _run_or_copy(snakemake: Any) -> None:
    """Do the job's work, unless an equal job of another run has done it, and leave a record of it."""
    check_sizes(snakemake.input)
    if "code" not in snakemake.params.job or not snakemake.output[0].startswith("results/"):  # as a download
        return _call_function(snakemake)
    job, run = snakemake.params.job, Path(*Path(snakemake.output[0]).parts[:2])
    inputs = {
        path: hash_of_file(Path(path)) if path.startswith(f"{run}/") else "" for path in snakemake.input
    }
    versions = {package: installed_version(package) for package in job["versions"]}
    key = _key(snakemake, run, inputs, versions)
    place = run / RECORDS / f"{key}.json"

    warnings = BufferingHandler(sys.maxsize)
    warnings.setLevel(logging.WARNING)
    logger.addHandler(warnings)
    # A job that has run here before was forced, or its output was deleted: either asks for fresh work.
    if not (place.exists() or os.environ.get(FORCED_VARIABLE)) and (found := copy_equal_job(run, key)):
        logger.debug("Copied from the equal job of %s.", found[0])
        for warning in found[1].warnings:
            logger.warning("%s", warning)
    else:
        _call_function(snakemake)
    outputs = {path: hash_of_file(Path(path)) for path in snakemake.output}
    files = [{path.removeprefix(f"{run}/"): sha for path, sha in each.items()} for each in (inputs, outputs)]
    said = [warning.getMessage() for warning in warnings.buffer]
    Record(job["function"], digest(dict(snakemake.params.items())), versions, files[0], files[1], said).save(
        place
    )
    return record_sizes(snakemake.output)


def _key(snakemake: Any, run: Path, checksums: dict[str, str], versions: dict[str, str | None]) -> str:
    """Digest all that decides the job's outputs, and nothing that depends on the name of its run."""
    job, content = snakemake.params.job, snakemake.params.get("content")

    def identity(files: Any) -> Any:
        if not isinstance(files, str):
            return list(map(identity, files))
        if files in checksums and not checksums[files]:  # a user's corpus, or else a download
            return files, content or Path(files).stat().st_mtime_ns
        is_untagged = job.get("ignores_tags") and files in checksums
        return files.removeprefix(f"{run}/"), digest_without_tags(
            Path(files)
        ) if is_untagged else checksums.get(files)

    calls = [
        [
            {name: identity(files) for name, files in call["files"].items()},
            call["arguments"],
            _wanted(job, call["wildcards"]),
        ]
        for call in _calls(snakemake)
    ]
    return digest([job["function"], job["code"], versions, content, calls])


def _call_function(snakemake: Any) -> None:
    """Call the function that the rule's param `job` names.

    It gets the rule's named inputs and outputs and the job's arguments by keyword, and any wildcard or
    `threads` that it has a parameter for. Each value is converted to the type of its parameter.
    """
    job = snakemake.params.job
    for call in _calls(snakemake):
        wanted = _wanted(job, {**call["wildcards"], "threads": snakemake.threads})
        # Python refuses a keyword that is given twice, so no value can take another's place.
        validate_call(load(job["function"]))(**call["files"], **call["arguments"], **wanted)


def _wanted(job: dict[str, Any], on_offer: dict[str, Any]) -> dict[str, Any]:
    parameters = inspect.signature(load(job["function"])).parameters
    return {name: value for name, value in on_offer.items() if name in parameters}


def _calls(snakemake: Any) -> list[dict[str, Any]]:
    return snakemake.params.job.get("calls") or [_only_call(snakemake)]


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
