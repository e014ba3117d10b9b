"""domainsim replicate"""

import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from domainsim.api.reader import Reader
from domainsim.cli.output import show
from domainsim.cli.read_options import reads_corpora
from domainsim.errors import DomainsimError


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
    bnc: Annotated[
        Path | None, typer.Option(metavar="PATH", help="The BNC, or `download`: the dissertation study.")
    ] = None,
    accept_licence: Annotated[
        str | None, typer.Option(metavar="bnc", help="Accept the BNC User Licence, as its download needs.")
    ] = None,
    ontonotes: Annotated[Path | None, typer.Option(metavar="PATH", help="OntoNotes, for the same.")] = None,
    genia: Annotated[
        Path | None, typer.Option(metavar="PATH", help="GENIA, instead of its download.")
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Write to results/NAME/. Default: the study's name."),
    ] = None,
    sections: Annotated[str | None, typer.Option(metavar="A,B", help="Run only these sections.")] = None,
    directory: Annotated[
        Path, typer.Option("--directory", "-d", metavar="DIR", help="Where results/ and resources/ go.")
    ] = Path(),
    plan: Annotated[
        bool,
        typer.Option(
            "--plan", help="Only read the corpora, and say what a run would do and how long it takes."
        ),
    ] = False,
    verbose: Annotated[bool, typer.Option("--verbose", help="Show all of Snakemake's messages.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="With --plan: print JSON.")] = False,
) -> None:
    """Run the workflow, from raw corpora to results/NAME/report.html."""
    from domainsim.api import launch

    if as_json and not plan:
        raise DomainsimError("--json: is for --plan. A run writes its verdicts to results/NAME/claims.tsv.")
    paths = {"corpus": corpus, "bnc": bnc, "ontonotes": ontonotes, "genia": genia}
    settings = launch.given_settings(
        study, paths, reader.options, accept_licence, name=name, sections=sections
    )
    arguments = snakemake_arguments or []
    if not plan:
        run = launch.prepare(settings, directory, arguments, verbose)
        # Snakemake takes this process's place, so that it has the terminal, the signals and the exit status.
        os.execve(run.command[0], run.command, run.environment)

    from domainsim.api.run_plan import PLAN_TARGET, check_not_dry, read_plan

    check_not_dry(arguments)
    run = launch.prepare(settings, directory, [PLAN_TARGET, *arguments], verbose)
    if status := subprocess.call(run.command, env=run.environment, stdout=sys.__stderr__):
        raise typer.Exit(status)
    show(read_plan(directory, run.name, launch.cores_in(arguments)), as_json)
