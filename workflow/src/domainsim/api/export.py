"""Take a run into a paper, as LaTeX tables or as an archive, and check an archive or a run."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from domainsim.api.arguments import as_path, as_text
from domainsim.api.results import Result, Summary, Warnings
from domainsim.errors import DomainsimError, counted, input_error, unknown_name
from domainsim.files import StrPath
from domainsim.io.guard import claim_folder, guarded
from domainsim.io.output import open_output, together, write_text
from domainsim.printable import printable_line
from domainsim.replication.engine.outdated import is_result
from domainsim.replication.report import archive, latex
from domainsim.replication.report.stored_run import StoredRun, locate, open_run

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False, repr=False)
class Export(Result):
    #: The files that were written.
    files: tuple[Path, ...]

    def _json(self) -> dict[str, Any]:
        return {"files": list(map(str, self.files))}

    def _summary(self) -> Summary:
        return [f"Wrote {path}" for path in self.files]


@dataclass(frozen=True, eq=False, repr=False)
class Verification(Result):
    """It counts as true only if every checksum holds."""

    #: The number of checksums.
    checked: int
    #: What is wrong with each file that fails.
    faults: dict[str, str]

    def __bool__(self) -> bool:
        return not self.faults

    def _json(self) -> dict[str, Any]:
        return {"ok": bool(self), "checked": self.checked, "faults": self.faults}

    def _summary(self) -> Summary:
        lines: Summary = [printable_line(f"{name} {fault}.") for name, fault in self.faults.items()]
        return lines or [f"All {counted(self.checked, 'checksum')} hold."]


@guarded()
def export(run: StrPath, items: Iterable[str] | str = (), *, to: str, output: StrPath) -> Export:
    """Write a finished run's tables for LaTeX, or the whole run as an archive to deposit.

    Args:
        run: A run's folder, or its name below `results/`.
        items: For LaTeX, the tables to write, such as "table-3.3" or "claims". The default is the claims
            and every table that the dissertation or the poster has.
        to: "latex" gives booktabs tables with the published values beside ours, and BibTeX for the
            dissertation, the corpora and the software. "archive" gives a zip file with the report, tables,
            figures, config, plugin code, provenance and checksums, and no text of a corpus.
        output: For LaTeX, a folder for a file per table and `references.bib`; or one .tex file, which gets
            a .bib beside it. For an archive, a .zip file.

    Returns:
        A result with the `files` that were written.

    Raises:
        DomainsimError: Also if the run is unfinished, or one of its results has been edited.

    Example:
        With the runs of `docs/own-study.md`:

        >>> import domainsim as ds
        >>> ds.export("xpos", "table-3.4", to="latex", output="tables.tex")
        Wrote tables.tex
        Wrote tables.bib
    """
    if as_text(to, "to", "latex") not in ("latex", "archive"):
        raise DomainsimError(unknown_name("export format", to, ("latex", "archive")))
    stored, path = open_run(as_path(run, "run")), as_path(output, "output")
    names = [as_text(item, "items", "table-3.3") for item in ([items] if isinstance(items, str) else items)]
    for name, fault in archive.check(stored.folder)[1].items():
        if is_result(Path(name)) or name in stored.files:
            raise input_error(stored.folder / name, f"{fault} since the run. Delete it, and run again.")
    with Warnings() as warnings:
        files = _write_latex(stored, names, path) if to == "latex" else _write_archive(stored, names, path)
    return Export(files, warnings=warnings.messages)


def _write_archive(run: StoredRun, names: list[str], path: Path) -> tuple[Path, ...]:
    if names:
        raise DomainsimError(f"an archive holds the whole run. Leave out {names[0]}.")
    if path.suffix.lower() not in (".zip", ""):
        raise input_error(path, "would hold a zip file. Name it .zip.")
    with open_output(path) as file:
        archive.write_archive(run, file)
    return (path,)


def _write_latex(run: StoredRun, names: list[str], path: Path) -> tuple[Path, ...]:
    known = run.table_names
    if unknown := [name for name in names if name not in known]:
        raise input_error(run.folder, unknown_name("table", unknown[0], known))
    names = names or [name for name in known if name.startswith(("claims", "table-", "poster-"))]
    tables = {path / f"{name}.tex": latex.latex_table(run, name) for name in names}
    if path.suffix.lower() == ".tex":
        texts = {path: "\n".join(tables.values()), path.with_suffix(".bib"): latex.bibliography(run)}
    else:
        claim_folder(path)
        texts = tables | {path / "references.bib": latex.bibliography(run)}
    if any(latex.FOR_UNICODE_ENGINES in text for text in texts.values()):
        logger.warning(
            "Some letters need XeLaTeX or LuaLaTeX, and a font that has them. pdfLaTeX shows their numbers."
        )
    with together():
        for file, text in texts.items():
            write_text(file, [text], careful=True)
    return tuple(texts)


def verify(path: StrPath) -> Verification:
    """Check every checksum of an archive, or of a run's folder.

    This finds damage and edits. It is no signature: whoever changes a file can change its checksum too.

    Args:
        path: An archive, the folder that it was unpacked to, a run's folder, or a run's name.

    Returns:
        A result that is true if every checksum holds. Its `faults` say what is wrong with each other file.

    Raises:
        DomainsimError: If the path is neither, or the run is unfinished or has no checksums.

    Example:
        With the runs of `docs/own-study.md`:

        >>> import domainsim as ds
        >>> bool(ds.verify("xpos.zip"))
        True
    """
    place = locate(as_path(path, "path"))
    checked, faults = archive.check(place)
    if not faults and not place.is_file() and not (place / archive.MANIFEST).exists():
        open_run(place)
        if not checked:
            raise input_error(place, "is from a release that kept no checksums. An archive of it has them.")
    return Verification(checked, faults)
