"""What the terminal says when a run has finished."""

import csv
from collections import Counter, defaultdict
from pathlib import Path

from domainsim.experiments.sections import SECTIONS
from domainsim.files import read_json


def closing_message(results: Path) -> str:
    """Empty unless the folder holds a report that is as new as its tables."""
    report, plan, claims = (results / name for name in ("report.html", "plan.json", "claims.tsv"))
    if not all(path.exists() for path in (report, plan, claims, results / "provenance.json")):
        return ""
    if any(path.stat().st_mtime > report.stat().st_mtime for path in results.glob("tables/*.tsv")):
        return ""
    with claims.open(encoding="utf-8", newline="") as file:
        verdicts = Counter(row["verdict"] for row in csv.DictReader(file, delimiter="\t"))
    left_out = defaultdict(list)
    for key, reason in read_json(plan)["left_out"].items():
        left_out[reason].append(SECTIONS[key].number)
    return "\n".join(
        [
            *(f"Warning: {warning}" for warning in read_json(results / "provenance.json")["warnings"]),
            *(f"Left out {', '.join(dict.fromkeys(numbers))}: {why}" for why, numbers in left_out.items()),
            f"Claims: {', '.join(f'{verdict} {count}' for verdict, count in verdicts.most_common())}.",
            f"Report: {report.resolve()}",
        ]
    )
