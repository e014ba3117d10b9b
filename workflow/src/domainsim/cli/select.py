"""domainsim select"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from domainsim.api.reader import Reader
from domainsim.cli.options import OutputFormat, Seed
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora
from domainsim.defaults import DEFAULT_MEASURE, DEFAULT_SEED
from domainsim.io.guard import claim


class Method(StrEnum):
    SEQUENTIAL = "sequential"
    GREEDY = "greedy"
    MOORE_LEWIS = "moore-lewis"
    RANDOM = "random"


@reads_corpora
def select(
    reader: Reader,
    pool: Annotated[Path, typer.Argument(help="The sentences to choose from.")],
    target: Annotated[
        Path, typer.Option(metavar="PATH", help="Text like that to be tagged. It needs no tags.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="For the chosen sentences.")],
    method: Annotated[
        Method, typer.Option(help="sequential is the dissertation's; the others need a budget.")
    ] = Method.SEQUENTIAL,
    measure: Annotated[
        str, typer.Option("--measure", "-m", metavar="ID", help="The distance to lower.")
    ] = DEFAULT_MEASURE,
    tokens: Annotated[int | None, typer.Option(metavar="N", min=1, help="A budget in tokens.")] = None,
    sentences: Annotated[int | None, typer.Option(metavar="N", min=1, help="A budget in sentences.")] = None,
    epsilon: Annotated[
        float, typer.Option(metavar="E", help="Sequential: how far the distance may rise.")
    ] = 0,
    step: Annotated[int, typer.Option(metavar="N", min=1, help="Sequential: sentences tried together.")] = 1,
    seed: Seed = DEFAULT_SEED,
    to: OutputFormat = None,
    as_json: AsJson = False,
) -> None:
    """Choose the sentences of POOL that suit a target, and write them with their annotation."""

    from domainsim.api.select import Selector
    from domainsim.io.writing import Output

    selector = Selector(method.value, measure, tokens, sentences, epsilon, step, seed)
    claim(output)
    pool_corpus, verbatim = reader.with_source(pool)
    writer = Output(pool_corpus, verbatim, to)
    target_corpus = reader.from_file(target)

    result = selector.choose(pool_corpus, target_corpus)
    writer.write(output, result.indices)
    show(result, as_json)
