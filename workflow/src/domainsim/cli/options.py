"""Options that several commands share."""

from collections.abc import Iterable
from typing import Annotated, Any

import typer

from domainsim.errors import DomainsimError

Format = Annotated[
    str | None, typer.Option("--format", metavar="NAME", help="The input format, if detection gets it wrong.")
]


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
