"""The entry point. Each command imports the library only when it runs, so `--help` is quick."""

import logging
import os
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, TextIO

import typer

from domainsim.cli import (
    budget,
    distance,
    estimate,
    features,
    fit,
    predict,
    rank,
    replicate,
    reshape,
    runs,
    select,
    selftrain,
    significance,
    stats,
    tag,
)
from domainsim.errors import DomainsimError, explain_os_error
from domainsim.io.guard import guarded
from domainsim.io.output import writing_standard_output
from domainsim.printable import PrintableFormatter, printable
from domainsim.progress import paused, shows

app = typer.Typer(
    help="Distances between corpora, and the tagging accuracy that they predict.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(replicate.replicate)  # Snakemake shows its own progress
_COMMANDS: tuple[Callable[..., None], ...] = (
    stats.stats,
    reshape.convert,
    reshape.sample,
    reshape.split,
    distance.distance,
    tag.tag,
    predict.predict,
    budget.budget,
    estimate.estimate,
    rank.rank,
    fit.fit,
    select.select,
    selftrain.selftrain,
    features.features,
    significance.significance,
    runs.compare,
    runs.export,
    runs.verify,
)
for command in _COMMANDS:
    app.command()(shows(f"Running {command.__name__}", also_as_lines=True)(command))


def _print_version(asked: bool) -> None:
    if asked:
        print(f"domainsim {version('domainsim')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


@guarded()
def _run(arguments: list[str] | None) -> None:
    """Let a broken pipe out: Typer and Rich turn it into status 1, and a flush at exit into status 120."""
    try:
        app(arguments, prog_name="domainsim")
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        if sys.stdout and not stop.code:
            with writing_standard_output():
                sys.stdout.flush()
        raise


class _BesideProgress(logging.StreamHandler[TextIO]):
    """Gives each message a line of its own, where a progress bar may be."""

    def emit(self, record: logging.LogRecord) -> None:
        with paused():
            super().emit(record)


def main(arguments: list[str] | None = None) -> None:
    """Results go to standard output. Bad input gives one message on standard error, and status 2."""
    handler = _BesideProgress()
    handler.setFormatter(PrintableFormatter())
    logger = logging.getLogger("domainsim")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        _run(arguments)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (DomainsimError, OSError) as error:
        message = explain_os_error(error) if isinstance(error, OSError) else str(error)
        print(f"Error: {printable(message)}", file=sys.stderr)
        sys.exit(2)
    finally:
        logger.removeHandler(handler)
