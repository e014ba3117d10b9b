"""The job that reports on the study alone, while the panel is still running."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from domainsim.files import read_json, write_json
from domainsim.replication.report.drawing import write_figures
from domainsim.replication.report.overview import write_overview
from domainsim.replication.report.verdicts import write_claims
from domainsim.replication.report.writing import write_report

logger = logging.getLogger(__name__)


def write_first_report(
    plan: Path,
    corpora: list[Path],
    tables: list[Path],
    figures: list[Path],
    page: Path,
    later: list[str],
    labels: dict[str, str],
    drawn_by: dict[str, str],
    config: dict[str, Any],
) -> None:
    """Take the last steps of a run without a panel, and keep only the page. `later` are sections to omit."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        planned = read_json(plan)
        planned["left_out"] |= {name: "It runs with the panel." for name in later if name in planned["run"]}
        planned["run"] = [name for name in planned["run"] if name not in later]
        plan = folder / plan.name
        write_json(plan, planned)
        judged = {
            output: folder / f"{output.replace('_', '-')}.tsv"
            for output in ("claims", "readings", "evidence", "jackknife", "ratio_law")
        }
        smoothing = config["measure_options"]["renyi_smoothing"]
        write_claims(plan, tables, [], **judged, labels=labels, renyi_smoothing=smoothing, never_run={})
        points, drawings = ([folder / f"{figure}.{kind}" for figure in drawn_by] for kind in ("tsv", "svg"))
        write_overview(judged["jackknife"], [], points)
        write_figures(points, drawings, drawn_by)
        write_report(
            plan=plan,
            claims=judged["claims"],
            corpora=corpora,
            tables=[*tables, judged["jackknife"], judged["ratio_law"]],
            figures=[*figures, *drawings],
            page=page,
            record=folder / "provenance.json",
            summary=folder / "findings.txt",
            config=config,
            notice="This first report is without the panel of corpora. Once the run ends, read report.html.",
        )
    logger.info("A first report, on the study without its panel: %s", page.resolve())
