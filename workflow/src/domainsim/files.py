"""Where the project's own files are, and how the workflow writes a file whole."""

import json
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from domainsim.errors import damaged

StrPath = str | os.PathLike[str]

PACKAGE = Path(__file__).parent
#: The folder that holds `workflow/`, `config/` and `resources/`: inside a wheel, or the top of a clone.
PROJECT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[2]

#: What the workflow remembers between runs, beside Snakemake's own records. It is safe to delete.
WORKFLOW_STATE = Path(".snakemake", "domainsim")


def scratch_for(target: Path) -> Path:
    """Make an empty hidden file beside `target`, with the mode and the group of any file that is there."""
    target.parent.mkdir(parents=True, exist_ok=True)
    # The name is cut so that it stays within the 255 bytes that a file system allows.
    scratch = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.partial")
    old = target.stat() if target.exists() else None
    scratch.touch(0o600 if old else 0o666, exist_ok=False)
    if old:
        with suppress(OSError):  # only a member may give a file to a group
            os.chown(scratch, -1, old.st_gid)
        with suppress(OSError):  # some file systems have no modes
            scratch.chmod(stat.S_IMODE(old.st_mode) | stat.S_IWUSR)
    return scratch


@contextmanager
def naming_failures(name: StrPath) -> Iterator[None]:
    """Put `name` in the error of a failed write, which names no file or only a scratch file."""
    try:
        yield
    except OSError as error:
        if error.errno and (not error.filename or str(error.filename).endswith(".partial")):
            error.filename = str(name)
        raise


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Give a scratch path that becomes `path` if the block succeeds, and vanishes if it fails.

    This is for the workflow's own files. A file that a user names goes through `io.output`, which guards it.
    """
    with naming_failures(path):
        scratch = scratch_for(Path(path))
        try:
            yield scratch
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)


def write_text(path: StrPath, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: StrPath, value: Any) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def read_json(path: StrPath) -> Any:
    try:
        return json.loads(Path(path).read_bytes())
    except ValueError:
        raise damaged(path) from None
