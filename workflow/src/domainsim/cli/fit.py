"""domainsim fit"""

from pathlib import Path
from typing import Annotated

import typer

import domainsim
from domainsim.api.reader import Reader
from domainsim.cli.options import MeasureAssignments, settings_from
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora


@reads_corpora
def fit(
    reader: Reader,
    scores: Annotated[Path, typer.Argument(help="A sheet with the columns train, test and score.")],
    measure: Annotated[
        list[str] | None,
        typer.Option("--measure", "-m", metavar="ID", help="Repeatable. Default: the 39 of Table 3.3."),
    ] = None,
    assignments: MeasureAssignments = None,
    score_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column with the scores, if there are several.")
    ] = None,
    distance_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="A column of distances that were computed elsewhere.")
    ] = None,
    score_range: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="LOW HIGH", help="What a score can be. Default: 0 1 or 0 100, if all fit in."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="For tables and plots. Default: SCORES-fit/."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Fit any model's scores to the distances between their corpora, and predict the scores left empty."""
    folder = output or Path(f"{scores.stem}-fit")
    result = domainsim.fit(
        scores,
        measures=measure or None,
        options=settings_from(assignments),
        score_column=score_column,
        distance_column=distance_column,
        score_range=score_range,
        output=folder,
        reading=reader,
    )
    show(result, as_json)
