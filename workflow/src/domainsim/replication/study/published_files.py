"""Where the dissertation's own tables are kept."""

from pathlib import Path

from domainsim.files import PROJECT

FOLDER = PROJECT / "resources" / "published"


def published_path(name: str) -> Path:
    return FOLDER / f"{name}.tsv"
