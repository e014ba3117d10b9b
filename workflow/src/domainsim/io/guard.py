"""The guard in front of every output: no call may change what it reads, or a file that may be someone's work.

A command or public function runs inside `guarded`. The readers report each path that they open, and the
writer reports each path that it is to write, so no command has to list its own inputs. Whichever of two
clashing reports comes second is refused.
"""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from hashlib import file_digest
from pathlib import Path

from platformdirs import user_state_path

from domainsim.errors import input_error
from domainsim.files import StrPath


@dataclass
class _Call:
    #: Each path that was read, with the files that were found below it.
    inputs: dict[Path, list[Path]] = field(default_factory=dict)
    outputs: list[Path] = field(default_factory=list)


_call: ContextVar[_Call | None] = ContextVar("call", default=None)


@contextmanager
def guarded() -> Iterator[None]:
    """Keep track of what a block or a decorated function reads and writes. Nested uses share one record."""
    token = _call.set(_call.get() or _Call())
    try:
        yield
    finally:
        _call.reset(token)


def note_input(path: StrPath, files: Iterable[Path] = ()) -> None:
    """Protect a file or folder that is being read. `files` are those below it, which may be links."""
    if call := _call.get():
        root, files = Path(path).expanduser(), list(files)
        call.inputs.setdefault(root, []).extend(files)
        for output in call.outputs:
            _check_apart(output, root, files)


def claim(path: Path | None, *, careful: bool = False) -> None:
    """Refuse a path that may not be written. The writer does so itself; call this to fail before long work.

    With `careful`, a file that is already there must be one that domainsim wrote, unchanged. That is for
    names that the user did not choose, and for files that people fill in.
    """
    if (call := _call.get()) is None:
        raise RuntimeError("A function that writes a user's file must run inside `guarded`.")
    if path is None or is_stream(path):
        return
    if path.is_dir():
        raise input_error(path, "is a folder. Name a file to write.")
    claim_folder(path.parent)
    for root, files in call.inputs.items():
        _check_apart(path, root, files)
    call.outputs.append(path)
    if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
        raise input_error(path, "is read-only. Write to another file.")
    if careful:
        check_is_ours(path)


def claim_folder(folder: Path | None) -> None:
    """Refuse a folder that cannot be made, because a file is in its place or in that of a folder above it."""
    for place in (folder, *folder.parents) if folder else ():
        if place.exists() and not place.is_dir():
            raise input_error(place, "is a file. Name a folder to write in.")


def is_stream(path: Path) -> bool:
    """Whether the path is a device or a pipe, which is written to and never replaced."""
    return path.is_char_device() or path.is_fifo()


def real_path(path: Path) -> Path:
    """Return where any links in the path lead."""
    return Path(os.path.realpath(path))


def _check_apart(output: Path, root: Path, files: list[Path]) -> None:
    # A link lies in a folder if either the link itself or the file that it leads to does.
    places = [real_path(output), real_path(output.parent) / output.name]
    folder = real_path(root)
    below = [place.relative_to(folder) for place in places if place.is_relative_to(folder)]
    if output.exists():
        if below or any(file.exists() and output.samefile(file) for file in {root, *files}):
            raise input_error(output, "is part of the input, and would be overwritten. Write elsewhere.")
    elif root.is_dir() and any(not any(part.startswith(".") for part in place.parts) for place in below):
        raise input_error(
            output, f"lies inside the input {root}, and would be read with it next time. Write elsewhere."
        )


def check_is_ours(path: Path, replacement: Path | None = None) -> None:
    """Refuse to lose a file's content, unless domainsim wrote it or the `replacement` holds the same."""
    if path.is_file() and path.stat().st_size:
        receipt = _receipt(path)
        if not os.path.exists(receipt) and not (replacement and receipt == _receipt(replacement)):  # noqa: PTH110
            raise input_error(
                path,
                "would be overwritten, but has been edited or was not written by domainsim. "
                "Move it away, or write elsewhere.",
            )


def note_as_ours(path: Path) -> None:
    """Remember the file's content. Where that fails, a later call merely refuses to replace the file."""
    with suppress(OSError):
        receipt = _receipt(path)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def _receipt(path: Path) -> Path:
    """An empty file named by the content's digest. It is kept apart, so that outputs get no company."""
    with path.open("rb") as file:
        return user_state_path("domainsim") / "written" / file_digest(file, "sha256").hexdigest()
