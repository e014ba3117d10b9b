"""Synthetic outputs of a model, whose true score is known by construction."""

import json

import numpy as np

from domainsim.io.options import Reading
from domainsim.scoring.loading import PredictionReader
from domainsim.scoring.outputs import softmax

CLASSES = ["ham", "spam", "news"]
TAGS = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC"]


def texts(n=200, skill=3.0, seed=0, overconfidence=1.0, **fields):
    """Each label is drawn from the model's own probabilities, after `overconfidence` is taken off."""
    random = np.random.default_rng(seed)
    logits = skill * random.normal(size=(n, len(CLASSES)))
    gold = (softmax(logits).cumsum(axis=1) < random.random((n, 1))).sum(axis=1)
    return [
        {
            "text": " ".join(f"w{word}" for word in random.integers(60, size=random.integers(3, 12))),
            "label": CLASSES[label],
            "logits": (overconfidence * row).round(4).tolist(),
            **fields,
        }
        for row, label in zip(logits, gold, strict=True)
    ]


def mixed(shares, n=300, skill=1.5, seed=0, classes=CLASSES, **fields):
    """The labels have these shares. The logits are calibrated for equal ones."""
    random = np.random.default_rng(seed)
    gold = random.choice(len(shares), n, p=shares)
    logits = skill * (skill * np.eye(len(shares))[gold] + random.normal(size=(n, len(shares))))
    return [
        {"label": classes[label], "logits": row.tolist(), **fields}
        for row, label in zip(logits, gold, strict=True)
    ]


def sentences(n=60, skill=4.0, seed=0, tags=TAGS, **fields):
    """The gold tags are in any order, so that some I- tags continue nothing."""
    random = np.random.default_rng(seed)
    records = []
    for length in random.integers(1, 12, size=n):
        gold = random.integers(len(tags), size=length) * (random.random(length) < 0.6)
        logits = skill * np.eye(len(tags))[gold] + 1.5 * random.normal(size=(length, len(tags)))
        tokens = [f"w{word}" for word in random.integers(60, size=length)]
        records.append(
            {"tokens": tokens, "tags": [tags[one] for one in gold], "logits": logits.tolist(), **fields}
        )
    return records


def domains(make=texts, skills=(2, 3, 4, 5), **named):
    return [
        row
        for n, skill in enumerate(skills)
        for row in make(skill=skill, seed=n + 1, domain=f"d{n}", **named)
    ]


def unlabelled(records, but=0):
    """The first `but` keep their labels."""
    bare = [
        {field: value for field, value in row.items() if field not in ("label", "tags")} for row in records
    ]
    return records[:but] + bare[but:]


def write_jsonl(records, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records), "utf-8")
    return path


def read(data, classes=CLASSES, renamed=None, model=None, **options):
    reader = PredictionReader(classes, renamed or {}, model, Reading(**options))
    return reader.check(reader.rows_of(data, "outputs")).finish()
