"""domainsim replicate"""

import json
import os
import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from domainsim.cli.reading import Reader, reads_corpora

# With any of these the user has said where jobs run, and `--cores all` would cap a cluster at this machine.
_SAYS_WHERE = re.compile(r"-[cje]|--(cores|jobs|executor|profile)")
# Snakemake's --config, perhaps with a value attached. Its short form may follow flags that take no value.
_CONFIG = re.compile(r"(?:--config(?==|$)|-[ntkfFlSDvpa]*C)=?(.*)", re.DOTALL)


@reads_corpora
def replicate(
    read: Reader,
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
    from domainsim.corpus.datasets.manifest import MIRROR_VARIABLE
    from domainsim.study.loading import load_study, own_corpora

    # Snakemake changes to the directory, so every path must hold from there.
    paths = {"corpus": corpus, "bnc": bnc, "ontonotes": ontonotes, "genia": genia}
    changes: dict[str, Any] = {key: _absolute(path) for key, path in paths.items() if path}
    changes |= {"study": study} if study else {}
    if read.flags:
        changes["reading"] = {k: _absolute(v) if k == "domain_sheet" else v for k, v in read.flags.items()}
    extra = snakemake_arguments or []
    if not any(a.startswith("--config") or _CONFIG.match(a) for a in extra):  # those may complete it
        own_corpora(load_study(changes))
    if mirror := os.environ.get(MIRROR_VARIABLE):
        os.environ[MIRROR_VARIABLE] = _absolute(mirror)
    command = snakemake_command(changes, directory, extra)
    os.execv(command[0], command)


def _absolute(path: Path | str) -> str:
    return str(Path(path).expanduser().absolute())


def snakemake_command(changes: dict[str, Any], directory: Path, extra: list[str]) -> list[str]:
    from domainsim.files import PROJECT

    command = [sys.executable, "-m", "snakemake", "--snakefile", str(PROJECT / "workflow" / "Snakefile")]
    command += ["--workflow-profile", str(PROJECT / "profiles" / "default"), "--directory", str(directory)]
    if not any(map(_SAYS_WHERE.match, extra)):
        command += ["--cores", "all"]
    # Snakemake reads each value as YAML, and heeds only the last --config.
    ours = [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in changes.items()]
    end = extra.index("--") if "--" in extra else len(extra)
    place, theirs = max(
        ((n, m[1]) for n, a in enumerate(extra[:end]) if (m := _CONFIG.match(a))), default=(-1, "")
    )
    if place >= 0 and not theirs:
        return [*command, *extra[: place + 1], *ours, *extra[place + 1 :]]
    config = ["--config", *ours, *filter(None, [theirs])] if ours else []
    return [*command, *extra[:end], *config, *extra[end:]]
