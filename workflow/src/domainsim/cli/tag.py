"""domainsim tag"""

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from domainsim.cli.options import Format, settings_from

logger = logging.getLogger(__name__)


def tag(
    test: Annotated[Path, typer.Argument(help="The text to tag. If it has tags, the accuracy is reported.")],
    train: Annotated[Path, typer.Option(metavar="PATH", help="A tagged corpus to learn from.")],
    tagger: Annotated[str, typer.Option(metavar="NAME", help="majority or mbt.")] = "mbt",
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A tagger setting, as unknown.k=3.")
    ] = None,
    format: Format = None,
) -> None:
    """Train a tagger, and print each word of TEST with its predicted tag."""
    from domainsim.corpus.reading import read_corpus
    from domainsim.corpus.writing import mbt_text
    from domainsim.learners.registry import make_tagger
    from domainsim.learners.tagger import correct_tokens

    model = make_tagger(tagger, **settings_from(assignments))
    training, text = (read_corpus(path, format=format) for path in (train, test))
    predicted = model.fit(training).predict(text)
    sys.stdout.buffer.writelines(chunk.encode() for chunk in mbt_text(predicted))
    if text.tags is not None:
        logger.info("Accuracy: %.2f%%", 100 * correct_tokens(text, predicted).mean())
