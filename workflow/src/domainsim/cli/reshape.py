"""domainsim convert, sample and split"""

from pathlib import Path
from typing import Annotated

import typer

from domainsim.cli.options import DEFAULT_SEED, OutputFile, OutputFormat, Seed
from domainsim.cli.output import (
    AsJson,
    check_output,
    check_output_folder,
    check_replaceable,
    emit,
    print_json,
    print_table,
)
from domainsim.cli.reading import Reader, reads_corpora
from domainsim.errors import DomainsimError, counted, input_error

Input = Annotated[Path, typer.Argument(metavar="PATH", help="A file, folder or archive.")]


@reads_corpora
def convert(
    read: Reader,
    path: Input,
    to: Annotated[str, typer.Option(metavar="FORMAT", help="mbt, conllu or text.")],
    output: OutputFile = None,
    spaces: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Replace a space inside a token.")
    ] = None,
) -> None:
    """Write a corpus's words and tags in another format."""
    from domainsim.corpus.io.writing import Output
    from domainsim.corpus.vocabulary import Vocabulary

    check_output(output, path)
    corpus = read(path)
    if spaces is not None:
        spellings = [spaces.join(word.split()) for word in corpus.vocabulary]
        corpus = corpus.with_vocabulary(Vocabulary(spellings), spellings)
    emit(Output(corpus, to=to).text(), output)


@reads_corpora
def sample(
    read: Reader,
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
    from domainsim.corpus.io.writing import Output
    from domainsim.corpus.sampling import Unit, draw, size_of
    from domainsim.seeds import stream

    if (tokens is None) == (sentences is None):
        raise DomainsimError("give either --tokens N or --sentences N.")
    check_output(output, path)
    corpus, verbatim = read.with_source(path)
    unit: Unit = "tokens" if tokens else "sentences"
    size = tokens or sentences or 0
    if size > (available := size_of(corpus.lengths, unit)):
        raise input_error(path, f"has {available:,} {unit}, so {size:,} cannot be drawn. Ask for fewer.")
    emit(Output(corpus, verbatim, to).text(draw(corpus.lengths, size, unit, stream(seed, "sample"))), output)


@reads_corpora
def split(
    read: Reader,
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
    from dataclasses import replace

    import numpy as np

    from domainsim.corpus.domains import merge_domains
    from domainsim.corpus.folds import Unit, cut_folds
    from domainsim.corpus.io.writing import Output

    corpus, verbatim = read.with_source(path)
    unit: Unit = "document" if by_document else "sentence"
    if (size := len(np.unique(corpus.document_ids)) if by_document else corpus.n_sentences) < folds:
        remedy = "Ask for fewer folds, or leave out --by-document." if by_document else "Ask for fewer."
        raise input_error(path, f"has {counted(size, unit)}, too few for {folds} folds. {remedy}")
    writer = Output(corpus, verbatim, to)
    files = [output / f"fold-{number}{writer.suffix}" for number in range(1, folds + 1)]
    for file in files:
        check_replaceable(file, path)
    if stale := sorted(set(output.glob("fold-*")) - set(files)):
        raise input_error(stale[0], "is left from another split, and would pass for a fold. Move it away.")
    check_output_folder(output, path)
    whole = replace(merge_domains(corpus, {"all": corpus.domains}), name="corpus")
    parts = cut_folds(whole, folds, unit, seed).parts.values()
    sizes = []
    for file, part in zip(files, parts, strict=True):
        emit(writer.text(part), file)
        sizes.append({"path": str(file), "tokens": int(corpus.lengths[part].sum()), "sentences": len(part)})
    if as_json:
        print_json({"folds": sizes})
    else:
        print_table(
            ["file", "tokens", "sentences"], ([str(value) for value in size.values()] for size in sizes)
        )
