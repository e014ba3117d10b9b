"""How far `domainsim estimate` is from the truth on domains whose labels it has not seen.

    cd tests && ../run python -m benchmarks.bench_estimate FOLDER [--classes A,B] [--metric NAME]

FOLDER has a labelled file of outputs for each domain. Domains whose names agree up to a hyphen are a family.
The domain `source`, if there is one, is held-out text of the kind that the model was trained on.
"""

import argparse

import numpy as np
import pandas as pd

from domainsim.methods.estimation.candidates import candidates
from domainsim.methods.estimation.reference import Reference
from domainsim.seeds import stream
from support.outputs import read

SEED = 1
N_LABELS = 50


def family(domain):
    return domain.partition("-")[0]


def designs(domains):
    """Each design's name, a reference, and the targets that it serves."""
    for domain in domains:
        yield "domain out", [other for other in domains if other != domain], [domain]
    for name in sorted(set(map(family, domains))):
        inside = [domain for domain in domains if family(domain) == name]
        yield "family out", [other for other in domains if other not in inside], inside
    if "source" in domains:
        yield "source only", ["source"], [domain for domain in domains if domain != "source"]
    for domain in domains:
        yield "any one domain", [domain], [other for other in domains if family(other) != family(domain)]


def trials(reference, target, name, n_draws):
    """The estimate without labels, each method's alone, and the estimate with labels."""

    def outcome(method, interval):
        error = abs(interval.score - truth)
        return {"method": method, "error": error, "width": interval.width, "held": interval.covers(truth)}

    truth = reference.assess(target).evidence.interval().score
    unlabelled = reference.assess(target.with_labels_of([]))
    yield outcome("estimate", unlabelled.evidence.interval()) | {"reliable": not unlabelled.causes}
    for method, fit in candidates(reference.distances).items():
        yield {"method": method, "error": abs(fit(reference.domains)(unlabelled.target) - truth)}
    for draw in range(n_draws):
        examples = stream(SEED, name, draw).choice(len(target), N_LABELS, replace=False)
        evidence = reference.assess(target.with_labels_of(examples)).evidence
        yield outcome(f"with {N_LABELS} labels", evidence.interval())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("--classes", type=lambda text: text.split(","))
    parser.add_argument("--metric")
    parser.add_argument("--draws", type=int, default=40, help="how many samples of labels to try per domain")
    parser.add_argument("--each", action="store_true", help="also list each domain's estimate")
    arguments = parser.parse_args()

    outputs = read(arguments.folder, arguments.classes)
    metric = arguments.metric or ("span-f1" if outputs.scheme else "accuracy")
    parts = outputs.examples_by_domain()
    rows = []
    for design, known, targets in designs(list(parts)):
        reference = Reference(outputs.take(np.concatenate([parts[name] for name in known])), metric, SEED)
        n_draws = 0 if design == "any one domain" else arguments.draws
        for name in targets:
            found = trials(reference, outputs.take(parts[name]), name, n_draws)
            rows += [{"design": design, "domain": name, **row} for row in found]

    table = pd.DataFrame(rows).astype({"held": float, "reliable": float})
    if arguments.each:
        is_shown = (table["method"] == "estimate") & (table["design"] != "any one domain")
        print(table[is_shown].round(1).to_string(index=False))
    means = table.drop(columns="domain").groupby(["design", "method"], sort=False).mean()
    print(means.dropna(how="all").round(2).to_string(na_rep=""))


if __name__ == "__main__":
    main()
