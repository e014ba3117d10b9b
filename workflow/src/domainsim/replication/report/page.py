"""The report: one HTML file that needs no other."""

import base64
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.errors import counted
from domainsim.files import PACKAGE, StrPath
from domainsim.labels import is_synthetic
from domainsim.learners.registry import headline_tagger, tagger_label
from domainsim.printable import printable
from domainsim.replication.evidence import wording
from domainsim.replication.report.contents import contents
from domainsim.replication.report.findings import findings
from domainsim.replication.report.layout import Grid, compared, grid
from domainsim.replication.report.overview import overview
from domainsim.replication.report.section import OVERVIEW
from domainsim.replication.report.verdicts import KEY, judged, with_panel
from domainsim.replication.sections.claims import claims_and_controls
from domainsim.replication.sections.panel.section import PANEL_PARTS
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.columns import SCORING
from domainsim.replication.study.members import DEFAULT_READING, READING_NAMES
from domainsim.replication.study.published import PUBLISHED, in_text, published_table
from domainsim.scoring.metrics import TITLES

TEMPLATES = Path(__file__).parent / "templates"


def render_report(
    claims: pd.DataFrame,
    tables: Mapping[str, pd.DataFrame],
    figures: Sequence[StrPath],
    plan: Mapping[str, Any],
    provenance: Mapping[str, Any],
) -> str:
    """Each section's `page.html` can use all that is put in the templates' globals here."""

    def ours(name: str, columns: Sequence[str] | None = None, **wanted: object) -> pd.DataFrame:
        """One of our tables: these columns, of the rows that have the wanted values."""
        table = tables[name]
        hidden = ("corpus", *SCORING) if "tag_column" in table else ("corpus",)  # headings give these
        table = table[
            [column for column in table if column not in hidden and not column.startswith(PUBLISHED)]
        ]
        for column, value in wanted.items():
            table = table[table[column] == value].drop(columns=column)
        return table if columns is None else table[list(columns)]

    def both(name: str, columns: Sequence[str] | None = None) -> Grid:
        """One of our tables beside the published one: these columns, or else those that were published."""
        return compared(name, ours(name, columns or list(published_table(name))))

    def image(name: str) -> str:
        (path,) = (path for path in map(Path, figures) if path.stem == name)
        return f"data:image/svg+xml;base64,{base64.b64encode(path.read_bytes()).decode()}"

    environment = Environment(
        loader=FileSystemLoader([TEMPLATES, PACKAGE / "replication" / "sections"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = "{:,.0f}".format
    environment.filters["counted"] = counted
    environment.tests["synthetic"] = is_synthetic
    environment.globals |= {
        "ours": ours,
        "published": published_table,
        "in_text": in_text(),
        "compared": compared,
        "both": both,
        "grid": grid,
        "image": image,
        "headline_tagger": headline_tagger,
        "tagger_label": tagger_label,
        "METRIC_TITLES": TITLES,
        "DEFAULT_MEASURE": DEFAULT_MEASURE,
        "DEFAULT_READING": DEFAULT_READING,
        "READING_NAMES": READING_NAMES,
        "FIGURES": {
            name: figure
            for part in (*SECTIONS.values(), *PANEL_PARTS.values(), OVERVIEW)
            for name, figure in part.figures.items()
        },
        "SECTIONS": SECTIONS,
        "wording": wording,
        "tables": tables,
        "plan": plan,
        **provenance,
    }
    own = judged(tables["jackknife"])
    page = environment.get_template("report.html").render(
        findings=findings(tables),
        overview=overview(tables),
        contents=contents(plan),
        declared={(claim.id, claim.reading): (section, claim) for section, claim in claims_and_controls()},
        notes=dict(zip(claims["id"], claims["note"].fillna(""), strict=True)),
        in_study=_by_test(own),
        in_panel=_by_test(with_panel(own, tables).query("in_panel == 1")),
        panel_parts=PANEL_PARTS if "panel" in tables else {},
        config_text=yaml.safe_dump(provenance["config"], sort_keys=False, default_flow_style=None),
    )
    return printable(page)


def _by_test(evidence: pd.DataFrame) -> dict[tuple[str, ...], list[dict[Any, Any]]]:
    """Return the rows of each claim, part and control, by its id and reading."""
    rows: dict[tuple[str, ...], list[dict[Any, Any]]] = {}
    for row in evidence.to_dict("records"):
        rows.setdefault(tuple(row[key] for key in KEY), []).append(row)
    return rows
