"""Selectors from elsewhere, for `bench_select_quality`. Each orders a pool's texts, best first."""

import json
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from data_selection import HashedNgramDSIR
from sklearn.feature_extraction.text import TfidfVectorizer


def tfidf_order(pool, target):
    """Order by the cosine with the centroid of the target's TF-IDF vectors."""
    vectors = TfidfVectorizer(sublinear_tf=True).fit_transform([*pool, *target])
    centroid = np.asarray(vectors[len(pool) :].mean(axis=0)).ravel()
    return np.argsort(-(vectors[: len(pool)] @ centroid), kind="stable")


def dsir_order(pool, target, random):
    """Order by DSIR's own weights plus Gumbel noise, as its `resample` does, which takes no budget in tokens.

    Its settings are the defaults, but for the minimum of 100 tokens, which would leave hardly a row.
    """
    with TemporaryDirectory() as scratch, redirect_stderr(StringIO()):
        paths = [Path(scratch, name) for name in ("pool.jsonl", "target.jsonl")]
        for path, texts in zip(paths, (pool, target), strict=True):
            path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        dsir = HashedNgramDSIR([str(paths[0])], [str(paths[1])], scratch, num_proc=1, min_example_length=0)
        dsir.fit_importance_estimator()
        dsir.compute_importance_weights()
        weights = np.load(dsir.log_importance_weights_dir / "0.npy")
    return np.argsort(-(weights + random.gumbel(size=len(weights))), kind="stable")
