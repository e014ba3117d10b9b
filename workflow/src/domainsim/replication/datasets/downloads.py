"""Get what the corpora's servers offer: whole files, members of tar archives, and conda's packages."""

import asyncio
import logging
import re
import tarfile
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, cast
from urllib.parse import quote, urlsplit

import requests

from domainsim.replication.datasets.streaming import (
    TIMEOUT,
    BrokenError,
    UnavailableError,
    get,
    new_session,
    open_url,
)

logger = logging.getLogger(__name__)


def download(url: str) -> BytesIO:
    with open_url(url) as body:
        return BytesIO(body.read())


def download_each(folder_url: str, names: Sequence[str]) -> dict[str, bytes]:
    """Get many small files over one connection. They may travel compressed, as none needs resuming."""
    logger.info("Downloading %d files from %s.", len(names), urlsplit(folder_url).hostname)
    try:
        with new_session() as session:
            return {name: get(session, f"{folder_url}/{quote(name)}").content for name in names}
    except requests.RequestException as error:
        raise BrokenError from error


def download_to(path: Path, url: str, usual_size: str | None = None) -> None:
    """Add to the file what it still lacks, so that a download which was stopped goes on from there."""
    with path.open("ab") as file, open_url(url, usual_size, start=file.tell()) as body:
        file.writelines(iter(body.read1, b""))  # each piece as it comes, so that a failure loses none


def tar_members(
    url: str, pattern: str, usual_size: str | None = None
) -> Iterator[tuple[re.Match[str], bytes]]:
    """The files of a remote tar archive whose names match, as they arrive. Stop early to save the rest."""
    try:
        with open_url(url, usual_size) as body, tarfile.open(fileobj=body, mode="r|*") as archive:
            for member in archive:
                if (match := re.search(pattern, member.name)) and member.isfile():
                    yield match, cast(IO[bytes], archive.extractfile(member)).read()
    except (tarfile.TarError, EOFError, OSError) as error:
        raise BrokenError from error


def conda_package_url(channel: str, spec: str) -> str:
    """Where a conda channel keeps a data package. No conda is needed."""
    from rattler import Client, Gateway
    from rattler.exceptions import GatewayError

    async def find(cache: str) -> list[str]:
        gateway = Gateway(cache_dir=Path(cache), client=Client(timeout=TIMEOUT[1]))
        # The package holds no code, so the build for one platform serves all.
        found = await gateway.query([channel], ["linux-64"], [spec], recursive=False)
        return [record.url for records in found for record in records if record.url.endswith(".tar.bz2")]

    try:
        with TemporaryDirectory() as cache:
            urls = asyncio.run(find(cache))
    except GatewayError as error:
        raise UnavailableError(f"the channel cannot be read: {' '.join(str(error).split())}") from error
    if not urls:
        raise UnavailableError(f"the channel has no {spec}")
    return min(urls)
