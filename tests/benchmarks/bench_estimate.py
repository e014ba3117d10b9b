"""How far `domainsim estimate` is from the truth on domains whose labels it has not seen.

    cd tests && ../run python -m benchmarks.bench_estimate FOLDER [--classes A,B] [--metric NAME]

FOLDER has a labelled file of outputs for each domain. Domains whose names agree up to a hyphen are a family.
`reliable` is the percentage of estimates that were called so, and `held` that of their intervals which had
the true score. `error` and `width` are means over all estimates, as are the errors of the single methods.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.methods.estimation.assessment import assess
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.reference import calibrate
from domainsim.seeds import stream
from support.outputs import read

SEED = 1
N_LABELS = 50
BATCH = 300


def family(domain):
    return domain.partition("-")[0]


def designs(domains):
    """Yield each design's name, a reference, and the targets that it serves."""
    for domain in domains:
        yield "domain out", [other for other in domains if other != domain], [domain]
    for name in sorted(set(map(family, domains))):
        inside = [domain for domain in domains if family(domain) == name]
        yield "family out", [other for other in domains if other not in inside], inside
    for domain in domains:
        yield "one domain", [domain], [other for other in domains if family(other) != family(domain)]


def batches(outputs, name, examples):
    """Yield the domain as it is and, for texts, with equal classes and with 90% of each class in turn."""
    yield "as it is", examples
    if outputs.is_per_token:
        return
    gold, random = outputs.gold[examples], stream(SEED, name, "batches")

    def draw(chosen, size):
        return np.resize(random.permutation(examples[chosen]), size)

    present = np.unique(gold)
    yield "balanced", np.concatenate([draw(gold == one, BATCH // len(present)) for one in present])
    for one in present:
        yield "90 to 10", np.concatenate([draw(gold == one, BATCH * 9 // 10), draw(gold != one, BATCH // 10)])


def trials(calibration, target, name, n_draws):
    """Yield the estimate without labels, beside each method's error, and the estimates with labels."""
    truth = Domain(name, target, calibration.metric, SEED).score
    samples = [
        stream(SEED, name, calibration.domains[0].name, draw).choice(len(target), N_LABELS, replace=False)
        for draw in range(n_draws)
    ]
    for labelled in ([], *samples):
        found = assess(calibration, target.with_labels_of(labelled), SEED)
        interval = found.evidence.interval()
        row = {
            "labels": len(labelled),
            "error": abs(interval.score - truth),
            "width": interval.width,
            "reliable": 100 * (not found.causes),
            "held": np.nan if found.causes else 100 * interval.covers(truth),
        }
        alone = {"mean": np.mean([domain.score for domain in calibration.domains]), **found.guess.scores}
        yield row | {method: abs(score - truth) for method, score in alone.items() if not len(labelled)}


def parser_for(description):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("--classes", type=lambda text: text.split(","))
    parser.add_argument("--metric", help="by default span-f1 for tags that mark spans, and else accuracy")
    parser.add_argument("--rows", type=Path, help="write a row per trial to this TSV file")
    return parser


def outputs_of(arguments):
    outputs = read(arguments.folder, arguments.classes)
    return outputs, arguments.metric or ("span-f1" if outputs.scheme else "accuracy")


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--draws", type=int, default=5, help="how many samples of labels to try per batch")
    parser.add_argument("--cases", type=Path, help="write the cases to this JSON file, for bench_cbpe.py")
    arguments = parser.parse_args()

    outputs, metric = outputs_of(arguments)
    parts = outputs.examples_by_domain()
    drawn = {name: list(batches(outputs, name, examples)) for name, examples in parts.items()}
    rows, cases = [], []
    for design, known, targets in designs(list(parts)):
        reference = np.concatenate([parts[name] for name in known])
        calibration = calibrate(outputs.take(reference), metric, SEED)
        tried = [(name, *batch) for name in targets for batch in drawn[name]]
        for name, mix, examples in tried:
            found = trials(
                calibration, outputs.take(examples), name, 1 if len(known) == 1 else arguments.draws
            )
            rows += [{"design": design, "mix": mix, "domain": name, **row} for row in found]
        if len(known) > 1:
            cases.append({"design": design, "reference": reference, "batches": [one[1:] for one in tried]})

    table = pd.DataFrame(rows)
    if arguments.rows:
        table.to_csv(arguments.rows, sep="\t", index=False)
    if arguments.cases:
        everything = {"probs": outputs.probs, "gold": outputs.gold, "cases": cases}
        arguments.cases.write_text(json.dumps(everything, default=np.ndarray.tolist))
    groups = table.drop(columns="domain").groupby(["labels", "mix", "design"])
    print(groups.mean().assign(trials=groups.size()).round(1).to_string(na_rep=""))


if __name__ == "__main__":
    main()
