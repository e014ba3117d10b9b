"""How often `domainsim predict`'s interval holds the truth, how wide it is, and when it is marked unreliable.

    cd tests && ../run python -m benchmarks.bench_predict FOLDER development
    cd tests && ../run python -m benchmarks.bench_predict FOLDER held-out

docs/predict.md describes the cases and what FOLDER must hold. `predict_corpora.py` fixes the split.
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.predict_corpora import development, held_out, other_language, split
from domainsim import make_tagger
from domainsim.corpus.corpus import concatenate, on_shared_vocabulary
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.methods.prediction.error_model import ENOUGH_DOMAINS, AccuracyPredictor

SEED = 1
#: A corpus's domains take these sizes in turn.
TRAINING_TOKENS = (30_000, 10_000)
TARGET_TOKENS = 5000
TINY_TOKENS = 50
#: At most so many labelled domains, where there are several.
SEVERAL = 4


def respelt(corpus, change):
    spellings = list(map(change, corpus.vocabulary))
    return corpus.with_vocabulary(Vocabulary(spellings), spellings)


def cases(domains, foreign, make):
    """Each case's name, predictor and target."""
    trains, targets = zip(
        *(
            split(domain, name, TRAINING_TOKENS[number % 2], TARGET_TOKENS, SEED)
            for number, (name, domain) in enumerate(domains.items())
        ),
        strict=True,
    )
    capitals = [respelt(target, str.upper) for target in targets]
    lower_case = [respelt(target, str.lower) for target in targets]
    foreign, *shared = on_shared_vocabulary(
        [replace(foreign, tags=None), *trains, *targets, *capitals, *lower_case]
    )
    n = len(domains)
    trains, targets, capitals, lower_case = (shared[start : start + n] for start in range(0, 4 * n, n))

    for source in range(n):
        others = [(source + step) % n for step in range(1, n)]
        alone = AccuracyPredictor(make, trains[source], None, SEED)
        yield "same domain", alone, targets[source]
        for other in others:
            yield "one domain", alone, targets[other]
            yield "tiny target", alone, targets[other].head(TINY_TOKENS)
        yield "capitals", alone, capitals[others[0]]
        yield "lower case", alone, lower_case[others[0]]
        yield "another language", alone, foreign

        if len(others) >= ENOUGH_DOMAINS:
            several = concatenate([targets[other] for other in others[:SEVERAL]], "several")
            together = AccuracyPredictor(make, several, None, SEED)
            for other in [source, *others[SEVERAL:]]:
                yield "several domains, trained on", together, targets[other]
        if len(others) > ENOUGH_DOMAINS:
            n_labelled = min(SEVERAL, len(others) - 1)
            several = concatenate([targets[other] for other in others[:n_labelled]], "several")
            calibrated = AccuracyPredictor(make, trains[source], several, SEED)
            for other in others[n_labelled:]:
                yield "several domains, calibrated on", calibrated, targets[other]


def outcome(predictor, target):
    estimate = predictor.estimate(target)
    row = {"width": estimate.high - estimate.low, "reliable": 100 * (not estimate.causes)}
    if target.tags is not None:  # another language's tags are of another set, so it has no true accuracy
        truth = predictor.tagger.score(target)
        row |= {
            "held": 100 * (estimate.low <= truth <= estimate.high),
            "error": abs(estimate.accuracy - truth),
        }
    return row | {"causes": "; ".join(estimate.causes)}


def summary(rows, by):
    """`held`, `width` and `error` are those of the targets that were called reliable."""
    means = rows[rows["reliable"] > 0].groupby(by)[["held", "width", "error"]].mean()
    return rows.groupby(by)["reliable"].agg(targets="size", reliable="mean").join(means).round(1).to_string()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("corpora", choices=["development", "held-out"])
    parser.add_argument("--tagger", default="mbt")
    parser.add_argument("--rows", type=Path, help="write a row per target to this TSV file")
    arguments = parser.parse_args()

    make = partial(make_tagger, arguments.tagger)
    corpora = development if arguments.corpora == "development" else held_out
    rows = pd.DataFrame(
        {"task": task, "corpus": name, "case": case, "target": target.name, **outcome(predictor, target)}
        for task, name, domains in corpora(arguments.folder)
        for case, predictor, target in cases(domains, other_language(arguments.folder, name), make)
    )
    if arguments.rows:
        rows.to_csv(arguments.rows, sep="\t", index=False)
    print(
        summary(rows, ["case", "corpus"]), summary(rows, ["case", "task"]), summary(rows, "case"), sep="\n\n"
    )


if __name__ == "__main__":
    main()
