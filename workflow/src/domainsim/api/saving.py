"""Save a table and its figure in a user's folder."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from domainsim.errors import input_error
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


def check_plot_name(path: Path | None) -> None:
    if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise input_error(path, "is no name for a plot. Let it end in .png, .svg or .pdf.")


def save_plot(path: Path, figure: str, points: "pd.DataFrame") -> None:
    """Write one plot. `figure` names the function in `plotting` that draws the points, as 'module:name'."""
    from domainsim.plotting.style import render
    from domainsim.references import load

    check_plot_name(path)
    with TemporaryDirectory() as scratch, open_output(path) as file:
        drawing = Path(scratch, path.name.lower())
        render(load(f"domainsim.plotting.{figure}"), points, [drawing])
        file.write(drawing.read_bytes())
