"""domainsim select"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from domainsim.cli.options import DEFAULT_SEED, OutputFormat, Seed
from domainsim.cli.output import AsJson, check_output, emit, print_json, print_table
from domainsim.cli.reading import Reader, reads_corpora
from domainsim.errors import DomainsimError


class Method(StrEnum):
    SEQUENTIAL = "sequential"
    GREEDY = "greedy"
    MOORE_LEWIS = "moore-lewis"
    RANDOM = "random"


@reads_corpora
def select(
    read: Reader,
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
    ] = "renyi:0.99",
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
    import numpy as np
    from rich.console import Console
    from rich.progress import Progress

    from domainsim.config.measure_options import MeasureOptions
    from domainsim.corpus.io.writing import Output
    from domainsim.measures.distance import apply_by_id
    from domainsim.measures.profile import Profile, comparable
    from domainsim.measures.registry import parse_measure
    from domainsim.methods.selection.rivals import greedy_order, moore_lewis_order, within_budget
    from domainsim.methods.selection.sequential import select_sequentially
    from domainsim.seeds import stream

    parsed = parse_measure(measure)
    if not np.isfinite(epsilon):
        raise DomainsimError(f"--epsilon {epsilon}: give a finite number.")
    if method != Method.SEQUENTIAL and not (tokens or sentences):
        raise DomainsimError(f"the method {method} needs a budget. Give --tokens N or --sentences N.")
    if method == Method.GREEDY and not (parsed.id.startswith("renyi") and (parsed.parameter or 0) < 1):
        raise DomainsimError(
            "the greedy method works with Rényi below 1 only. Use -m renyi:0.99, or another method."
        )
    check_output(output, pool, target)
    whole, verbatim = read.with_source(pool)
    writer = Output(whole, verbatim, to)
    shuffle = stream(seed, "select").permutation(whole.n_sentences)
    candidates, text = comparable([whole.take(shuffle), read(target)])

    with Progress(console=Console(file=sys.stderr)) as bar:
        task = bar.add_task("Selecting", total=whole.n_sentences)
        if method == Method.SEQUENTIAL:
            order = select_sequentially(
                candidates,
                text,
                parsed,
                MeasureOptions(),
                epsilon,
                step,
                lambda n: bar.update(task, completed=n),
            )
        elif method == Method.GREEDY:
            order = greedy_order(candidates, text, tokens or whole.n_tokens, parsed.parameter or 0)
        else:
            order = (
                np.arange(len(shuffle)) if method == Method.RANDOM else moore_lewis_order(candidates, text)
            )
        bar.update(task, completed=whole.n_sentences)
        # Written before the bar is closed, which ends the command if its reader has gone.
        order = within_budget(order[:sentences], candidates.lengths, tokens or whole.n_tokens)
        emit(writer.text(np.sort(shuffle[order])), output)

    result = {
        name: {
            "sentences": corpus.n_sentences,
            "tokens": corpus.n_tokens,
            "distance": apply_by_id(parsed.id, Profile(text), Profile(corpus)),
        }
        for name, corpus in (("pool", candidates), ("selected", candidates.take(order)))
    }
    if as_json:
        print_json({**result, "method": method, "measure": parsed.id})
    else:
        rows = [
            (name, f"{r['sentences']:,}", f"{r['tokens']:,}", f"{r['distance']:.4g}")
            for name, r in result.items()
        ]
        print_table(["", "sentences", "tokens", parsed.id], rows)
