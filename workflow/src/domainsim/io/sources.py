"""The files behind a path: itself, or those in a folder or an archive. No archive is unpacked to disk."""

import bz2
import gzip
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from io import BytesIO
from itertools import accumulate
from pathlib import Path, PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from unicodedata import normalize

from domainsim.errors import DomainsimError, input_error
from domainsim.files import StrPath
from domainsim.io.guard import note_input

#: The most that one file, or one whole tar archive, may hold once decompressed.
MAX_BYTES = 2 * 1024**3
#: No more than this is held in memory before the whole is known to be within the limit.
_UNCHECKED_BYTES = 64 * 1024**2
_CHUNK = 4 * 1024**2
_SMALL_FILE = 64 * 1024


def _open_zstd(file: IO[bytes]) -> Any:
    import pyarrow

    return pyarrow.CompressedInputStream(file, "zstd")


#: How to open a compressed file, by the bytes that it starts with.
_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    b"\x28\xb5\x2f\xfd": _open_zstd,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}
_SIGNATURES = tuple(_COMPRESSIONS)
_COMPRESSED_NAME = re.compile(r"\.(gz|xz|bz2|zstd?)$", re.IGNORECASE)
# corpus.tar, corpus.tar.gz or corpus.tgz
_TAR_NAME = re.compile(r"\.(tar(\.\w+)?|tgz|txz|tbz2?)$", re.IGNORECASE)
# The BNC's XML edition or BNC Baby, as the Oxford Text Archive names them
_BNC_ZIP = re.compile(r"(^|/)255[34]\.zip$")
# A path through .git/, __MACOSX/ or __pycache__/, or to a file such as .DS_Store
_HIDDEN = re.compile(r"/(\.[^/.]|__MACOSX/|__pycache__/)")
# Names that are never corpus text: README.md, CITATION.cff, Thumbs.db, and backups such as #a#, ~$a or a.bak
_CLUTTER = re.compile(
    r"""^( _*(read_?me|licen[cs]e)_*(\.(txt|md|rst))?
         | (copying|contents|changelog|citation|contributing)(\.(md|rst|cff))?
         | thumbs\.db | desktop\.ini | \#.*\# | ~\$.* | .*~ | .*\.(bak|orig|old|swp|tmp)
        )$""",
    re.IGNORECASE | re.VERBOSE,
)
# Such as readme.1st and LICENSE-MIT, but not license_terms with a suffix that only annotated text has.
_LIKE_README = re.compile(
    r"(read_?me|licen[cs]e)(\.|[_ -](?!.*\.(mbt|conll[ux]?|ptb|mrg|pos)$))", re.IGNORECASE
)
# What Hugging Face's `save_to_disk` and `map` write beside a dataset's Arrow files
_BESIDE_DATASET = re.compile(r"(state|dataset_info|dataset_dict)\.json|cache-\w+\.arrow")
# What Windows, macOS and GNOME add to the name of a copy: "a - Copy (2).txt", "a copy 2.txt", "a (copy).txt".
_COPY = re.compile(r"( - Copy( \(\d+\))?| copy( \d+)?| \(copy\))(?=(\.\w+)?$)")


