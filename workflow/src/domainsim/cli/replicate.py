"""domainsim replicate"""

import os
from pathlib import Path
from typing import Annotated

import typer

from domainsim.api.reader import Reader
from domainsim.cli.reading import reads_corpora


@reads_corpora
def replicate(
    reader: Reader,
    snakemake_arguments: Annotated[
        list[str] | None,
        typer.Argument(metavar="[-- SNAKEMAKE ARGS]", help="Targets and flags for Snakemake."),
    ] = None,
    study: Annotated[
        str | None, typer.Option(metavar="NAME", help="open, dissertation, smoke or custom.")
    ] = None,
    corpus: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Your own corpus: the custom study.")
    ] = None,
    bnc: Annotated[Path | None, typer.Option(metavar="PATH", help="The BNC: the dissertation study.")] = None,
    ontonotes: Annotated[Path | None, typer.Option(metavar="PATH", help="OntoNotes, for the same.")] = None,
    genia: Annotated[
        Path | None, typer.Option(metavar="PATH", help="GENIA, instead of its download.")
    ] = None,
    directory: Annotated[
        Path, typer.Option("--directory", "-d", metavar="DIR", help="Where results/ and resources/ go.")
    ] = Path(),
) -> None:
    """Run the workflow, from raw corpora to results/STUDY/report.html."""
    from domainsim.api import launch

    paths = {"corpus": corpus, "bnc": bnc, "ontonotes": ontonotes, "genia": genia}
    changes = launch.config_changes(study, paths, reader.options)
    arguments = snakemake_arguments or []
    if not launch.gives_config(arguments):  # else they may complete the study, and the workflow checks it
        launch.check_study(changes)
    command = launch.snakemake_command(changes, directory, arguments)
    # Snakemake takes this process's place, so that it has the terminal, the signals and the exit status.
    os.execve(command[0], command, launch.snakemake_environment(directory))
