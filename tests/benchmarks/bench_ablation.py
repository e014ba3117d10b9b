"""The ablation beside a `timbl` run per triple: cd tests && ../run python -m benchmarks.bench_ablation

It needs Debian's timbl, and a run of the open study with its treebanks.
`timbl` is timed on a sample of the triples.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit

from domainsim.corpus.folds import Folds
from domainsim.files import PROJECT
from domainsim.learners.attachment.instances import attachments
from domainsim.learners.knn.ablation import shared_search
from domainsim.replication.sections.ablation.runs import TRIPLES
from support.oracles import call, write_instances

os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
folds = Folds.load(PROJECT / "results/open/folds/treebanks-tokens.npz")
every = attachments(folds.corpus)
train, test = (every.of_sentences(folds.parts[domain, 0]) for domain in ("news", "genia"))
answers = shared_search(train.values, train.classes, test.values, TRIPLES)
ours = timeit(lambda: shared_search(train.values, train.classes, test.values, TRIPLES), number=3) / 3

sample, seconds, differing = range(0, len(TRIPLES), 50), 0.0, 0
with TemporaryDirectory() as name:
    folder = Path(name)
    write_instances(folder / "train", train.values, train.classes)
    write_instances(folder / "test", test.values, test.classes)
    for number in sample:
        metric = f"-mO:I{','.join(str(feature + 1) for feature in TRIPLES[number])}"
        command = ["timbl", "-FColumns", "-f", "train", "-t", "test", "-o", "out", metric]
        seconds += timeit(lambda command=command: call(folder, *command), number=1)
        differing += (
            answers[number] != [int(line[-1]) for line in (folder / "out").read_text().splitlines()]
        ).sum()

theirs = seconds / len(sample) * len(TRIPLES)
print(f"{len(train.classes):,} training and {len(test.classes):,} test instances, {len(TRIPLES)} triples")
print(f"timbl {theirs:.0f} s (from {len(sample)} runs), shared search {ours:.2f} s: {theirs / ours:.0f}×")
print(f"{differing} answers differ")
