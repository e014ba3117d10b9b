"""What each finished job leaves in `results/<run>/jobs/`, and how another run takes over its work.

A record is named by a digest of all that decides the job's outputs: function, settings, code, numerical
packages and the content of the inputs. Paths in it are relative to the run's folder, so it holds anywhere.
"""

import hashlib
import json
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from domainsim.digests import hash_of_file
from domainsim.files import replacing, write_json

RECORDS = "jobs"
#: Tells the jobs that the user has forced them to run, so that they copy nothing.
FORCED_VARIABLE = "DOMAINSIM_FORCED"


class Record(NamedTuple):
    function: str
    #: The digest of the rule's params.
    params: str
    #: Of the numerical packages that the job's code imports.
    versions: dict[str, str | None]
    #: The SHA-256 of each file. That of an input from outside the run is not taken.
    inputs: dict[str, str]
    outputs: dict[str, str]
    warnings: list[str]

    def save(self, path: Path) -> None:
        write_json(path, self._asdict())


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:24]


def read_records(run: Path, name: str = "*") -> dict[Path, Record]:
    """Return a run's records, oldest first. A damaged one is left out, so that its job runs again."""
    records = {}
    for path in sorted(run.glob(f"{RECORDS}/{name}.json"), key=lambda path: path.stat().st_mtime_ns):
        with suppress(OSError, ValueError, TypeError):
            records[path] = Record(**json.loads(path.read_bytes()))
    return records


def forget_jobs(run: Path, files: Collection[str]) -> None:
    """Remove the records of the jobs that once made these files, so that what follows is outdated."""
    for path, record in read_records(run).items():
        if any(str(run / name) in files for name in record.outputs):
            path.unlink()


def copy_equal_job(run: Path, key: str) -> tuple[Path, Record] | None:
    """Copy the outputs of the job with this key from a run beside `run`, if one still has them intact."""
    for other in sorted(run.parent.iterdir()):
        with suppress(OSError):  # the other run may be changing, and then this job runs after all
            for record in read_records(other, key).values():
                _copy_checked(other, run, record.outputs)
                return other, record
    return None


def _copy_checked(source: Path, target: Path, checksums: Mapping[str, str]) -> None:
    for name, checksum in checksums.items():
        with replacing(target / name) as scratch:
            shutil.copyfile(source / name, scratch)
            if hash_of_file(scratch) != checksum:
                raise OSError(f"{source / name} has changed")


def digest_without_tags(corpus_file: Path) -> str:
    """Digest a corpus file as a job sees it that never looks at the tags."""
    try:
        with ZipFile(corpus_file) as archive:
            arrays = {name: archive.read(name) for name in archive.namelist() if name != "tags.npy"}
        header = json.loads(arrays.pop("header.npy").partition(b"\n")[2])  # after NumPy's own header
    except (BadZipFile, KeyError, ValueError):  # the job will say that the file is damaged
        return hash_of_file(corpus_file)
    hashes = {name: hashlib.sha256(array).hexdigest() for name, array in arrays.items()}
    return digest([header["vocabulary"], header["documents"], hashes])
