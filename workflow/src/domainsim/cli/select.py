"""domainsim select"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from domainsim.api.reader import Reader
from domainsim.api.results import Warnings
from domainsim.cli.options import OutputFormat, Seed, Unit, UnitOption
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora
from domainsim.defaults import DEFAULT_MEASURE, DEFAULT_SEED
from domainsim.io.output import check_output


class Method(StrEnum):
    SEQUENTIAL = "sequential"
    GREEDY = "greedy"
    MOORE_LEWIS = "moore-lewis"
    RANDOM = "random"


@reads_corpora
def select(
    reader: Reader,
    pool: Annotated[Path, typer.Argument(help="The rows or sentences to choose from.")],
    target: Annotated[
        Path, typer.Option(metavar="PATH", help="Text like that to be tagged. It needs no tags.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="For what is chosen.")],
    method: Annotated[
        Method, typer.Option(help="sequential is the dissertation's; the others need a budget.")
    ] = Method.SEQUENTIAL,
    measure: Annotated[
        str | None,
        typer.Option(
            "--measure", "-m", metavar="ID", help=f"The distance to lower. Default: {DEFAULT_MEASURE}."
        ),
    ] = None,
    tokens: Annotated[int | None, typer.Option(metavar="N", min=1, help="A budget in tokens.")] = None,
    sentences: Annotated[int | None, typer.Option(metavar="N", min=1, help="A budget in sentences.")] = None,
    rows: Annotated[int | None, typer.Option(metavar="N", min=1, help="A budget in rows.")] = None,
    fraction: Annotated[
        float | None, typer.Option(metavar="F", help="A budget as a share of the rows.")
    ] = None,
    unit: UnitOption = Unit.ROW,
    epsilon: Annotated[
        float, typer.Option(metavar="E", help="Sequential: how far the distance may rise.")
    ] = 0,
    step: Annotated[int, typer.Option(metavar="N", min=1, help="Sequential: rows tried together.")] = 1,
    seed: Seed = DEFAULT_SEED,
    to: OutputFormat = None,
    as_json: AsJson = False,
) -> None:
    """Choose the rows or sentences of POOL that suit a target, and write them unchanged."""
    from domainsim.api.select import Selector
    from domainsim.io.writing import Output

    budget = {"tokens": tokens, "sentences": sentences, "rows": rows}
    selector = Selector(method.value, measure, budget, fraction, epsilon, step, seed)
    check_output(output)
    writer = Output(*reader.with_source(pool), to=to, unit=unit)
    result = selector.choose(writer.units, reader.from_file(target), Warnings())
    writer.write(output, result.indices)
    show(result, as_json)
