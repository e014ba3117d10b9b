"""How often `domainsim estimate --by` flags a day, on series that are simulated from real outputs.

    cd tests && ../run python -m benchmarks.bench_batches FOLDER [--classes A,B] [--metric NAME]

FOLDER is as for `bench_estimate`. Each of 14 days draws 300 examples, with replacement, from one domain. From
the eighth day they may come from another, which scores at least 5 points less. The reference has all others.
A series is run without labels, and with 100 on each of its first three days. All figures but `error` and
`width` are percentages of days. A day fails if its estimate is 3 points under the first domain's true score.
"""

from itertools import permutations

import numpy as np
import pandas as pd

from benchmarks.bench_estimate import BATCH, SEED, outputs_of, parser_for
from domainsim.methods.estimation.batches import assess_batches
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.reference import calibrate
from domainsim.seeds import stream

DAYS, FIRST_DROP, LABELLED_DAYS, LABELS = 14, 7, 3, 100
LEAST_DROP, LARGE_DROP, TOLERANCE = 5, 10, 3


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--series", type=int, default=24)
    arguments = parser.parse_args()
    outputs, metric = outputs_of(arguments)
    parts = outputs.examples_by_domain()
    scores = {name: Domain(name, outputs.take(part), metric, SEED).score for name, part in parts.items()}
    pairs = [pair for pair in permutations(parts, 2) if scores[pair[0]] - scores[pair[1]] >= LEAST_DROP]
    days = {str(day): np.arange(BATCH) + day * BATCH for day in range(DAYS)}
    labelled = np.concatenate([days[str(day)][:LABELS] for day in range(LABELLED_DAYS)])

    rows, random = [], stream(SEED, "series")
    for before, after in random.permutation(pairs)[: arguments.series]:
        known = [part for name, part in parts.items() if name not in (before, after)]
        calibration = calibrate(outputs.take(np.concatenate(known)), metric, SEED)
        sources = [before] * FIRST_DROP + [after] * (DAYS - FIRST_DROP)
        series = outputs.take(np.concatenate([random.choice(parts[name], BATCH) for name in sources]))
        truths = [Domain("", series.take(day), metric, SEED).score for day in days.values()]
        drop = "large drop" if scores[before] - scores[after] >= LARGE_DROP else "small drop"
        for labels in ([], labelled):
            batches = assess_batches(calibration, series.with_labels_of(labels), days, SEED)
            for day in range(LABELLED_DAYS if len(labels) else 1, DAYS):
                found, flag = batches[day].assessment, batches[day].flag
                interval = found.evidence.interval()
                rows.append(
                    {
                        "labels": len(labels),
                        "day": "no change" if day < FIRST_DROP else drop,
                        "flagged": 100 * bool(flag),
                        "as a drop": 100 * (flag == "drop"),
                        "failed": 100 * (not found.reaches(scores[before] - TOLERANCE)),
                        "error": abs(interval.score - truths[day]),
                        "width": interval.width,
                        "reliable": 100 * (not found.causes),
                        "held": np.nan if found.causes else 100 * interval.covers(truths[day]),
                    }
                )
    if arguments.rows:
        pd.DataFrame(rows).to_csv(arguments.rows, sep="\t", index=False)
    groups = pd.DataFrame(rows).groupby(["labels", "day"])
    print(groups.mean().assign(days=groups.size()).round(1).to_string())


if __name__ == "__main__":
    main()
