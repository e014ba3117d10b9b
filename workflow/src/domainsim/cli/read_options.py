"""The flags that say how to read a corpus, which every command that reads one shares."""

import inspect
import os
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from domainsim.api.reader import Reader

_MAX_WORKERS = 8
# Each is a key of `config.Reading`, with its placeholder and its help.
_FLAGS = {
    "format": ("NAME", "The input format, where detection fails."),
    "word_column": ("COLUMN", "The column with the word: a number from 1, or a heading."),
    "tag_column": ("COLUMN", "The column with the tags: a number, a name such as xpos, or a dotted path."),
    "text_field": ("FIELD", "The field with the text: a number, a name, or a dotted path."),
    "sheet": ("NAME", "The sheet to read, in an .xlsx workbook."),
    "encoding": ("NAME", "The encoding of text files, such as cp1250 or gbk."),
    "tokenizer": ("NAME", "How to cut text: standard, english, whitespace, unicode or characters."),
    "domains": ("HOW", "A domain for each of the folders, for each of the files, or one for all."),
    "domain_pattern": ("REGEX", "Its first group finds the domain in sentence ids or file names."),
    "domain_sheet": ("FILE", "A sheet with a file and its domain on each row."),
}
_ALL_TEXTS = typer.Option(
    "--all-texts", help="Keep the BNC and OntoNotes texts that the dissertation leaves out."
)


def _cores() -> int:
    """Those that this process may run on, which in a cluster job are not all that the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def reads_corpora(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's first parameter, a `Reader`, by the flags that make one."""

    @wraps(command)
    def wrapped(**arguments: Any) -> None:
        flags = {name: value for name in (*_FLAGS, "all_texts") if (value := arguments.pop(name))}
        command(Reader(flags, workers=min(_MAX_WORKERS, _cores())), **arguments)

    def flag(name: str, kind: Any, option: Any, default: Any) -> inspect.Parameter:
        keyword = inspect.Parameter.KEYWORD_ONLY
        return inspect.Parameter(name, keyword, default=default, annotation=Annotated[kind, option])

    parameters = list(inspect.signature(command).parameters.values())[1:]
    for name, (metavar, text) in _FLAGS.items():
        option = typer.Option(f"--{name.replace('_', '-')}", metavar=metavar, help=text)
        parameters.append(flag(name, str | None, option, None))
    parameters.append(flag("all_texts", bool, _ALL_TEXTS, False))
    wrapped.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapped.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapped
