"""Get public corpora from the first source that has them intact."""

import hashlib
import logging
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from domainsim.errors import DomainsimError
from domainsim.files import StrPath, replacing
from domainsim.io.sources import list_sources
from domainsim.replication.datasets.downloads import conda_package_url, download, download_each, tar_members
from domainsim.replication.datasets.manifest import LOCAL_FOLDER, MIRROR_VARIABLE, Entry, local_folders
from domainsim.replication.datasets.streaming import BrokenError, UnavailableError

logger = logging.getLogger(__name__)

#: A commit, because corpora may be removed from the branch that NLTK itself downloads from.
_NLTK_COMMIT = "5db857e6f7df11eabb5e5665836db9ec8df07e28"
NLTK_URL = f"https://raw.githubusercontent.com/nltk/nltk_data/{_NLTK_COMMIT}/packages/corpora"
CONDA_CHANNEL = "conda-forge"
CONDA_PACKAGE = "nltk_data ==2022.05.27"

#: The content of each file, by its path within the corpus.
Files = dict[str, bytes]
Wanted = Mapping[str, Entry]
#: Given the corpora still wanted, a provider offers copies of some: the name, and a way to get the files.
Offers = Iterator[tuple[str, Callable[[], Files]]]


class _Provider(NamedTuple):
    """A place that may have copies of corpora."""

    name: str
    offers: Callable[[Wanted], Offers]
    #: Whether it can have a corpus at all.
    serves: Callable[[Entry], bool]


def fetch(wanted: Wanted) -> dict[str, Files]:
    """Return the verified files of each corpus, from the first provider that has them."""
    found: dict[str, Files] = {}
    failures: dict[str, list[str]] = {name: [] for name in wanted}
    for provider in _PROVIDERS:
        missing = {
            name: entry for name, entry in wanted.items() if name not in found and provider.serves(entry)
        }
        if not missing:
            continue
        copies, causes = _ask(provider, missing)
        found |= copies
        for name, entry in missing.items():
            if name in copies:
                message = "%s, from %s\n  Licence: %s\n  Cite: %s"
                logger.info(message, entry.title, provider.name, entry.licence, entry.citation)
            else:
                failures[name].append(f"{provider.name}: {causes[name]}")
    for name, entry in wanted.items():
        if name not in found:
            what_to_put = entry.by_hand or f"the file {entry.nltk}.zip of the NLTK data"
            raise DomainsimError(
                f"{entry.title} could not be fetched ({'; '.join(failures[name])}). "
                f"Put {what_to_put} in {LOCAL_FOLDER}/ "
                f"or in the folder that {MIRROR_VARIABLE} names, and run again."
            )
    return found


def _ask(provider: _Provider, wanted: Wanted) -> tuple[dict[str, Files], dict[str, str]]:
    """The corpora that one provider has intact, and for the others the cause of the failure."""
    copies: dict[str, Files] = {}
    causes = dict.fromkeys(wanted, "not there")
    try:
        for name, get_files in provider.offers(wanted):
            if name in copies:
                continue
            try:
                copies[name] = _verified(_with_second_try(get_files), wanted[name])
            except (UnavailableError, DomainsimError) as error:
                causes[name] = str(error)
            if len(copies) == len(wanted):  # spares the rest of a download
                break
    except UnavailableError as error:
        causes = dict.fromkeys(wanted, str(error))
    return copies, causes


def _with_second_try(get_files: Callable[[], Files]) -> Files:
    """Where a server states no length, only the archive shows that it was cut short."""
    try:
        return get_files()
    except BrokenError:
        return get_files()


def content_digest(files: Files) -> str:
    """SHA-256 over names and contents, so that repacking a corpus does not change it."""
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n".encode())
    return digest.hexdigest()


def pack(files: Files, path: StrPath) -> None:
    """Write the files as a zip whose bytes depend on nothing else."""
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(f"{Path(path).stem}/{name}"), files[name], zipfile.ZIP_DEFLATED)


def _verified(files: Files, entry: Entry) -> Files:
    files = {name.removeprefix(f"{entry.folder}/"): content for name, content in files.items()}
    files = {name: content for name, content in files.items() if re.fullmatch(entry.files, name)}
    if content_digest(files) != entry.digest:
        raise UnavailableError("its files differ from the manifest's digest")
    return files


def is_intact(archive: Path, entry: Entry) -> bool:
    """Whether an archive from an earlier run is there, and holds the files that the manifest asks for."""
    try:
        return bool(_verified(_files_at(archive), entry))
    except (UnavailableError, DomainsimError):
        return False


def _files_at(path: Path) -> Files:
    return {source.name: source.read() for source in list_sources(path)}


def _unzip(file: IO[bytes]) -> Files:
    with TemporaryDirectory() as folder:
        path = Path(folder, "download.zip")
        path.write_bytes(file.read())
        try:
            return _files_at(path)
        except DomainsimError as error:
            raise BrokenError from error


def _in_folders(folders: list[Path], wanted: Wanted) -> Offers:
    return ((name, partial(_files_at, path)) for name in wanted for path in wanted[name].copies_in(folders))


def _local(wanted: Wanted) -> Offers:
    return _in_folders(local_folders(), wanted)


def _origin(wanted: Wanted) -> Offers:
    def get(entry: Entry) -> Files:
        if entry.file_list:
            return download_each(f"{entry.url}/{entry.folder}", entry.listed_files())
        files = {}
        # The archive has one top folder, and the group is the path below it.
        for match, content in tar_members(str(entry.url), rf"^[^/]+/({entry.files})$", entry.download_size):
            files[match[1]] = content
            if len(files) == entry.file_count:
                break
        return files

    return ((name, partial(get, entry)) for name, entry in wanted.items())


def _nltk_folders(wanted: Wanted) -> Offers:
    import nltk

    return _in_folders([Path(folder, "corpora") for folder in nltk.data.path], wanted)


def _nltk_download(wanted: Wanted) -> Offers:
    def get(entry: Entry) -> Files:
        return _unzip(download(f"{NLTK_URL}/{entry.nltk}.zip"))

    return ((name, partial(get, entry)) for name, entry in wanted.items())


def _conda_forge(wanted: Wanted) -> Offers:
    """One pass over the package serves every corpus, and ends when the last is complete."""
    url = conda_package_url(CONDA_CHANNEL, CONDA_PACKAGE)
    logger.info("Reading conda-forge's nltk_data as far as needed, without keeping it. That takes minutes.")
    names = {str(entry.nltk): name for name, entry in wanted.items()}
    files: dict[str, Files] = {name: {} for name in wanted}
    # As in lib/nltk_data/corpora/brown/ca01
    member = rf"/corpora/(?P<corpus>{'|'.join(map(re.escape, names))})/(?P<file>.+)"
    for match, content in tar_members(url, member, "496 MB"):
        name = names[match["corpus"]]
        if re.fullmatch(wanted[name].files, match["file"]):
            files[name][match["file"]] = content
            if len(files[name]) == wanted[name].file_count:
                yield name, files[name].copy


#: In order of trial.
_PROVIDERS = [
    _Provider("a local folder", _local, serves=lambda entry: True),
    _Provider("its origin", _origin, serves=lambda entry: bool(entry.url)),
    _Provider("NLTK's data folders", _nltk_folders, serves=lambda entry: bool(entry.nltk)),
    _Provider("NLTK's download", _nltk_download, serves=lambda entry: bool(entry.nltk)),
    _Provider("conda-forge", _conda_forge, serves=lambda entry: bool(entry.nltk)),
]
