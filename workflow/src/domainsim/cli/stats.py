"""domainsim stats"""

from pathlib import Path
from typing import Annotated

import typer

from domainsim.api.reader import Reader
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora


@reads_corpora
def stats(
    reader: Reader,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or archives.")],
    as_json: AsJson = False,
) -> None:
    """Count the tokens and sentences of each domain."""
    from domainsim.api.stats import count

    show(count([reader.from_file(path, or_counts=True) for path in paths]), as_json)
