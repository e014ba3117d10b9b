"""The jobs that get the public corpora, and the BNC."""

import logging
from pathlib import Path

from domainsim.errors import DomainsimError
from domainsim.files import write_json
from domainsim.replication.datasets.bnc_download import ADDRESSES, download_bnc
from domainsim.replication.datasets.fetching import fetch, pack
from domainsim.replication.datasets.manifest import manifest

logger = logging.getLogger(__name__)


def fetch_required(archives: list[Path], digests: dict[str, str]) -> None:
    """All in one job, because one download may hold several of them."""
    fetched = fetch({name: manifest()[name] for name in digests})
    for archive in archives:
        pack(fetched[archive.stem], archive)


def fetch_optional(corpus: str, archive: Path, receipt: Path, attempt: dict[str, str]) -> None:
    """A corpus that cannot be had gives an empty archive, and a receipt that says why."""
    files = {}
    problem = None
    try:
        files = fetch({corpus: manifest()[corpus]})[corpus]
    except DomainsimError as error:
        problem = str(error)
        logger.warning("%s The study goes on without it.", problem)
    pack(files, archive)
    write_json(receipt, {"version": 1, **attempt, "problem": problem})


def fetch_bnc(archive: Path, url: str | None) -> None:
    download_bnc(archive, [url] if url else ADDRESSES)
