"""Write the synthetic files that the README and the tutorial use.

python docs/example_data.py FOLDER

The corpora come from the generator of the smoke study. The reviews and the classifier whose outputs go with
them are made up here. None of it is real text, so no figure that comes from it says anything about language.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from domainsim.io.writing import conllu_text, plain_text
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.seeds import stream

SEED = 1
LABELLED = ("synthetic-a", "synthetic-b", "synthetic-c")
UNLABELLED = ("synthetic-d", "synthetic-e")
TARGET = "synthetic-target"
SENTENCES = 600

#: The adjectives that the classifier knows, and those that mean nothing to it.
KNOWN = {"negative": ["bad", "poor", "awful"], "positive": ["good", "fine", "great"]}
UNKNOWN = {"negative": ["flimsy", "bland", "shoddy"], "positive": ["sturdy", "superb", "neat"]}
ASPECTS = ("price", "finish", "service")
#: For each kind of review, the share of its adjectives that the classifier knows.
REFERENCE_SHARES = {"books": 0.9, "films": 0.75, "hotels": 0.6, "phones": 0.45, "tools": 0.3}
TARGET_SHARE = 0.5
#: The chance that an adjective agrees with the label of its review.
AGREEMENT = 0.9
REVIEWS = 400


def write(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines), encoding="utf-8")


def write_corpora(folder: Path) -> None:
    sizes = dict.fromkeys([*LABELLED, *UNLABELLED, TARGET], SENTENCES)
    corpus = generate("tutorial", Generated(trees=False), SEED, sizes)
    for name in LABELLED:
        write(folder / "labelled" / f"{name}.conllu", conllu_text(corpus.domain(name)))
    for name in UNLABELLED:
        write(folder / "unlabelled" / f"{name}.txt", plain_text(corpus.domain(name)))
    write(folder / f"{TARGET}.txt", plain_text(corpus.domain(TARGET)))
    write(folder / "synthetic-answers.conllu", conllu_text(corpus.domain(TARGET)))


def classified_reviews(kind: str, known_share: float, labelled: bool) -> Iterator[str]:
    """Lines of JSON, each with a review and the output of a classifier that counts known adjectives."""
    random = stream(SEED, "reviews", kind)
    for _ in range(REVIEWS):
        label, opposite = random.permutation(list(KNOWN)).tolist()
        clauses = []
        logit = random.normal(0, 0.3)
        for aspect in ASPECTS:
            sentiment = label if random.random() < AGREEMENT else opposite
            is_known = random.random() < known_share
            clauses.append(f"{random.choice((KNOWN if is_known else UNKNOWN)[sentiment])} {aspect}")
            if is_known:
                logit += 1.5 if sentiment == "positive" else -1.5
        positive = round(float(1 / (1 + np.exp(-logit))), 3)
        row = {
            "text": ", ".join(clauses),
            "probs": {"negative": round(1 - positive, 3), "positive": positive},
        }
        yield json.dumps(row | {"label": label} if labelled else row) + "\n"


def write_outputs(folder: Path) -> None:
    for kind, share in REFERENCE_SHARES.items():
        write(
            folder / "reference" / f"synthetic-{kind}.jsonl", classified_reviews(kind, share, labelled=True)
        )
    write(folder / "synthetic-outputs.jsonl", classified_reviews("target", TARGET_SHARE, labelled=False))


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the synthetic files of the README and the tutorial.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    write_corpora(folder)
    write_outputs(folder)
    print(f"Wrote synthetic example data to {folder}/")


if __name__ == "__main__":
    main()
