"""domainsim convert, sample and split"""

from pathlib import Path
from typing import Annotated

import typer

from domainsim.api.reader import Reader
from domainsim.cli.options import OutputFile, OutputFormat, Seed, Unit, UnitOption
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora
from domainsim.defaults import DEFAULT_SEED
from domainsim.errors import DomainsimError, input_error
from domainsim.io.guard import claim_folder
from domainsim.io.output import check_output, together

Input = Annotated[Path, typer.Argument(metavar="PATH", help="A file, folder or archive.")]


@reads_corpora
def convert(
    reader: Reader,
    path: Input,
    to: OutputFormat = None,
    output: OutputFile = None,
    spaces: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Replace a space inside a token.")
    ] = None,
) -> None:
    """Write a corpus in another format."""
    from domainsim.io.writing import Output

    if not check_output(output) and not to:
        raise DomainsimError("give --to FORMAT, or a name such as -o out.jsonl that says the format.")
    Output(*reader.with_source(path), to=to, spaces=spaces).write(output)


@reads_corpora
def sample(
    reader: Reader,
    path: Input,
    tokens: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Draw until there are N tokens.")
    ] = None,
    sentences: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Draw until there are N sentences.")
    ] = None,
    rows: Annotated[int | None, typer.Option(metavar="N", min=1, help="Draw N rows.")] = None,
    unit: UnitOption = Unit.ROW,
    seed: Seed = DEFAULT_SEED,
    to: OutputFormat = None,
    output: OutputFile = None,
) -> None:
    """Draw whole rows or sentences at random. They keep their order and their annotation."""
    from domainsim.api.reshape import draw_sample
    from domainsim.io.writing import Output

    amounts = {"tokens": tokens, "sentences": sentences, "rows": rows}
    asked = [(counting, amount) for counting, amount in amounts.items() if amount]
    if len(asked) != 1:
        raise DomainsimError("give either --tokens N, --sentences N or --rows N.")
    check_output(output)
    writer = Output(*reader.with_source(path), to=to, unit=unit)
    writer.write(output, draw_sample(writer.units, *asked[0], seed, str(path)))


@reads_corpora
def split(
    reader: Reader,
    path: Input,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the folds.")],
    folds: Annotated[int, typer.Option(metavar="K", min=2, help="The number of folds.")] = 5,
    by_document: Annotated[
        bool, typer.Option("--by-document", help="Keep each document in one fold.")
    ] = False,
    unit: UnitOption = Unit.ROW,
    seed: Seed = DEFAULT_SEED,
    to: OutputFormat = None,
    as_json: AsJson = False,
) -> None:
    """Deal a corpus at random into DIR/fold-1 to DIR/fold-K, with its annotation."""
    from domainsim.api.reshape import Split, deal_folds
    from domainsim.io.writing import Output

    claim_folder(output)
    writer = Output(*reader.with_source(path), to=to, unit=unit)
    parts = deal_folds(writer.units, folds, by_document, seed, str(path))
    files = {output / f"fold-{number}{writer.suffix}": part for number, part in enumerate(parts, 1)}
    if stale := sorted(set(output.glob("fold-*")) - set(files)):
        raise input_error(stale[0], "is left from another split, and would pass for a fold. Move it away.")
    with together():
        for file, part in files.items():
            writer.write(file, part, careful=True)
    show(Split({file: writer.units.size_of(part) for file, part in files.items()}), as_json)
