"""Incremental selection beside recomputing: cd tests && ../run python -m benchmarks.bench_selection

The first part needs a run of the open study, for Brown. The second uses synthetic text.
"""

import re
from pathlib import Path
from time import perf_counter

import numpy as np

from domainsim.corpus.store import load_corpus
from domainsim.files import PROJECT
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.methods.selection.sequential import by_recomputing, select_sequentially
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated


def timed(function, pool, target, measure):
    start = perf_counter()
    result = list(function(pool, target, parse_measure(measure), MeasureOptions(), 0, 1))
    return perf_counter() - start, result


def pool_and_target(corpus, domain):
    others = np.setdiff1d(np.arange(corpus.n_sentences), corpus.sentences_of(domain))
    return corpus.take(np.random.default_rng(0).permutation(others)), corpus.domain(domain)


pool, target = pool_and_target(load_corpus(PROJECT / "results/open/corpora/brown.npz"), "learned")
pool = pool.take(np.arange(40_000))
timed(select_sequentially, pool.head(99), target, "js")  # loads the compiled code
for measure in ("renyi:0.99", "js"):
    (fast, ours), (slow, plain) = (
        timed(f, pool, target, measure) for f in (select_sequentially, by_recomputing)
    )
    same = ours == np.flatnonzero(plain).tolist()
    print(f"{measure}: {fast:.3f} s against {slow:.1f} s, {slow / fast:.0f}×; same choices: {same}")

sizes = {"target": 20_000, "near": 500_000, "far": 500_000}
pool, target = pool_and_target(
    generate("synthetic", Generated(stems=200_000, trees=False), 1, sizes), "target"
)
for size in (100_000, 1_000_000):
    seconds, _ = timed(select_sequentially, pool.take(np.arange(size)), target, "renyi:0.99")
    print(f"{size:,} sentences: {seconds:.2f} s")
peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
print(f"peak memory of this whole process: {int(peak) / 1024:.0f} MB")
