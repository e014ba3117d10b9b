"""domainsim budget"""

from pathlib import Path
from typing import Annotated

import typer

import domainsim
from domainsim.api.reader import Reader
from domainsim.cli.options import Seed, TaggerName, Target
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora
from domainsim.defaults import DEFAULT_SEED


@reads_corpora
def budget(
    reader: Reader,
    target: Target,
    train: Annotated[Path, typer.Option(metavar="PATH", help="The tagged training corpus.")],
    tokens: Annotated[
        list[int] | None,
        typer.Option(metavar="N", help="Tokens to label. Repeatable. Default: up to the size of TARGET."),
    ] = None,
    goal: Annotated[
        float | None, typer.Option(metavar="ACCURACY", help="Find the tokens that reach this percentage.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="For the rows that are best labelled."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the curve in a .png, .svg or .pdf file.")
    ] = None,
    tagger: TaggerName = "mbt",
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Estimate what labelling some of TARGET would gain, how much a goal needs, and which rows to label."""
    result = domainsim.budget(
        target,
        train=train,
        tokens=tokens,
        goal=goal,
        tagger=tagger,
        output=output,
        plot=plot,
        seed=seed,
        reading=reader,
    )
    show(result, as_json)
