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
    "https://llds.phon.ox.ac.uk/llds/xmlui/bitstream/handle/20.500.14106/2554/2554.zip?sequence=4&isAllowed=y",
    "https://ota.bodleian.ox.ac.uk/repository/xmlui/bitstream/handle/20.500.12024/2554/2554.zip?sequence=3&isAllowed=y",
)
MD5 = "5fdea535beb437d232af2a0217e92bf1"
_N_TEXTS = 4049


def download_bnc(archive: Path, addresses: Sequence[str]) -> None:
    """Keep the archive as it is delivered. What has arrived of it stays, for the next run to go on from."""
    if archive.exists() and _md5(archive) == MD5:
        return
    logger.info("The British National Corpus, XML edition\n  Licence: %s", LICENCE)
    failures = []
    for address in addresses:
        key = hashlib.sha256(address.encode()).hexdigest()[:8]
        partial = archive.with_name(f".{archive.stem}.{key}.partial.zip")
        try:
            download_to(partial, address, "about 515 MB")
            _check(partial, is_official=address in ADDRESSES)
        except UnavailableError as error:
            failures.append(f"{address}: {error}")
            continue
        partial.replace(archive)
        return
    raise DomainsimError(
        f"the BNC could not be downloaded ({'; '.join(failures)}). Run again to resume, or get 2554.zip from "
        "the Oxford Text Archive yourself and give its path as bnc=PATH."
    )


def _check(download: Path, is_official: bool) -> None:
    """Delete and refuse what is not the BNC, such as a login page. A user's mirror may repack it."""
    if (md5 := _md5(download)) == MD5:
        return
    try:
        n_texts = len(bnc_files(list_sources(download)))
    except DomainsimError:
        n_texts = 0
    difference = f"has the MD5 {md5} and not {MD5}"
    if is_official or not n_texts:
        download.unlink()
        raise UnavailableError(f"what it sent {difference if n_texts else 'is no zip of BNC texts'}")
    texts = counted(n_texts, "text")
    logger.warning("The download %s. It has %s, and the whole BNC %d.", difference, texts, _N_TEXTS)


def _md5(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
