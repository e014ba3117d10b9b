"""What a run's jobs used, by their logs: cd tests && ../run python -m benchmarks.usage ../results/open"""

import re
import sys
from pathlib import Path

import pandas as pd

USED = re.compile(r"Used ([\d.]+) s of processor time and at most (\d+) MB")


def usage(results):
    rows = [
        (log.relative_to(results / "logs").parts[0].removesuffix(".log"), *map(float, used.groups()))
        for log in results.glob("logs/**/*.log")
        if (used := USED.search(log.read_text()))
    ]
    jobs = pd.DataFrame(rows, columns=["rule", "s", "mb"]).groupby("rule")
    table = jobs.agg(jobs=("s", "size"), cpu_s=("s", "sum"), longest_s=("s", "max"), peak_mb=("mb", "max"))
    return table.sort_values("cpu_s", ascending=False).round().astype(int)


if __name__ == "__main__":
    print(usage(Path(sys.argv[1])).to_string())
