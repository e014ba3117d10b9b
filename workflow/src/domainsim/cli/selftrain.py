"""domainsim selftrain"""

from pathlib import Path
from typing import Annotated

import typer

import domainsim
from domainsim.api.reader import Reader
from domainsim.cli.options import MeasureId, MetricName, Seed, TaggerName
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora
from domainsim.defaults import DEFAULT_MEASURE, DEFAULT_SEED
from domainsim.errors import DomainsimError
from domainsim.io.output import check_output


@reads_corpora
def selftrain(
    reader: Reader,
    unlabelled: Annotated[
        list[Path], typer.Argument(metavar="UNLABELLED...", help="The corpora to choose from.")
    ],
    train: Annotated[Path, typer.Option(metavar="PATH", help="The tagged training corpus.")],
    target: Annotated[Path, typer.Option(metavar="PATH", help="The text to be tagged.")],
    measure: MeasureId = DEFAULT_MEASURE,
    equal_size: Annotated[
        bool,
        typer.Option("--equal-size/--whole", help="Measure on samples of one size, or on whole corpora."),
    ] = True,
    run: Annotated[
        bool, typer.Option("--run", help="Self-train with the best corpus, and tag the target.")
    ] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="For --run.")] = None,
    tagger: TaggerName = "mbt",
    metric: MetricName = "auto",
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Rank unlabelled corpora for self-training, and say for each whether to expect a gain."""
    from domainsim.io.writing import Output

    if run != bool(output):
        raise DomainsimError("--run and -o FILE go together.")
    to = check_output(output) or "mbt"
    result = domainsim.selftrain(
        unlabelled,
        train=train,
        target=target,
        measure=measure,
        equal_size=equal_size,
        run=run,
        tagger=tagger,
        metric=metric,
        seed=seed,
        reading=reader,
    )
    if result.tagged is not None:
        Output(result.tagged, to=to).write(output)
    show(result, as_json)
