"""What commands print: a table for people, or JSON for programs."""

import sys
from typing import Annotated

import typer

from domainsim.api.results import Result, print_result
from domainsim.io.output import writing_standard_output
from domainsim.progress import paused

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]


def show(result: Result, as_json: bool) -> None:
    if sys.stdout:  # it is None if the shell has closed it
        with paused(), writing_standard_output():
            print_result(result, as_json, sys.stdout)
