"""A run as one zip file to deposit, and the check of its checksums. `docs/formats.md` has the format."""

import csv
import hashlib
import io
import json
import shlex
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import yaml
from markupsafe import escape

from domainsim.digests import hash_of_file
from domainsim.errors import input_error
from domainsim.printable import printable
from domainsim.replication.engine.outdated import is_result
from domainsim.replication.engine.records import read_records
from domainsim.replication.report.stored_run import StoredRun
from domainsim.replication.study.own_code import with_files_moved
from domainsim.spreadsheets import from_text_cell

ARCHIVE_VERSION = 1
MANIFEST = "manifest.json"
#: The tables that quote words of a corpus as examples, and the column that has them.
_QUOTING = {"tables/table-1.1.tsv": "word", "tables/table-3.11.tsv": "token"}


def write_archive(run: StoredRun, file: IO[bytes]) -> list[str]:
    """Write the archive, and return the names in it. The same run always gives the same bytes."""
    files = {name: (run.folder / name).read_bytes() for name in run.files}
    _mask_words(files)
    files |= _config_and_plugins(run.provenance)
    manifest = {
        "archive_version": ARCHIVE_VERSION,
        "source": run.provenance.get("source", {"commit": None, "edited": None}),
        "versions": run.provenance["versions"],
        "sha256": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
    }
    files[MANIFEST] = json.dumps(manifest, indent=2).encode()
    with ZipFile(file, "w") as archive:
        for name, content in files.items():
            member = ZipInfo(name)
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return list(files)


def _mask_words(files: dict[str, bytes]) -> None:
    """Put `word 1`, `word 2` and so on for the corpus's words, in their tables and in the reports."""
    for name in _QUOTING.keys() & files.keys():
        heading, *rows = csv.reader(io.StringIO(files[name].decode()), delimiter="\t")
        column = heading.index(_QUOTING[name])
        masks: dict[str, str] = {}
        for row in rows:
            row[column] = masks.setdefault(row[column], f"word {len(masks) + 1}")
        text = io.StringIO()
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows([heading, *rows])
        files[name] = text.getvalue().encode()
        for page in [page for page in files if page.endswith(".html")]:
            before, mark, rest = files[page].decode().partition(f">{name}</span></figcaption>")
            ours, end, after = rest.partition("</table>")
            for word, mask in masks.items():
                ours = ours.replace(f">{printable(escape(from_text_cell(word)))}</td>", f">{mask}</td>")
            files[page] = f"{before}{mark}{ours}{end}{after}".encode()


def _config_and_plugins(provenance: Mapping[str, Any]) -> dict[str, bytes]:
    """A plugin keeps its relative path. One from elsewhere goes to `plugins/`, and the config follows it."""
    files, moved = {}, {}
    for path, plugin_file in provenance.get("plugin_files", {}).items():
        if plugin_file["code"] is not None:
            place = PurePosixPath(path)
            if place.is_absolute() or {"..", "~"} & {*place.parts}:
                moved[path] = f"plugins/{plugin_file['sha256'][:8]}/{place.name}"
            files[moved.get(path, str(place))] = plugin_file["code"].encode()
    config = with_files_moved(provenance["config"], lambda path: moved.get(path, path))
    for plugin in config["plugins"].values():
        for key in filter(plugin.get, ("train", "tag")):
            plugin[key] = shlex.join(moved.get(word, word) for word in shlex.split(plugin[key]))
    return files | {"config.yaml": yaml.safe_dump(config, sort_keys=False, allow_unicode=True).encode()}


def check(path: Path) -> tuple[int, dict[str, str]]:
    """Check an archive, its unpacked folder or a run. Return the number of checksums, and the faults."""
    if path.is_file():
        return _check_zip(path)
    if (path / MANIFEST).exists():
        expected = _checksums(path, (path / MANIFEST).read_bytes())
    else:  # a run may do without its working files
        made = {name: sha for job in read_records(path).values() for name, sha in job.outputs.items()}
        expected = {
            name: sha for name, sha in made.items() if is_result(Path(name)) or (path / name).exists()
        }
    return _faults(
        expected, {name: hash_of_file(path / name) for name in expected if (path / name).is_file()}
    )


def _check_zip(path: Path) -> tuple[int, dict[str, str]]:
    found = {}
    try:
        with ZipFile(path) as archive:
            if MANIFEST not in archive.namelist():
                raise input_error(path, f"has no {MANIFEST}. Give a file from `export --to archive`.")
            expected = _checksums(path, archive.read(MANIFEST))
            for member in archive.infolist():
                if not member.is_dir() and member.filename != MANIFEST:
                    found[member.filename] = "unreadable"
                    with suppress(BadZipFile, zlib.error), archive.open(member) as file:
                        found[member.filename] = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
    except (BadZipFile, zlib.error):
        with path.open("rb") as start:
            if start.read(2) == b"PK":
                return 0, {path.name: "is damaged or cut short"}
        raise input_error(path, "is no zip file. Give an archive from `export`, or a run's folder.") from None
    return _faults(expected, found)


def _checksums(archive: Path, manifest: bytes) -> dict[str, str]:
    try:
        content = json.loads(manifest)
        if content["archive_version"] <= ARCHIVE_VERSION:
            return dict(content["sha256"])
    except (ValueError, KeyError, TypeError):
        raise input_error(
            archive, f"its {MANIFEST} is damaged, or is not domainsim's. Export it again."
        ) from None
    raise input_error(archive, "was written by a later release. Upgrade domainsim.")


def _faults(expected: Mapping[str, str], found: Mapping[str, str]) -> tuple[int, dict[str, str]]:
    return len(expected), {
        name: "is missing" if name not in found else "has changed" if name in expected else "was added"
        for name in sorted({*expected, *found})
        if expected.get(name) != found.get(name)
    }
