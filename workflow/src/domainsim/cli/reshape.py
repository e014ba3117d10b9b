"""domainsim convert, sample and split"""

from pathlib import Path
from typing import Annotated

import typer

from domainsim.api.reader import Reader
from domainsim.cli.options import OutputFile, OutputFormat, Seed
from domainsim.cli.output import AsJson, show
from domainsim.cli.read_options import reads_corpora
from domainsim.defaults import DEFAULT_SEED
from domainsim.errors import DomainsimError, input_error
from domainsim.io.guard import claim
from domainsim.io.output import together

Input = Annotated[Path, typer.Argument(metavar="PATH", help="A file, folder or archive.")]


@reads_corpora
def convert(
    reader: Reader,
    path: Input,
    to: Annotated[str, typer.Option(metavar="FORMAT", help="mbt, conllu or text.")],
    output: OutputFile = None,
    spaces: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Replace a space inside a token.")
    ] = None,
) -> None:
    """Write a corpus's words and tags in another format."""
    from domainsim.api.reshape import replace_spaces
    from domainsim.io.writing import Output

    claim(output)
    corpus = reader.from_file(path)
    if spaces is not None:
        corpus = replace_spaces(corpus, spaces)
    Output(corpus, to=to).write(output)


@reads_corpora
def sample(
    reader: Reader,
    path: Input,
    tokens: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Draw until there are N tokens.")
    ] = None,
    sentences: Annotated[int | None, typer.Option(metavar="N", min=1, help="Draw N sentences.")] = None,
    seed: Seed = DEFAULT_SEED,
    to: OutputFormat = None,
    output: OutputFile = None,
) -> None:
    """Draw whole sentences at random. They keep their order and their annotation."""
    from domainsim.api.reshape import draw_sample
    from domainsim.io.writing import Output

    size = tokens or sentences
    if size is None or (tokens and sentences):
        raise DomainsimError("give either --tokens N or --sentences N.")
    claim(output)
    corpus, verbatim = reader.with_source(path)
    drawn = draw_sample(corpus, size, "tokens" if tokens else "sentences", seed, str(path))
    Output(corpus, verbatim, to).write(output, drawn)


@reads_corpora
def split(
    reader: Reader,
    path: Input,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the folds.")],
    folds: Annotated[int, typer.Option(metavar="K", min=2, help="The number of folds.")] = 5,
    by_document: Annotated[
        bool, typer.Option("--by-document", help="Keep each document in one fold.")
    ] = False,
    seed: Seed = DEFAULT_SEED,
    to: OutputFormat = None,
    as_json: AsJson = False,
) -> None:
    """Deal a corpus at random into DIR/fold-1 to DIR/fold-K, with its annotation."""
    from domainsim.api.reshape import Split, deal_folds
    from domainsim.io.writing import Output

    corpus, verbatim = reader.with_source(path)
    parts = deal_folds(corpus, folds, by_document, seed, str(path))
    writer = Output(corpus, verbatim, to)
    files = {output / f"fold-{number}{writer.suffix}": part for number, part in enumerate(parts, 1)}

    if stale := sorted(set(output.glob("fold-*")) - set(files)):
        raise input_error(stale[0], "is left from another split, and would pass for a fold. Move it away.")

    with together():
        for file, part in files.items():
            writer.write(file, part, careful=True)
    show(Split(corpus, files), as_json)
