"""A synthetic pool of three domains, each with words of its own, and a target from the domain `sea`."""

import gzip

import numpy as np
import pandas as pd

_random = np.random.default_rng(0)


def _text(domain):
    kinds = _random.choice([domain, "any"], _random.integers(10, 30))
    return " ".join(f"{kind}{_random.integers(40)}" for kind in kinds) + " ."


_DOMAINS = ["sea", "farm", "town"] * 200
POOL = pd.DataFrame(
    {"id": range(600), "text": map(_text, _DOMAINS), "domain": _DOMAINS, "label": [0, 0, 1, 0] * 150}
)
TARGET = [_text("sea") for _ in range(30)]


def write_pool(folder):
    """Write target.txt, pool.jsonl, and the same rows as three compressed files in shards/."""
    (folder / "target.txt").write_text("\n".join(TARGET))
    POOL.to_json(folder / "pool.jsonl", orient="records", lines=True)
    lines = (folder / "pool.jsonl").read_bytes().splitlines(keepends=True)
    (folder / "shards").mkdir()
    for number in range(3):
        (folder / f"shards/{number}.jsonl.gz").write_bytes(
            gzip.compress(b"".join(lines[200 * number :][:200]))
        )
