"""Save a table and its figure in a user's folder."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from domainsim.io.output import open_output, together, write_text

if TYPE_CHECKING:
    import pandas as pd


def save_table(folder: Path, name: str, table: "pd.DataFrame", figure: str | None = None) -> None:
    """Write the table as TSV. `figure` names a function in `plotting` that draws it, as 'module:name'."""
    from domainsim.tables import format_table

    with together():
        write_text(folder / f"{name}.tsv", [format_table(table)], "tsv", careful=True)
        if figure:
            from domainsim.plotting.style import render
            from domainsim.references import load

            with TemporaryDirectory() as scratch:
                drawings = [Path(scratch, f"{name}.{kind}") for kind in ("svg", "pdf")]
                render(load(f"domainsim.plotting.{figure}"), table, drawings)
                for drawing in drawings:
                    with open_output(folder / drawing.name, careful=True) as file:
                        file.write(drawing.read_bytes())
