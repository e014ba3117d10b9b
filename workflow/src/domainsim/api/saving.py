"""Save tables and figures, and check beforehand that no input would be harmed."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from domainsim.errors import input_error

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)


def save_table(folder: Path, name: str, table: "pd.DataFrame", figure: str | None = None) -> None:
    """Write the table as TSV. `figure` names a function in `plotting` that draws it, as 'module:name'."""
    from domainsim.tables import write_table

    write_table(table, real_path(folder / f"{name}.tsv"))
    if figure:
        from domainsim.plotting.style import render
        from domainsim.references import load

        # The suffix chooses the format, so a link to a file with another suffix cannot be followed.
        paths = [folder / f"{name}.{kind}" for kind in ("svg", "pdf")]
        paths = [real_path(path) if real_path(path).suffix == path.suffix else path for path in paths]
        render(load(f"domainsim.plotting.{figure}"), table, paths)


def real_path(path: Path) -> Path:
    """Where a link leads. That file is replaced, and the link stays."""
    return Path(os.path.realpath(path))


def check_output(path: Path | None, *inputs: Path) -> None:
    """Refuse, before the work starts, a path that cannot be written or that would change an input."""
    if path is not None:
        check_replaceable(path, *inputs)
        _warn_if_inside(path, inputs)


def check_output_folder(folder: Path | None, *inputs: Path) -> None:
    if folder is not None:
        if folder.exists() and not folder.is_dir():
            raise input_error(folder, "is a file. Name a folder to write in.")
        _warn_if_inside(folder, inputs)


def check_replaceable(path: Path, *inputs: Path) -> None:
    if path.is_dir():
        raise input_error(path, "is a folder. Name a file to write.")
    for source in inputs:
        if real_path(path) == real_path(source) or (path.exists() and _is_inside(path, source)):
            raise input_error(path, "is part of the input, and would be overwritten. Write to another file.")


def _warn_if_inside(path: Path, inputs: Iterable[Path]) -> None:
    folders = [source for source in inputs if source.is_dir() and _is_inside(path, source)]
    if folders:
        logger.warning(
            "%s lies inside the input %s, and may be read as part of it next time. Move it out.",
            path,
            folders[0],
        )


def _is_inside(path: Path, source: Path) -> bool:
    """A link is inside if either the link itself or the file that it leads to is."""
    places = [real_path(path)]
    if path.is_symlink():
        places.append(real_path(path.parent) / path.name)
    return any(place.is_relative_to(real_path(source)) for place in places)
