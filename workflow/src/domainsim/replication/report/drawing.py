"""The job that draws a section's figures from their points."""

from pathlib import Path

from domainsim.plotting.style import render
from domainsim.references import load
from domainsim.tables import read_tables


def write_figures(points: list[Path], drawings: list[Path], drawn_by: dict[str, str]) -> None:
    for name, table in read_tables(points).items():
        render(load(drawn_by[name]), table, [path for path in drawings if path.stem == name])