@dataclass(frozen=True)
class Source:
    """One file. `name` is its path below the folder or archive, without a compression suffix."""

    name: str
    path: Path
    member: str | None = None
    #: Tar archives have no random access, so their members are read while they are listed.
    content: bytes | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.path}/{self.member}" if self.member else str(self.path)

    @property
    def file_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def stem(self) -> str:
        return stem_of(self.file_name)

    @property
    def suffix(self) -> str:
        name = self.file_name
        return name.removeprefix(stem_of(name)).lower()

    @cached_property
    def full_path(self) -> str:
        """Its full path, through any archive, without a compression suffix."""
        path = self.path if self.path.is_absolute() else f"{os.getcwd().rstrip('/')}/{self.path}"  # noqa: PTH109
        return _without_compression(f"{path}/{self.member or ''}".rstrip("/"))

    @property
    def is_plain(self) -> bool:
        """Whether `path` itself holds the content, uncompressed."""
        with _explaining_failures(self), self._open() as file:
            return not self.member and self.content is None and not file.read(10).startswith(_SIGNATURES)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Give the decompressed content as a stream, which may be of any length."""
        with _explaining_failures(self), self._open() as file:
            yield _decompressed(file)

    def read(self, size: int | None = None) -> bytes:
        """Return the decompressed content, or its first `size` bytes."""
        with _explaining_failures(self), self._open() as file:
            # A corpus may have thousands of small files, which take one call.
            start = file.read(_SMALL_FILE)
            if len(start) < _SMALL_FILE and not start.startswith(_SIGNATURES):
                return start[:size]
        with self.open() as stream:
            if size:
                return stream.read(size)
            start = stream.read(_UNCHECKED_BYTES)
            # Only decompressing tells the size. So a large file is measured, keeping nothing, and then read.
            if not sum(map(len, _chunks(stream, self, len(start)))):
                return start
        with self.open() as stream:
            return stream.read()

    def stored_size(self) -> int:
        """The size before any decompression by gzip, xz or bzip2, known without reading."""
        if self.content is not None:
            return len(self.content)
        return _zip(self.path).getinfo(self.member).file_size if self.member else self.path.stat().st_size

    def _open(self) -> IO[bytes]:
        if self.content is not None:
            return BytesIO(self.content)
        return _zip(self.path).open(self.member) if self.member else self.path.open("rb")


def list_sources(path: StrPath, skip: Callable[[str, str, str], None] | None = None) -> list[Source]:
    """The files behind a path, sorted by name, without hidden files, READMEs, licences and backups.

    `skip` is told, as `Builder.skip` is, of each file left out that may belong to the corpus after all.
    """
    root = Path(path).expanduser()
    if not root.exists():
        raise input_error(path, "does not exist. Check the path.")
    note_input(root)
    with _explaining_failures(root):
        if root.is_dir():
            sources = list(_walk(root))
            note_input(root, (source.path for source in sources))
            wanted = [source.path for source in sources if _is_wanted(source)]
            if len(wanted) == 1 and (wanted[0].suffix.lower() == ".zip" or _TAR_NAME.search(wanted[0].name)):
                return list_sources(wanted[0], skip)
        elif not root.is_file():  # a pipe can be read once only
            return [Source(root.name, root, content=_read_pipe(root))]
        elif _TAR_NAME.search(root.name):
            sources = _below_top_folder(list(_tar_members(root)))
        elif root.suffix.lower() == ".zip":
            names = [name for name in _zip(root).namelist() if not name.endswith("/")]
            sources = _below_top_folder([Source(_member_name(root, name), root, name) for name in names])
        else:
            return [Source(_plain_name(root.name), root)]
    sources = list(map(_plainly_named, sources))
    if any(source.name.endswith(".arrow") for source in sources):
        sources = [source for source in sources if not _BESIDE_DATASET.fullmatch(source.file_name)]
    # Of a file and its compressed twin, the shorter path comes first.
    sources.sort(key=lambda source: (source.name, len(str(source))))
    return list(_without_clutter(sources, skip))


def usual_size(sources: Sequence[Source]) -> float:
    """The mean size in bytes, as stored, of a few files from all over the list."""
    sample = sources[:: 1 + len(sources) // 50]
    total = 0
    for source in sample:
        with _explaining_failures(source):
            total += source.stored_size()
    return total / max(1, len(sample))


def name_of(path: StrPath) -> str:
    """What to call the corpus at a path: its last part, without suffixes."""
    whole = Path(os.path.abspath(path))  # noqa: PTH100, since a link goes by its own name
    name = _plain_name(whole.name)
    return name if whole.is_dir() else PurePosixPath(name).stem


def stem_of(file_name: str) -> str:
    """As `PurePath.stem`, which is too slow to call for each of many thousand files."""
    stem, _, suffix = file_name.rpartition(".")
    return stem if stem and suffix else file_name


def _plain_name(name: str) -> str:
    return normalize("NFC", _without_compression(name.encode(errors="replace").decode()))


def _plainly_named(source: Source) -> Source:
    name = _plain_name(source.name)
    return source if name == source.name else replace(source, name=name)


def _without_compression(name: str) -> str:
    suffix = _COMPRESSED_NAME.search(name, max(0, len(name) - len(".zstd")))
    return name[: suffix.start()] if suffix else name


def _without_clutter(sources: list[Source], skip: Callable[[str, str, str], None] | None) -> Iterator[Source]:
    """Of a file and its compressed twin, or its copy, the original is read."""
    wanted = {source.name: source for source in reversed(sources) if _is_wanted(source)}
    suffixes = {source.suffix for source in wanted.values()}
    for source in sources:
        if source.name not in wanted:
            may_be_text = not _is_clutter(source) and (source.suffix in suffixes or not suffixes)
            if skip and may_be_text:
                skip("file", "named like a README or a licence", str(source))
            continue
        original = wanted.get(_COPY.sub("", source.name), source)
        if original is source:
            yield source
        elif skip and not _are_equal(source, original):
            skip("file", "named like a copy of another, but with other content", str(source))


def _is_clutter(source: Source) -> bool:
    return bool(_HIDDEN.search(f"/{source.name}") or _CLUTTER.match(source.file_name))


def _is_wanted(source: Source) -> bool:
    return not _is_clutter(source) and not _LIKE_README.match(source.file_name)


def _are_equal(copy: Source, original: Source) -> bool:
    try:
        return copy.read() == original.read()
    except DomainsimError:
        return False


def _walk(root: Path) -> Iterator[Source]:
    folders = [(root, "")]
    while folders:
        folder, prefix = folders.pop()
        # Following a link to one of these would never end.
        above = {parent.resolve() for parent in (folder, *folder.parents)}
        with os.scandir(folder) as entries:
            for entry in entries:
                path = folder / entry.name
                # An entry knows its kind without a system call, but fails on a link that leads in a circle.
                kind = path if entry.is_symlink() else entry
                if kind.is_file():
                    yield Source(prefix + entry.name, path)
                elif kind.is_dir() and not entry.name.startswith(".") and path.resolve() not in above:
                    folders.append((path, f"{prefix}{entry.name}/"))


def _tar_members(path: Path) -> Iterator[Source]:
    total = 0
    is_checked = False
    with tarfile.open(path) as archive:
        for member in archive:
            name = _member_name(path, member.name)
            if member.isfile() and (file := archive.extractfile(member)):
                total += member.size
                if total >= _UNCHECKED_BYTES and not is_checked:
                    # Going through the headers first decompresses a large archive twice, but keeps nothing.
                    if any(size >= MAX_BYTES for size in accumulate(each.size for each in archive)):
                        raise _too_large(path)
                    is_checked = True
                yield Source(name, path, member.name, file.read())


def _member_name(archive: Path, member: str) -> str:
    name = PurePosixPath(member.replace("\\", "/"))
    if name.is_absolute() or ".." in name.parts:
        raise input_error(archive, f"its member {member!r} points outside the archive. Repack it without.")
    return name.as_posix()


def _below_top_folder(sources: list[Source]) -> list[Source]:
    """Name the members of a packed folder as the files of that folder would be named."""
    names = [source.name for source in sources if _is_wanted(source)]
    if not names:
        return sources
    top_folder = names[0].partition("/")[0] + "/"
    if not all(name.startswith(top_folder) for name in names):
        return sources
    return [replace(source, name=source.name.removeprefix(top_folder)) for source in sources]


def wrapped_zip(path: Path) -> str | None:
    """The member of a zip that is the real archive: its only file, or the BNC's zip beside its papers."""
    if path.suffix.lower() != ".zip":
        return None
    with _explaining_failures(path):
        return _open_zip(path, _state_of(path), os.getpid())[1]


