"""What the terminal says when a run has finished."""

import csv
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

from domainsim.files import read_json
from domainsim.printable import printable
from domainsim.replication.sections.registry import SECTIONS

_PAGES = {"Report": "report.html", "Report with robustness": "report-robustness.html"}
#: The targets `robustness` and `encoder` write these after the first report.
_LATER_TABLES = ("robustness", "unknown-rate", "encoder-fits")


def closing_message(results: Path) -> str:
    """Empty unless the folder holds a report that is as new as its tables."""
    plan, claims, provenance = (results / name for name in ("plan.json", "claims.tsv", "provenance.json"))
    if not (plan.exists() and claims.exists()):
        return ""
    tables = [path for path in results.glob("tables/*.tsv") if path.stem not in _LATER_TABLES]
    newest = max(path.stat().st_mtime for path in (claims, *tables))
    pages = {
        title: path.resolve()
        for title, name in _PAGES.items()
        if (path := results / name).exists() and path.stat().st_mtime >= newest
    }
    if not pages:
        return ""
    warnings = read_json(provenance)["warnings"] if "Report" in pages and provenance.exists() else []
    summary = results / "findings.txt"
    findings = summary.read_text("utf-8").splitlines() if "Report" in pages and summary.exists() else []
    with claims.open(encoding="utf-8", newline="") as file:
        verdicts = Counter(row["verdict"] for row in csv.DictReader(file, delimiter="\t"))
    left_out = defaultdict(list)
    for key, reason in read_json(plan)["left_out"].items():
        left_out[reason].append(SECTIONS[key].number)
    lines = [
        *(f"Warning: {warning}" for warning in warnings),
        *(f"Left out {', '.join(dict.fromkeys(numbers))}: {why}" for why, numbers in left_out.items()),
        *(textwrap.fill(finding, 100, initial_indent="- ", subsequent_indent="  ") for finding in findings),
        f"Claims: {', '.join(f'{verdict} {count}' for verdict, count in verdicts.most_common())}.",
        *(f"{title}: {path}" for title, path in pages.items()),
    ]
    return printable("\n".join(lines))
