"""domainsim predict"""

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
def predict(
    reader: Reader,
    target: Target,
    train: Annotated[Path, typer.Option(metavar="PATH", help="The tagged training corpus.")],
    calibrate: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Tagged text of other domains, not to be trained on.")
    ] = None,
    tagger: TaggerName = "mbt",
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Estimate the accuracy on TARGET of a tagger trained on a corpus, with a 95% interval."""
    result = domainsim.predict(
        target, train=train, calibrate=calibrate, tagger=tagger, seed=seed, reading=reader
    )
    show(result, as_json)
