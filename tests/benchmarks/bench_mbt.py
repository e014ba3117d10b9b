"""The tagger beside the real MBT, on one core: cd tests && ../run python -m benchmarks.bench_mbt

It needs Debian's mbt, and a run of the open study for Brown. Half the documents train, and half test.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

import numpy as np

from domainsim import make_tagger, read_corpus
from domainsim.corpus.store import load_corpus
from domainsim.files import PROJECT
from support.corpora import tags_of, write_mbt
from support.oracles import call, mbt_tags

os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
brown = load_corpus(PROJECT / "results/open/corpora/brown.npz")
halves = [brown.take(np.flatnonzero(brown.document_ids % 2 == half)) for half in (0, 1)]
with TemporaryDirectory() as name:
    folder = Path(name)
    paths = [
        write_mbt(half.head(550_000), folder / f) for half, f in zip(halves, ("train", "test"), strict=True)
    ]
    theirs, ours = [], []

    def real():
        call(folder, "mbtg", "-T", "train")
        theirs[:] = mbt_tags(call(folder, "mbt", "-s", "train.settings", "-T", "test"))

    def library():
        ours[:] = [make_tagger("mbt").fit(train).predict(test)]

    def whole_command():
        call(folder, "domainsim", "tag", "--train", "train", "test")

    times = {"mbtg + mbt": repeat(real, number=1, repeat=3), "fit + predict": []}
    for _ in range(6):
        train, test = map(read_corpus, paths)  # afresh, so that nothing derived from the strings is reused
        times["fit + predict"] += repeat(library, number=1, repeat=1)
    del times["fit + predict"][0]  # loads the compiled code
    times["domainsim tag"] = repeat(whole_command, number=1, repeat=5)

for label, seconds in times.items():
    print(f"{label:15}{np.median(seconds):7.2f} s{np.median(times['mbtg + mbt']) / np.median(seconds):7.0f}×")
print(f"{np.sum(np.array(tags_of(ours[0])) == np.array(theirs)):,} of {test.n_tokens:,} tags agree")
