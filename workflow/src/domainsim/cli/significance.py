"""domainsim significance"""

from pathlib import Path
from typing import Annotated

import typer

import domainsim
from domainsim.api.reader import Reader
from domainsim.cli.options import MetricName, Seed
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora
from domainsim.defaults import DEFAULT_SEED


@reads_corpora
def significance(
    reader: Reader,
    gold: Annotated[Path, typer.Argument(help="The text with its right tags.")],
    system_a: Annotated[Path, typer.Argument(help="The same text as one system tagged it.")],
    system_b: Annotated[Path, typer.Argument(help="And as the other did.")],
    shuffles: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**8, help="For the approximate test.")
    ] = 10_000,
    metric: MetricName = "auto",
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Test whether two taggings differ in their score, by swapping their sentences at random."""
    result = domainsim.significance(
        gold, system_a, system_b, metric=metric, shuffles=shuffles, seed=seed, reading=reader
    )
    show(result, as_json)
