"""Stream files from the network, failing fast. Nothing is written to disk."""

import asyncio
import re
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, cast

import requests
import urllib3

#: Seconds to connect, and to wait for the next bytes.
TIMEOUT = (5, 30)


class UnavailableError(Exception):
    """A source did not give what was asked, so the next one should be tried."""


@contextmanager
def _stream(url: str) -> Iterator[IO[bytes]]:
    try:
        with requests.get(url, stream=True, timeout=TIMEOUT) as response:
            response.raise_for_status()
            response.raw.decode_content = True
            yield cast(IO[bytes], response.raw)
    except requests.HTTPError as error:
        raise UnavailableError(f"the server answered {response.status_code}") from error
    except requests.RequestException as error:
        raise UnavailableError("the server cannot be reached") from error
    except (urllib3.exceptions.HTTPError, tarfile.TarError, EOFError, OSError) as error:
        raise UnavailableError("the download is broken") from error


def download(url: str) -> BytesIO:
    with _stream(url) as body:
        return BytesIO(body.read())


def tar_members(url: str, pattern: str) -> Iterator[tuple[re.Match[str], bytes]]:
    """The files of a remote tar archive whose names match, as they arrive. Stop early to save the rest."""
    with _stream(url) as body, tarfile.open(fileobj=body, mode="r|*") as archive:
        for member in archive:
            if (match := re.search(pattern, member.name)) and member.isfile():
                yield match, cast(IO[bytes], archive.extractfile(member)).read()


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
        raise UnavailableError("the channel cannot be reached") from error
    if not urls:
        raise UnavailableError(f"the channel has no {spec}")
    return min(urls)
