"""What every workflow script does around its work."""

import errno
import logging
import resource
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from domainsim.errors import DomainsimError

logger = logging.getLogger("domainsim")


@contextmanager
def logged(log: Sequence[str]) -> Iterator[None]:
    """Send messages to the terminal and to the job's log. Bad input ends the job with one message."""
    logging.raiseExceptions = False  # on a full disk, the terminal still gets the message
    logger.setLevel(logging.DEBUG)
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.INFO)
    logger.addHandler(terminal)
    with suppress(OSError):
        logger.addHandler(logging.FileHandler(log[0], "w", encoding="utf-8"))
    try:
        yield
    except (DomainsimError, OSError) as error:
        is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
        logger.error("Error: %s%s", error, ". Free some space, and run the same command again." * is_full)
        sys.exit(2)
    except Exception:
        logger.exception("The job failed.")
        sys.exit(1)
    logger.debug(_usage())


def _usage() -> str:
    """Snakemake's benchmark files sample a job every 30 seconds, and so miss its peak and its end."""
    own, workers = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    seconds = own.ru_utime + own.ru_stime + workers.ru_utime + workers.ru_stime
    megabytes = max(own.ru_maxrss, workers.ru_maxrss) * (1 if sys.platform == "darwin" else 1024) / 1e6
    return f"Used {seconds:.1f} s of processor time and at most {megabytes:.0f} MB."
