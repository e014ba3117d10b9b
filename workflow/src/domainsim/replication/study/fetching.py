"""The jobs that get the public corpora, and the BNC."""

import logging
from pathlib import Path

from domainsim.errors import DomainsimError
from domainsim.files import write_json
from domainsim.replication.datasets.bnc_download import ADDRESSES, download_bnc
from domainsim.replication.datasets.fetching import fetch, is_intact, pack
from domainsim.replication.datasets.manifest import manifest

logger = logging.getLogger(__name__)


def fetch_required(archives: list[Path], digests: dict[str, str]) -> None:
    """Get the corpora that are not here yet. One job gets all, because one download may hold several."""
    lacking = {path.stem: path for path in archives if not is_intact(path, manifest()[path.stem])}
    for name, files in fetch({name: manifest()[name] for name in digests if name in lacking}).items():
        pack(files, lacking[name])


def fetch_optional(corpus: str, archive: Path, receipt: Path, attempt: dict[str, str | None]) -> None:
    """Get a corpus that the study can do without. If that fails, the receipt says why."""
    problem = None
    try:
        fetch_required([archive], {corpus: manifest()[corpus].digest})
    except DomainsimError as error:
        problem = str(error)
        logger.warning("%s The study goes on without it, and the next run tries again.", problem)
        if not archive.exists():  # the rule must have its output
            pack({}, archive)
    write_json(receipt, {"version": 1, **attempt, "problem": problem})


def fetch_bnc(archive: Path, url: str | None) -> None:
    download_bnc(archive, [url] if url else ADDRESSES)
