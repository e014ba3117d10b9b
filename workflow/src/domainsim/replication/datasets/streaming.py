"""A remote file as a stream that outlasts a busy server and a broken connection."""

import io
import logging
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import HTTPError, MaxRetryError

logger = logging.getLogger(__name__)

#: Seconds to connect, and to wait for the next bytes.
TIMEOUT = (5, 30)
#: A server that asks us to wait for more seconds than this is passed over.
_LONGEST_WAIT = 300
_CHUNK = 2**20


class UnavailableError(Exception):
    """A source did not give what was asked, so the next one should be tried."""


class BrokenError(UnavailableError):
    def __init__(self) -> None:
        super().__init__("the download is broken")


class _AnnouncedRetry(Retry):
    """Says why nothing happens while a server keeps us waiting."""

    def sleep(self, response: BaseHTTPResponse | None = None) -> None:
        if response:
            seconds = self.get_retry_after(response) or self.get_backoff_time()
            if seconds > _LONGEST_WAIT:
                raise UnavailableError(f"the server asks to try again in {seconds / 60:.0f} minutes")
            logger.info("The server answered %d. Trying again in %.0f s.", response.status, seconds)
        super().sleep(response)


#: The waits are 0, 2, 4, 8 and 16 seconds, or what `Retry-After` says. A machine that is offline gives up at
#: its second attempt to connect.
RETRY = _AnnouncedRetry(
    total=5,
    connect=1,
    backoff_factor=1,
    status_forcelist=(408, 429, 500, 502, 503, 504),
    raise_on_status=False,
)


def new_session() -> requests.Session:
    session = requests.Session()
    # `other` covers a failed TLS check and a proxy's refusal, which waiting does not mend.
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=RETRY.new(other=0)))
    return session


def get(session: requests.Session, url: str, headers: dict[str, str] | None = None) -> requests.Response:
    """Return the response with its body unread. The only refusal that is returned is that of a range."""
    try:
        response = session.get(url, headers=headers, stream=True, timeout=TIMEOUT)
    except requests.exceptions.SSLError as error:
        cause = getattr(error.args[0], "reason", error)
        raise UnavailableError(
            f"the TLS connection failed: {cause}. If a proxy has its own certificate, "
            "name that file in REQUESTS_CA_BUNDLE"
        ) from error
    except requests.exceptions.ProxyError as error:
        raise UnavailableError("the proxy cannot be reached, or refuses this address") from error
    except requests.RequestException as error:
        raise UnavailableError("the server cannot be reached") from error
    refuses_range = (
        "Range" in (headers or {}) and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE
    )
    if not response.ok and not refuses_range:
        response.close()
        raise UnavailableError(f"the server answered {response.status_code}")
    return response


def open_url(url: str, usual_size: str | None = None, start: int = 0) -> io.BufferedReader:
    """Open the file at byte `start`, and log its size: the server's figure, or else `usual_size`."""
    stream = _Resuming(url, start)
    size = f"{stream.size / 1e6:,.1f} MB" if stream.size else usual_size or "size not known"
    rest = f", of which {start / 1e6:,.1f} MB are here already" if start else ""
    logger.info("Downloading from %s: %s%s.", urlsplit(url).hostname, size, rest)
    return io.BufferedReader(stream, _CHUNK)


class _Resuming(io.RawIOBase):
    """If the connection breaks, this asks for the rest of the file."""

    def __init__(self, url: str, start: int) -> None:
        self._url = url
        self._session = new_session()
        #: The number of the next byte to hand on, and of the next that the response will give.
        self._wanted = start
        self._arriving = 0
        self._accepts_ranges = True
        self._response = self._request()
        length = self._response.raw.length_remaining
        self.size = self._arriving + length if length else None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        retry: Retry = RETRY  # it counts the failures since the last new byte
        while True:
            try:
                data = self._read(len(buffer))
            except HTTPError as error:
                retry = self._resume(retry, error)
            else:
                buffer[: len(data)] = data
                self._wanted += len(data)
                return len(data)

    def close(self) -> None:
        if hasattr(self, "_response"):
            self._response.close()
        self._session.close()
        super().close()

    def _read(self, size: int) -> bytes:
        """A server may ignore the request for a range. What we have already is then read past."""
        while True:
            surplus = self._wanted - self._arriving
            data = self._response.raw.read1(min(surplus, _CHUNK) or size, decode_content=True)
            self._arriving += len(data)
            if not surplus or not data:
                return data

    def _resume(self, retry: Retry, error: HTTPError) -> Retry:
        self._response.close()
        try:
            retry = retry.increment("GET", self._url, error=error)
        except MaxRetryError:
            raise BrokenError from error
        logger.info("The connection broke after %.1f MB. Resuming.", self._wanted / 1e6)
        retry.sleep()
        self._response = self._request()
        return retry

    def _request(self) -> requests.Response:
        headers = {"Accept-Encoding": "identity"}
        if self._wanted and self._accepts_ranges:
            headers["Range"] = f"bytes={self._wanted}-"
        response = get(self._session, self._url, headers)
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            response.close()
            self._accepts_ranges = False
            return self._request()
        # A range counts the bytes as they are sent, which for compressed ones are not those that we count.
        self._accepts_ranges = "Content-Encoding" not in response.headers
        self._arriving = self._wanted if response.status_code == HTTPStatus.PARTIAL_CONTENT else 0
        return response
