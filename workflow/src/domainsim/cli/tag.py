"""domainsim tag"""

import logging
from pathlib import Path
from typing import Annotated

import typer

from domainsim.api.reader import Reader
from domainsim.cli.options import MetricName, OutputFile, TaggerName, settings_from
from domainsim.cli.read_options import reads_corpora
from domainsim.errors import DomainsimError
from domainsim.io.output import check_output

logger = logging.getLogger(__name__)


@reads_corpora
def tag(
    reader: Reader,
    test: Annotated[Path, typer.Argument(help="The text to tag. If it has tags, the score is reported.")],
    train: Annotated[Path, typer.Option(metavar="PATH", help="A tagged corpus to learn from.")],
    tagger: TaggerName = "mbt",
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A tagger setting, as unknown.k=3.")
    ] = None,
    output: OutputFile = None,
    metric: MetricName = "auto",
) -> None:
    """Train a tagger, and print each word of TEST with its predicted tag."""
    from domainsim.api.tag import train_and_tag
    from domainsim.io.writing import Output
    from domainsim.learners.registry import make_tagger

    to = check_output(output) or "mbt"
    settings = settings_from(assignments)
    if "name" in settings:
        raise DomainsimError("--set name: no tagger has that setting. Choose the tagger with --tagger NAME.")
    model = make_tagger(tagger, **settings)
    tagged = train_and_tag(model, reader.from_file(train), reader.from_file(test), metric)
    Output(tagged.corpus, to=to).write(output)
    if tagged.score:
        logger.info("%s", tagged.score)
