"""Where the project's own files are, and how any file is written."""

import json
import os
import secrets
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


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Give a scratch path that becomes `path` if the block succeeds, and vanishes if it fails."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        yield scratch
        scratch.replace(target)
    except OSError as error:
        # A failed write names no file, and a failed open names the scratch file.
        if error.errno and error.filename in (None, str(scratch)):
            raise OSError(error.errno, error.strerror, str(target)) from error
        raise
    finally:
        with suppress(OSError):  # it may never have been made
            scratch.unlink()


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
