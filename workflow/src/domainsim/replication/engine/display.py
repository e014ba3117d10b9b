"""The logger plugin that keeps a run quiet: the terminal gets progress, warnings and failures.

Everything else is in Snakemake's own log. A dry run, and any flag that asks for more or for less, get
Snakemake's usual messages instead.
"""

import logging
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from domainsim.printable import printable
from domainsim.progress import SWITCH, Display, Task, clock, is_watched
from domainsim.replication.engine.terminal import DISPLAY_VARIABLE, FAILURE_MARKS

_NO_CAUSE = "It left no message, so it may have been killed, as for lack of memory or time."
_MAX_CAUSE_LINES = 20
#: The time left is shown once this share of the jobs is done.
_SHARE_TO_TELL = 0.2


class RunProgress(Task):
    #: Most jobs are not known until every plan has been made, nor counted until a later job has ended.
    plans_left = 0
    knows_total = False

    def meter(self, as_bar: bool) -> str:
        elapsed = time.monotonic() - self.start
        if not self.knows_total:
            return f"Reading the corpora: {self.done} jobs, {clock(elapsed)} so far"
        line = f"Running: {self.done} of {self.total} jobs, {clock(elapsed)} so far"
        if self.done < _SHARE_TO_TELL * self.total:
            return line
        minutes = round(elapsed * (self.total / self.done - 1) / 60)
        return f"{line}, {f'about {minutes} min' if minutes else 'under a minute'} to go"


class QuietLog(LogHandlerBase):  # type: ignore[misc]
    # Snakemake supplies its usual filter and formatter.
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        self._progress = RunProgress("Running")
        self._display: Display | None = None
        self._is_a_run = self._has_jobs = self._has_errors = self._is_interrupted = False
        self._running: dict[int, dict[str, Any]] = {}
        self._failed: dict[int, str] = {}
        self._closing: list[str] = []
        if self.writes_to_stream:
            os.environ[DISPLAY_VARIABLE] = "bar" if is_watched(sys.stderr) else "lines"
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                with suppress(ValueError):  # only the main thread may do this
                    signal.signal(signal.SIGINT, self._note_interrupt)

    @property
    def writes_to_stream(self) -> bool:
        """If this is false, Snakemake adds its own handler for the terminal."""
        flags = ("dryrun", "verbose", "printshellcmds", "debug_dag", "show_failed_logs", "quiet")
        return not any(getattr(self.common_settings, flag) for flag in flags)

    def emit(self, record: logging.LogRecord) -> None:
        if not self.writes_to_stream:
            return
        details = vars(record)
        event = details.get("event")
        self._is_a_run |= event == LogEvent.WORKFLOW_STARTED  # which --unlock, --lint and the like are not
        self._has_errors |= record.levelno >= logging.ERROR
        if event == LogEvent.RUN_INFO:
            self._start(details["stats"])
        elif event == LogEvent.JOB_INFO:
            self._running[details["jobid"]] = details
        elif event == LogEvent.JOB_FINISHED:
            self._failed.pop(details["job_id"], None)  # a retry has worked
            self._progress.knows_total = self._progress.plans_left <= 0
            self._progress.plans_left -= _is_plan(self._running.pop(details["job_id"])["rule_name"])
        elif event == LogEvent.PROGRESS:
            self._progress.done, self._progress.total = details["done"], details["total"]
        elif event == LogEvent.JOB_ERROR:
            self._report_failure(details)
        elif "is_closing" in details:
            self._closing.append(record.getMessage())
        elif not self._is_a_run or self._is_news(record):
            self._say(self.format(record))

    def close(self) -> None:
        if self._display:
            self._display.stop()
        if not self._is_a_run:
            return
        self._is_a_run = False  # logging closes its handlers again as Python ends
        if self._is_interrupted:
            self._say("Stopped. Run again to resume.")
        elif self._failed:
            self._say(f"Failed: {'; '.join(self._failed.values())}. After mending that, run again to resume.")
        elif self._progress.done:
            self._say(f"Ran {self._progress.done} jobs in {clock(time.monotonic() - self._progress.start)}.")
        elif not self._has_errors:
            self._say("Nothing to be done.")
        for message in self._closing:
            self._say(message)

    def _note_interrupt(self, *_: object) -> None:
        """Snakemake has no event for Ctrl-C, and reports the jobs that it ends as failures."""
        self._is_interrupted = True
        raise KeyboardInterrupt

    def _start(self, jobs_by_rule: dict[str, int]) -> None:
        if self._has_jobs:
            return
        self._has_jobs = True
        self._progress.plans_left = sum(count for rule, count in jobs_by_rule.items() if _is_plan(rule))
        self._progress.total, self._progress.knows_total = (
            jobs_by_rule["total"],
            not self._progress.plans_left,
        )
        self._say("Snakemake's full log is in .snakemake/log/.")
        if os.environ.get(SWITCH) != "0":
            self._display = Display(self._progress, sys.stderr, is_watched(sys.stderr))
            self._display.start()

    def _is_news(self, record: logging.LogRecord) -> bool:
        """Of a failed job, Snakemake goes on to say only that its script failed and that the run ends."""
        if record.levelno < logging.ERROR:
            return record.levelno >= logging.WARNING
        exception = getattr(record, "exception", None)
        if exception == "RuleException" and self._running:
            return "CalledProcessError" not in record.getMessage()
        return not (self._is_interrupted or (self._failed and exception in (None, "WorkflowError")))

    def _report_failure(self, error: dict[str, Any]) -> None:
        """A job on this machine has printed its cause itself. That of a cluster's job is in its log."""
        started = self._running.pop(error["jobid"], None)
        if not started or self._is_interrupted:  # Snakemake lists the failures again at the end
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

    def _say(self, message: str) -> None:
        if self._display:
            self._display.erase()
        sys.stderr.write(f"{printable(message)}\n")  # in one piece, as threads share the stream
        sys.stderr.flush()


def _is_plan(rule: str) -> bool:
    """Another workflow may have put a prefix before the names of our checkpoints."""
    return rule.endswith(("plan", "plan_in_panel"))


def _cause_in(log: Path) -> list[str]:
    """Return the lines of a job's log from where it says that it has failed."""
    with suppress(OSError):
        lines = log.read_text("utf-8", "replace").splitlines()
        for number, line in enumerate(lines):
            if line.startswith(FAILURE_MARKS):
                return lines[number:][-_MAX_CAUSE_LINES:]
    return []
