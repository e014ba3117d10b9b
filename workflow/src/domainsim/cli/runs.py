"""domainsim compare, export and verify: the commands on finished runs of the workflow."""

from pathlib import Path
from typing import Annotated

import typer

import domainsim
from domainsim.cli.output import AsJson, show

Run = Annotated[Path, typer.Argument(help="A run's folder, or its name below results/.")]
_CHECKSUM_FAILED = 3


def compare(
    run_a: Run,
    run_b: Run,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the differences in a .svg, .pdf or .png file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show how two runs differ in settings, verdicts and effects."""
    show(domainsim.compare(run_a, run_b, plot=plot), as_json)


def export(
    run: Run,
    to: Annotated[str, typer.Option(metavar="latex|archive", help="Tables and BibTeX, or a zip to deposit.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="PATH", help="A folder or a .tex file; or a .zip file.")
    ],
    items: Annotated[list[str] | None, typer.Argument(help="For latex: tables, such as table-3.3.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write a run's tables for LaTeX, or the whole run as an archive."""
    show(domainsim.export(run, items or (), to=to, output=output), as_json)


def verify(
    path: Annotated[
        Path, typer.Argument(metavar="ARCHIVE_OR_RUN", help="An archive, or a run's folder or name.")
    ],
    as_json: AsJson = False,
) -> None:
    """Check the checksums of an archive or a run. The status is 3 if one fails."""
    result = domainsim.verify(path)
    show(result, as_json)
    if not result:
        raise typer.Exit(_CHECKSUM_FAILED)
