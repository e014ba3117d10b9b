"""domainsim features"""

from pathlib import Path
from typing import Annotated

import typer

import domainsim
from domainsim.cli.options import Seed
from domainsim.cli.output import AsJson, show
from domainsim.defaults import DEFAULT_SEED


def features(
    test: Annotated[
        Path, typer.Argument(help="Instances like those to be classified. Their class is not used.")
    ],
    train: Annotated[Path, typer.Argument(help="Training instances: TiMBL's columns, or CSV.")],
    class_column: Annotated[
        str | None,
        typer.Option(
            "--class", metavar="COLUMN", help="Its name or number. Default: class, label, or the last."
        ),
    ] = None,
    header: Annotated[
        bool | None, typer.Option(help="Whether the first row has names. Default: detect.")
    ] = None,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Flag the features whose values shift between TRAIN and TEST as a harmful feature's would."""
    result = domainsim.features(test, train, class_column=class_column, header=header, seed=seed)
    show(result, as_json)
