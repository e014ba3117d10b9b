"""Tell the user what a read understood, in one line, and what about it is doubtful."""

import logging
from collections.abc import Iterable

from domainsim.corpus.corpus import Corpus
from domainsim.errors import counted
from domainsim.files import StrPath
from domainsim.io.builder import Builder
from domainsim.io.doubts import doubts_about

logger = logging.getLogger(__name__)
_MAX_LISTED = 3


def summarise(corpus: Corpus, place: StrPath, how: str, out: Builder | None = None) -> None:
    """Log the summary at INFO, which the command and the workflow show, and each doubt as a warning."""
    parts = [
        counted(corpus.n_tokens, "token"),
        counted(corpus.n_sentences, "sentence") if corpus.has_order else "no sentences",
        "no tags" if corpus.tags is None else counted(len(corpus.tagset), "tag"),
    ]
    left_out = f"; left out {out.left_out}" if out and out.left_out else ""
    logger.info("%s: %s: %s%s.", place, how, ", ".join(parts), left_out)
    for doubt in [*doubts_about(corpus), *(corpus.notes if out else ())]:
        logger.warning("%s: %s", place, doubt)
    for warning in out.warnings if out else ():
        logger.warning("%s", warning)


def listed(items: Iterable[str]) -> str:
    """Join the first few different items with 'and'."""
    names = list(dict.fromkeys(filter(None, items)))
    if len(names) > _MAX_LISTED:
        names[_MAX_LISTED:] = [f"{len(names) - _MAX_LISTED} more"]
    return " and ".join(names)
