"""domainsim distance"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domainsim.api.reader import Reader
from domainsim.cli.options import MeasureAssignments, Seed, settings_from
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora
from domainsim.defaults import DEFAULT_MEASURE, DEFAULT_SEED
from domainsim.errors import DomainsimError
from domainsim.io.guard import claim_folder
from domainsim.io.output import together

if TYPE_CHECKING:
    from domainsim.api.comparison import Comparison
    from domainsim.api.matrix import DistanceMatrices

DEFAULT_MEASURES = ["kl", DEFAULT_MEASURE, "js", "suwr", "unknown-tokens"]


@reads_corpora
def distance(
    reader: Reader,
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="TEST TRAIN [MORE]...", help="With more paths, or one with several domains: a matrix."
        ),
    ],
    measure: Annotated[
        list[str] | None,
        typer.Option(
            "--measure", "-m", metavar="ID", help=f"Repeatable. Default: {', '.join(DEFAULT_MEASURES)}."
        ),
    ] = None,
    assignments: MeasureAssignments = None,
    bootstrap: Annotated[
        int, typer.Option(metavar="N", min=0, help="95% intervals from N resamples, say 200.")
    ] = 0,
    stability: Annotated[
        bool, typer.Option("--stability", help="Show how the distance moves with size.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the words behind the first measure.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="For tables and plots.")
    ] = None,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Measure how far TEST lies from TRAIN. The order matters, and tags are not needed."""
    from domainsim.api.arguments import as_measures
    from domainsim.measures.options import MeasureOptions
    from domainsim.settings import parse

    options = parse(MeasureOptions, settings_from(assignments), "--set")
    claim_folder(output)
    result: Comparison | DistanceMatrices
    if len(paths) == 2:
        from domainsim.api.comparison import compare_pair

        test, train = paths
        result = compare_pair(
            test,
            train,
            as_measures(measure or DEFAULT_MEASURES),
            options,
            bootstrap=bootstrap,
            stability=stability,
            explain=explain,
            seed=seed,
            reader=reader,
        )
    elif bootstrap or stability or explain:
        raise DomainsimError("--bootstrap, --stability and --explain are for one pair. Give TEST and TRAIN.")
    else:
        from domainsim.api.matrix import compare_all

        measures = as_measures(measure or DEFAULT_MEASURES[0])
        corpora = reader.as_named_corpora(paths, "paths", by_domain=True, or_counts=True)
        result = compare_all(corpora, measures, options)
    if output:
        with together():
            result.save(output)
    show(result, as_json)
