"""The job that draws a figure from its points."""

from pathlib import Path

from domainsim.plotting.style import render
from domainsim.references import load
from domainsim.tables import read_table


def write_figure(points: Path, svg: Path, pdf: Path, drawn_by: str) -> None:
    render(load(drawn_by), read_table(points), [svg, pdf])
