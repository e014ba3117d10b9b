"""The processor time and memory of `domainsim select` on a large pool, beside DSIR's.

    pip install data-selection
    cd tests && ../run python -m benchmarks.bench_select_speed ../results/open/corpora SCRATCH

The pool is synthetic: each row joins sentences that are drawn at random from one domain of Brown, MASC, GUM
or GENIA. Both programs choose a tenth of the rows for GUM's learned text (62,000 tokens), and write them out.
DSIR runs with its defaults in one process, on the start of the pool alone. Its time leaves out its imports;
ours is that of the whole command, with its kernels already compiled.
"""

import json
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from domainsim.corpus.store import load_corpus


def write_inputs(corpora, folder, megabytes, start_megabytes, sentences_per_row):
    domains = {}
    for name in ("brown", "masc", "gum", "genia"):
        corpus = load_corpus(corpora / f"{name}.npz")
        for domain in corpus.domains:
            texts = [json.dumps(" ".join(one.words))[1:-1] for one in corpus.domain(domain).sentences()]
            domains[f"{name}-{domain}"] = np.array(texts, object)
    target = domains.pop("gum-learned")
    (folder / "target.jsonl").write_text("".join(f'{{"text": "{text}"}}\n' for text in target))
    random, ids, n_start = np.random.default_rng(0), count(), 0
    with (folder / "pool.jsonl").open("w") as pool, (folder / "start.jsonl").open("w") as start:
        while pool.tell() < megabytes * 1e6:
            for texts in domains.values():
                rows = random.choice(texts, (20, sentences_per_row)).tolist()
                lines = "".join(f'{{"id": {next(ids)}, "text": "{" ".join(row)}"}}\n' for row in rows)
                pool.write(lines)
                if start.tell() < start_megabytes * 1e6:
                    start.write(lines)
                    n_start += len(rows)
    return n_start


def ours(folder, pool):
    """Return the processor seconds and the peak megabytes of the command."""
    flags = ["--target", "target.jsonl", "--fraction", "0.1", "-o", "chosen.jsonl"]
    # A child's peak includes its parent's memory when it was started, so a small process starts it.
    code = (
        "import os, subprocess, sys; child = subprocess.Popen(sys.argv[1:], stdout=2);"
        "_, status, use = os.wait4(child.pid, 0); print(status, use.ru_utime + use.ru_stime, use.ru_maxrss)"
    )
    command = [sys.executable, "-c", code, sys.executable, "-m", "domainsim", "select", pool, *flags]
    status, seconds, kilobytes = map(float, subprocess.check_output(command, cwd=folder).split())
    assert status == 0
    return seconds, kilobytes * 1024 / 1e6


def dsir_seconds(folder, n_rows):
    from data_selection import HashedNgramDSIR

    start = time.process_time()
    paths = [[str(folder / name)] for name in ("start.jsonl", "target.jsonl")]
    dsir = HashedNgramDSIR(*paths, str(folder / "cache"), num_proc=1)
    dsir.fit_importance_estimator()
    dsir.compute_importance_weights()
    dsir.resample(str(folder / "dsir"), n_rows // 10, str(folder / "resampled"))
    return time.process_time() - start


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("corpora", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--megabytes", type=int, default=2000)
    parser.add_argument("--dsir-megabytes", type=int, default=30, help="0 leaves DSIR out")
    parser.add_argument("--sentences-per-row", type=int, default=8)
    arguments = parser.parse_args()
    with TemporaryDirectory(dir=arguments.scratch) as scratch:
        folder = Path(scratch).absolute()
        sizes = arguments.megabytes, arguments.dsir_megabytes or 1, arguments.sentences_per_row
        n_start = write_inputs(arguments.corpora, folder, *sizes)
        ours(folder, "start.jsonl")  # compiles the kernels
        seconds, peak = ours(folder, "pool.jsonl")
        speed = (folder / "pool.jsonl").stat().st_size / 1e6 / seconds
        print(f"select on {os.cpu_count()} cores: {seconds:.1f} s, {speed:.0f} MB/s, at most {peak:.0f} MB")
        if arguments.dsir_megabytes:
            theirs = (folder / "start.jsonl").stat().st_size / 1e6 / dsir_seconds(folder, n_start)
            print(f"DSIR: {theirs:.2f} MB/s. select is {speed / theirs:.0f} times as fast.")
