"""What a run's display (`display.py`) and its jobs, which write to the same terminal, agree on."""

import logging
import os
import sys

from domainsim.printable import PrintableFormatter

#: Tells the jobs that the run shows its progress, as a "bar" or as "lines".
DISPLAY_VARIABLE = "DOMAINSIM_RUN_DISPLAY"
#: How a job's message starts if its input was bad, and if it crashed.
FAILURE_MARKS = BAD_INPUT, CRASH = "Error: ", "The job failed."
_ERASE_LINE = "\r\x1b[K"


class JobTerminal(logging.StreamHandler):  # type: ignore[type-arg]
    """Writes a job's messages over the run's progress bar, which is then drawn again below them."""

    def __init__(self) -> None:
        super().__init__()
        self.setLevel(logging.INFO)
        self.setFormatter(PrintableFormatter())
        display = os.environ.get(DISPLAY_VARIABLE)
        self._prefix = _ERASE_LINE if display == "bar" and sys.stderr.isatty() else ""
        if display:  # which shows that something is going on, so a job need not say that it compiles
            self.addFilter(
                lambda record: record.name != "domainsim.kernels.compiled" or record.levelno > logging.INFO
            )

    def format(self, record: logging.LogRecord) -> str:
        return self._prefix + super().format(record)
