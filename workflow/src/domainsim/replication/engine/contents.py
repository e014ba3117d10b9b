"""A digest of what the user's corpus files hold, which is quick to take again while they stay untouched."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from domainsim.files import WORKFLOW_STATE, write_text


def content_digest(name: str, paths: Iterable[str]) -> str:
    """Changes if any of a corpus's files is renamed or gets other content, whatever its date.

    Snakemake looks only at inputs that are newer than the output, but `cp -p`, `rsync` and unzipping give
    files their old dates. Reading gigabytes at each start would be slow, so a file's digest is remembered
    with its status, which includes the time of its last change of any kind. A copy cannot
    keep that time.
    """
    memo = WORKFLOW_STATE / "contents" / f"{name}.json"
    try:
        remembered = json.loads(memo.read_bytes())
    except (OSError, ValueError):
        remembered = {}

    current = {}
    for path in sorted(paths):
        status = _status(Path(path))
        is_untouched = path in remembered and remembered[path]["status"] == status
        current[path] = (
            remembered[path] if is_untouched else {"status": status, "sha256": _digest(Path(path))}
        )
    if current != remembered:
        with suppress(OSError):  # this only costs time at the next start
            write_text(memo, json.dumps(current))

    listing = [(path, entry["sha256"]) for path, entry in current.items()]
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()[:16]


def _status(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except PermissionError:  # the job that reads it will say so
        return ""
