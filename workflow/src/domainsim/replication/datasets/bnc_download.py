"""Download the BNC's XML edition, for a user who has accepted its licence."""

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path

from domainsim.errors import DomainsimError, counted
from domainsim.io.layouts.bnc import LICENCE, bnc_files
from domainsim.io.sources import list_sources
from domainsim.replication.datasets.downloads import download_to
from domainsim.replication.datasets.streaming import UnavailableError

logger = logging.getLogger(__name__)

#: The Oxford Text Archive's addresses for it, in order of trial.
ADDRESSES = (
    "https://llds.ling-phil.ox.ac.uk/llds/xmlui/bitstream/handle/20.500.14106/2554/2554.zip?sequence=4&isAllowed=y",
    "https://ota.bodleian.ox.ac.uk/repository/xmlui/bitstream/handle/20.500.12024/2554/2554.zip?sequence=3&isAllowed=y",
)
_N_TEXTS = 4049


def download_bnc(archive: Path, addresses: Sequence[str]) -> None:
    """Keep the archive as it is delivered. What has arrived of it stays, for the next run to go on from."""
    logger.info("The British National Corpus, XML edition\n  Licence: %s", LICENCE)
    failures = []
    for address in addresses:
        key = hashlib.sha256(address.encode()).hexdigest()[:8]
        partial = archive.with_name(f".{archive.stem}.{key}.partial.zip")
        try:
            download_to(partial, address, "about 515 MB")
            n_texts = _count_texts(partial)
        except UnavailableError as error:
            failures.append(f"{address}: {error}")
            continue
        if n_texts != _N_TEXTS:
            logger.warning("The download has %s, and the whole BNC %d.", counted(n_texts, "text"), _N_TEXTS)
        partial.replace(archive)
        return
    raise DomainsimError(
        f"the BNC could not be downloaded ({'; '.join(failures)}). Run again to resume, or get 2554.zip from "
        "the Oxford Text Archive yourself and give its path as bnc=PATH."
    )


def _count_texts(download: Path) -> int:
    """Anything else, such as a page that asks to log in, is deleted."""
    try:
        n_texts = len(bnc_files(list_sources(download)))
    except DomainsimError:
        n_texts = 0
    if not n_texts:
        download.unlink()
        raise UnavailableError("what it sent is no zip of BNC texts")
    return n_texts
