"""What the terminal says when a run has finished."""

import textwrap
from collections import defaultdict
from pathlib import Path

from domainsim.files import read_json
from domainsim.printable import printable
from domainsim.replication.sections.registry import SECTIONS


def closing_message(results: Path, page: str = "report.html") -> str:
    """Sum up the study in the folder `results`, whose `page` the run has brought up to date."""
    if page != "report.html":
        return printable(f"Report with robustness: {(results / page).resolve()}")
    left_out = defaultdict(list)
    for key, reason in read_json(results / "plan.json")["left_out"].items():
        left_out[reason].append(SECTIONS[key].number)
    findings = (results / "findings.txt").read_text("utf-8").splitlines()
    lines = [
        *(f"Warning: {warning}" for warning in read_json(results / "provenance.json")["warnings"]),
        *(f"Left out {', '.join(dict.fromkeys(numbers))}: {why}" for why, numbers in left_out.items()),
        *(textwrap.fill(finding, 100, initial_indent="- ", subsequent_indent="  ") for finding in findings),
        f"Report: {(results / page).resolve()}",
    ]
    return printable("\n".join(lines))
