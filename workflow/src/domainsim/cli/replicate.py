"""domainsim replicate"""

import json
import os
import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

# With any of these the user has said where jobs run, and `--cores all` would cap a cluster at this machine.
_SAYS_WHERE = re.compile(r"-[cje]|--(cores|jobs|executor|profile)")


def replicate(
    snakemake_arguments: Annotated[
        list[str] | None,
        typer.Argument(metavar="[-- SNAKEMAKE ARGS]", help="Targets and flags for Snakemake."),
    ] = None,
    study: Annotated[str | None, typer.Option(metavar="NAME", help="open (the default) or smoke.")] = None,
    directory: Annotated[
        Path, typer.Option("--directory", "-d", metavar="DIR", help="Where results/ and resources/ go.")
    ] = Path(),
) -> None:
    """Run the workflow, from raw corpora to results/STUDY/report.html."""
    from domainsim.corpus.manifest import MIRROR_VARIABLE
    from domainsim.experiments.study import load_study

    changes = {"study": study} if study else {}
    load_study(changes)
    if mirror := os.environ.get(MIRROR_VARIABLE):
        os.environ[MIRROR_VARIABLE] = str(Path(mirror).expanduser().absolute())
    command = snakemake_command(changes, directory, snakemake_arguments or [])
    os.execv(command[0], command)


def snakemake_command(changes: dict[str, Any], directory: Path, extra: list[str]) -> list[str]:
    from domainsim.files import PROJECT

    command = [sys.executable, "-m", "snakemake", "--snakefile", str(PROJECT / "workflow" / "Snakefile")]
    command += ["--workflow-profile", str(PROJECT / "profiles" / "default"), "--directory", str(directory)]
    if not any(map(_SAYS_WHERE.match, extra)):
        command += ["--cores", "all"]
    # Snakemake reads each value as YAML, and heeds only the last --config.
    ours = [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in changes.items()]
    for place, argument in reversed(list(enumerate(extra))):
        if argument in ("--config", "-C"):
            return [*command, *extra[: place + 1], *ours, *extra[place + 1 :]]
    return [*command, *extra, *(["--config", *ours] if ours else [])]
