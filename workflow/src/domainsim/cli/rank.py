"""domainsim rank"""

from pathlib import Path
from typing import Annotated

import typer

import domainsim
from domainsim.api.reader import Reader
from domainsim.cli.options import MeasureAssignments, MeasureId, Seed, Target, measure_options_from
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
    by: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Rank the groups of one table's rows by this field.")
    ] = None,
    measure: MeasureId = DEFAULT_MEASURE,
    assignments: MeasureAssignments = None,
    equal_size: Annotated[
        bool, typer.Option("--equal-size", help="Rank samples of one size instead.")
    ] = False,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Order training corpora for TARGET, best first. Size counts, as it does for the tagger."""
    result = domainsim.rank(
        target,
        candidates,
        by=by,
        measure=measure,
        equal_size=equal_size,
        seed=seed,
        reading=reader,
        **measure_options_from(assignments),
    )
    show(result, as_json)
