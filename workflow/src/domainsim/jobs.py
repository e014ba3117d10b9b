"""What every workflow script does around its work."""

import logging
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from domainsim.errors import DomainsimError

logger = logging.getLogger("domainsim")


@contextmanager
def logged(log: Sequence[str]) -> Iterator[None]:
    """Send messages to the terminal and to the job's log. Bad input ends the job with one message."""
    logger.setLevel(logging.INFO)
    logger.addHandler(logging.StreamHandler())
    logger.addHandler(logging.FileHandler(log[0], "w", encoding="utf-8"))
    try:
        yield
    except (DomainsimError, OSError) as error:
        logger.error("Error: %s", error)
        sys.exit(2)
    except Exception:
        logger.exception("The job failed.")
        sys.exit(1)