def _zip(path: Path) -> zipfile.ZipFile:
    """The zip at a path, or the one that it wraps."""
    archive, member = _open_zip(path, state := _state_of(path), os.getpid())
    return _open_wrapped_zip(path, state, member) if member else archive


def _state_of(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=1)
def _open_wrapped_zip(path: Path, state: tuple[int, ...], member: str) -> zipfile.ZipFile:
    """A member allows no random access, so this one is held in memory, where forked processes share it."""
    archive, _ = _open_zip(path, state, os.getpid())
    if archive.getinfo(member).file_size >= MAX_BYTES:
        raise _too_large(path)
    return zipfile.ZipFile(BytesIO(archive.read(member)))


@lru_cache(maxsize=2)
def _open_zip(path: Path, _state: tuple[int, ...], _process: int) -> tuple[zipfile.ZipFile, str | None]:
    """Return the archive and the member that it wraps. Its index is too slow to parse for each member.

    The further arguments only key the cache, so that a changed archive, or a forked process, opens it anew.
    """
    archive = zipfile.ZipFile(path)
    names = [name for name in archive.namelist() if name[-1:] != "/" and _is_wanted(Source(name, Path()))]
    inner = [name for name in names if name.lower().endswith(".zip")]
    is_wrapper = len(inner) == 1 and (len(names) == 1 or _BNC_ZIP.search(inner[0]))
    return archive, inner[0] if is_wrapper else None


def _decompressed(file: IO[bytes]) -> IO[bytes]:
    first_bytes = file.read(10)
    file.seek(0)
    for signature, open_compressed in _COMPRESSIONS.items():
        if first_bytes.startswith(signature):
            return open_compressed(file)
    return file


def _chunks(file: IO[bytes], place: Source | Path, total: int = 0) -> Iterator[bytes]:
    """Yield the rest of a file, of which `total` bytes have been read, unless it is over the limit."""
    while total < MAX_BYTES:
        if not (chunk := file.read(_CHUNK)):
            return
        total += len(chunk)
        yield chunk
    raise _too_large(place)


def _read_pipe(path: Path) -> bytes:
    """A long stream waits in a temporary file until it is known to be within the limit."""
    with path.open("rb") as pipe, SpooledTemporaryFile(_UNCHECKED_BYTES) as spool:
        for chunk in _chunks(pipe, path):
            spool.write(chunk)
        spool.seek(0)
        return spool.read()


def _too_large(place: Source | Path) -> Exception:
    remedy = "Give it as a folder of smaller files."
    return input_error(str(place), f"holds over {MAX_BYTES / 1024**3:g} GiB, which is the limit. {remedy}")


@contextmanager
def _explaining_failures(place: Source | Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise input_error(error.filename or str(place), "may not be read. Check its permissions.") from error
    except (
        OSError,
        EOFError,
        RuntimeError,  # zipfile, for passwords and unknown methods
        UnicodeDecodeError,
        lzma.LZMAError,
        tarfile.TarError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        cause = str(error).partition("\n")[0].rstrip(":")
        raise input_error(str(place), f"cannot be read ({cause}). Copy or download it again.") from error
