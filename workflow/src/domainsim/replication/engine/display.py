"""Keep a run quiet: progress, warnings and failures go to the terminal, and the rest to Snakemake's log.

Snakemake's logger plugins would have to be installed and named on the command line, so this is a filter on
its own handler for the terminal. `tests/runtime/test_private_apis.py` fails if what it uses has moved.
"""

import atexit
import logging
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from snakemake.logging import logger
from snakemake_interface_executor_plugins.settings import ExecMode
from snakemake_interface_logger_plugins.common import LogEvent

from domainsim.printable import printable
from domainsim.progress import SWITCH, Display, is_watched
from domainsim.replication.engine.run_progress import RunProgress, clock, stage_of
from domainsim.replication.engine.terminal import DISPLAY_VARIABLE, FAILURE_MARKS, FULL_LOG_VARIABLE

#: How those of Snakemake's plain messages start that a user should still see.
_WORTH_SHOWING = (
    "Nothing to be done", "Trying to restart", "Will exit", "Terminating", "Waiting at most",
    "Creating conda environment",
)  # fmt: skip
#: What Snakemake says of a failed job besides, which is only that its script failed.
_NO_NEWS = ("CalledProcessError", "Exiting because a job execution failed")
_NO_CAUSE = "It left no message, so it may have been killed, as for lack of memory or time."
_MAX_CAUSE_LINES = 20


class RunDisplay(logging.Filter):
    """Has the terminal for as long as jobs are sought and run. Any flag for logging turns it off."""

    def __init__(self, workflow: Any) -> None:
        super().__init__()
        self._workflow = workflow
        self._progress = RunProgress("Reading the corpora")
        self._display: Display | None = None
        self._has_started = self._is_interrupted = False
        self._failed: dict[int, str] = {}
        self._jobs: dict[int, Any] = {}
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler" and workflow.modifier.is_main_snakefile():
                handler.addFilter(self)

    def start(self) -> None:
        """Call this when there are jobs to run."""
        if not self._is_active:
            return
        as_bar = is_watched(sys.stderr)
        os.environ[DISPLAY_VARIABLE] = "bar" if as_bar else "lines"
        self._progress.start = time.monotonic()
        self._recount(0)
        self._say(f"Snakemake's full log: {self._log_files()}")
        if os.environ.get(SWITCH) != "0":
            self._display = Display(self._progress, sys.stderr, as_bar)
            self._display.start()
            atexit.register(self._display.stop)

    def finish(self, closing_message: str = "") -> None:
        if self._display:
            self._display.stop()
        if self._is_interrupted:
            self._say("Stopped. Run again to resume.")
        elif self._is_active and self._failed:
            self._say(f"Failed: {'; '.join(self._failed.values())}. After mending that, run again to resume.")
        elif self._is_active:
            self._say(f"Ran {self._progress.done} jobs in {clock(time.monotonic() - self._progress.start)}.")
        if closing_message:
            logger.info(closing_message, extra={"is_closing": True})

    def filter(self, record: logging.LogRecord) -> bool:
        event = getattr(record, "event", None)
        self._has_started |= (
            event == LogEvent.WORKFLOW_STARTED
        )  # which --unlock, --lint and the like never do
        if not self._is_active or hasattr(record, "is_closing"):
            return True
        self._follow(event, vars(record))

        message = str(record.msg)
        self._is_interrupted |= message.startswith("Terminating")
        if record.levelno < logging.WARNING:
            is_shown = message.startswith(_WORTH_SHOWING)
        else:
            is_shown = event != LogEvent.JOB_ERROR and not any(text in message for text in _NO_NEWS)
        if is_shown and self._display:
            self._display.erase()
        return is_shown

    @property
    def _is_active(self) -> bool:
        if not self._has_started:
            return False
        workflow, output = self._workflow, self._workflow.output_settings
        asks_for_more = output.verbose or output.printshellcmds or output.debug_dag or output.show_failed_logs
        is_special = (
            output.dryrun or workflow.dryrun or workflow.touch or workflow.execution_settings.no_hooks
        )
        return workflow.exec_mode == ExecMode.DEFAULT and not (
            asks_for_more or output.quiet or is_special or os.environ.get(FULL_LOG_VARIABLE)
        )

    def _follow(self, event: LogEvent | None, details: dict[str, Any]) -> None:
        if event == LogEvent.JOB_INFO:
            self._jobs[details["jobid"]] = details
            self._progress.job_started(details["jobid"], details["rule_name"])
        elif event == LogEvent.JOB_FINISHED:
            self._failed.pop(details["job_id"], None)  # a retry has worked
            self._progress.job_ended(details["job_id"])
        elif event == LogEvent.PROGRESS:
            self._recount(details["done"])
        elif event == LogEvent.JOB_ERROR and not self._is_interrupted:
            self._report_failure(details)

    def _recount(self, done: int) -> None:
        jobs = self._workflow.dag.needrun_jobs()
        self._progress.recount(done, ((job.name, stage_of(" ".join(job.output))) for job in jobs))

    def _report_failure(self, error: dict[str, Any]) -> None:
        """A job on this machine has printed its cause itself. That of a cluster's job is in its log."""
        started = self._jobs.pop(error["jobid"], None)
        if not started:  # Snakemake lists the failures again at the end
            return
        wildcards = ", ".join(f"{name}={value}" for name, value in started["wildcards"].items())
        self._failed[error["jobid"]] = name = error["rule_name"] + (f" ({wildcards})" if wildcards else "")
        cause = [line for log in error["log"] for line in _cause_in(Path(log))]
        lines = [f"The job {name} failed."]
        if error["rule_msg"]:
            lines.append(str(error["rule_msg"]).strip())
        if not cause or not started["local"]:
            lines += cause or [_NO_CAUSE]
        self._say("\n  ".join([*lines, *(f"Its log: {log}" for log in error["log"])]))

    def _log_files(self) -> str:
        return ", ".join(map(os.path.relpath, self._workflow.logger_manager.get_logfile()))

    def _say(self, message: str) -> None:
        if self._display:
            self._display.erase()
        print(
            f"{printable(message)}\n", end="", file=sys.stderr, flush=True
        )  # in one piece, as threads share it


def _cause_in(log: Path) -> list[str]:
    """The lines from where a job says that it has failed."""
    with suppress(OSError):
        lines = log.read_text("utf-8", "replace").splitlines()
        for number, line in enumerate(lines):
            if line.startswith(FAILURE_MARKS):
                return lines[number:][-_MAX_CAUSE_LINES:]
    return []
