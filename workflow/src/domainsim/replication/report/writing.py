"""The jobs that write the report, without and with the variants' verdicts."""

from pathlib import Path
from typing import Any

from domainsim.files import read_json, write_json, write_text
from domainsim.replication.report.findings import findings
from domainsim.replication.report.page import render_report
from domainsim.replication.report.provenance import provenance
from domainsim.replication.report.robustness import BASE, robustness
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.config.study import Config
from domainsim.replication.study.loading import config_model
from domainsim.tables import read_table, read_tables, write_table


def write_report(
    plan: Path,
    claims: Path,
    corpora: list[Path],
    tables: list[Path],
    figures: list[Path],
    page: Path,
    record: Path,
    summary: Path,
    config: dict[str, Any],
    notice: str = "",
) -> None:
    """The page starts with the `notice`, if there is one."""
    verdicts, results = read_table(claims), read_tables(tables)
    made_from = provenance(_parsed(config), corpora, results)
    write_json(record, made_from)
    made_from["warnings"] += [notice] if notice else []
    write_text(summary, "".join(f"{finding}\n" for finding in findings(results)))
    write_text(page, render_report(verdicts, results, figures, read_json(plan), made_from))


def write_robustness(
    plan: Path,
    claims: Path,
    corpora: list[Path],
    tables: list[Path],
    figures: list[Path],
    unknown_rate: list[Path],
    variant_claims: list[Path],
    variant_jackknives: list[Path],
    table: Path,
    page: Path,
    config: dict[str, Any],
) -> None:
    verdicts = read_table(claims)
    results = read_tables([*tables, *unknown_rate])
    by_variant = {BASE: verdicts, **read_tables(variant_claims)}
    replicates = [results["jackknife"], *map(read_table, variant_jackknives)]
    results["robustness"] = robustness(by_variant, dict(zip(by_variant, replicates, strict=True)))
    write_table(results["robustness"], table)
    made_from = provenance(_parsed(config), corpora, results)
    write_text(page, render_report(verdicts, results, figures, read_json(plan), made_from))


def _parsed(values: dict[str, Any]) -> Config:
    return config_model(SECTIONS)(**values)
