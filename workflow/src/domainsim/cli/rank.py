"""domainsim rank"""

from pathlib import Path
from typing import Annotated

import typer

import domainsim
from domainsim.api.reader import Reader
from domainsim.cli.options import MeasureId, Seed, Target
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora
from domainsim.defaults import DEFAULT_MEASURE, DEFAULT_SEED


@reads_corpora
def rank(
    reader: Reader,
    target: Target,
    candidates: Annotated[
        list[Path], typer.Argument(metavar="CANDIDATE...", help="Or one path with several domains.")
    ],
    measure: MeasureId = DEFAULT_MEASURE,
    equal_size: Annotated[
        bool, typer.Option("--equal-size", help="Rank samples of one size instead.")
    ] = False,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Order training corpora for TARGET, best first. Size counts, as it does for the tagger."""
    result = domainsim.rank(
        target, candidates, measure=measure, equal_size=equal_size, seed=seed, reading=reader
    )
    show(result, as_json)
