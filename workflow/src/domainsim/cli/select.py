"""domainsim select"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import domainsim
from domainsim.api.reader import Reader
from domainsim.cli.options import (
    MeasureAssignments,
    OutputFormat,
    Seed,
    Unit,
    UnitOption,
    measure_options_from,
)
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora
from domainsim.defaults import DEFAULT_SEED
from domainsim.errors import DomainsimError


class Method(StrEnum):
    KEYWORDS = "keywords"
    SEQUENTIAL = "sequential"
    GREEDY = "greedy"
    MOORE_LEWIS = "moore-lewis"
    RANDOM = "random"


@reads_corpora
def select(
    reader: Reader,
    pool: Annotated[
        list[str],
        typer.Argument(metavar="POOL... [-- SNAKEMAKE ARGS]", help="Files or folders to choose from."),
    ],
    target: Annotated[
        Path,
        typer.Option(metavar="PATH", help="Text like that which the model will meet. It needs no labels."),
    ],
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="PATH", help="A file for what is chosen, or FOLDER/ for shards."
        ),
    ],
    fraction: Annotated[
        float | None, typer.Option(metavar="F", help="A budget as a share of the rows.")
    ] = None,
    rows: Annotated[int | None, typer.Option(metavar="N", min=1, help="A budget in rows.")] = None,
    tokens: Annotated[int | None, typer.Option(metavar="N", min=1, help="A budget in tokens.")] = None,
    sentences: Annotated[int | None, typer.Option(metavar="N", min=1, help="A budget in sentences.")] = None,
    unit: UnitOption = Unit.ROW,
    stratify: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Keep the shares of this field's values.")
    ] = None,
    scores: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save each row's score as Parquet, or use those saved there."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Threads, or a profile's jobs. Default: all cores.")
    ] = None,
    profile: Annotated[
        Path | None,
        typer.Option(metavar="NAME", help="Score each file as a job of this Snakemake profile, as slurm."),
    ] = None,
    method: Annotated[
        Method | None, typer.Option(help="Default: keywords with a budget, and sequential without.")
    ] = None,
    measure: Annotated[
        str | None,
        typer.Option("--measure", "-m", metavar="ID", help="Sequential or greedy: the distance to lower."),
    ] = None,
    assignments: MeasureAssignments = None,
    epsilon: Annotated[
        float, typer.Option(metavar="E", help="Sequential: how far the distance may rise.")
    ] = 0,
    step: Annotated[int, typer.Option(metavar="N", min=1, help="Sequential: rows tried together.")] = 1,
    seed: Seed = DEFAULT_SEED,
    to: OutputFormat = None,
    as_json: AsJson = False,
) -> None:
    """Choose the rows or sentences of POOL that suit a target, and write them unchanged."""
    options = measure_options_from(assignments)
    if "epsilon" in options:
        raise DomainsimError("--set epsilon: select cannot set it. --epsilon is the margin of sequential.")
    n_paths = next((place for place, word in enumerate(pool) if place and word.startswith("-")), len(pool))
    result = domainsim.select(
        list(map(Path, pool[:n_paths])),
        target=target,
        method=method and method.value,
        measure=measure,
        tokens=tokens,
        sentences=sentences,
        rows=rows,
        fraction=fraction,
        unit=unit.value,
        stratify=stratify,
        epsilon=epsilon,
        step=step,
        seed=seed,
        output=output,
        to=to,
        scores=scores,
        jobs=jobs,
        profile=profile,
        snakemake_arguments=pool[n_paths:],
        reading=reader,
        **options,
    )
    show(result, as_json)
