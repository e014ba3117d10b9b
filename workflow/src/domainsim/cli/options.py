"""Options that several commands share."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from domainsim.errors import DomainsimError

Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same draw.")]
Target = Annotated[Path, typer.Argument(help="The text to be tagged. Any tags it has are not looked at.")]
MeasureId = Annotated[
    str, typer.Option("--measure", "-m", metavar="ID", help="The distance, or FILE.py:FUNCTION.")
]
MeasureAssignments = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A measure option, as lowercase=true.")
]
TaggerName = Annotated[
    str, typer.Option("--tagger", metavar="NAME", help="majority, mbt, svm, encoder or FILE.py:CLASS.")
]
MetricName = Annotated[
    str,
    typer.Option(
        "--metric",
        metavar="NAME",
        help="accuracy, macro-f1 or span-f1. auto takes span-f1 for tags such as B-PER, and else accuracy.",
    ),
]
OutputFile = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]
OutputFormat = Annotated[
    str | None,
    typer.Option(
        "--to",
        metavar="FORMAT",
        help="mbt, conllu, text, jsonl, json, csv, tsv, parquet or xlsx. "
        "Default: what the output's name says, or else the input's own.",
    ),
]


class Unit(StrEnum):
    ROW = "row"
    SENTENCE = "sentence"


UnitOption = Annotated[Unit, typer.Option(help="Keep a table's rows whole, or cut them into sentences.")]


def settings_from(assignments: Iterable[str] | None) -> dict[str, Any]:
    """From 'key=value' and 'block.key=value'. The settings' own model converts the text."""
    settings: dict[str, Any] = {}
    for assignment in assignments or ():
        path, equals, value = assignment.partition("=")
        *blocks, key = path.split(".")
        block: Any = settings
        for name in blocks:
            block = block.setdefault(name, {}) if isinstance(block, dict) else None
        if not equals or not isinstance(block, dict):
            raise DomainsimError(f"--set {assignment}: write it as KEY=VALUE, and give each key once.")
        block[key] = value
    return settings


def measure_options_from(assignments: Iterable[str] | None) -> dict[str, Any]:
    """Return the measures' options that --set changes, checked and converted."""
    from domainsim.measures.options import MeasureOptions
    from domainsim.settings import parse

    return parse(MeasureOptions, settings_from(assignments), "--set").model_dump(exclude_unset=True)
