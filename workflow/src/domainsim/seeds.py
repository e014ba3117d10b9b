"""Random streams that depend on what they are for, and never on the order of jobs."""

import hashlib
import json

import numpy as np


def stream(seed: int, *labels: str | int) -> np.random.Generator:
    """The generator for a seed and its labels: by convention the corpus, the domain and the purpose."""
    digest = hashlib.sha256(json.dumps([seed, *labels]).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))
