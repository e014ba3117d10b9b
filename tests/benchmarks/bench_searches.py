"""Each special k-NN search beside the general one, on the open study's data.

cd tests && ../run python -m benchmarks.bench_searches ../results/open
"""

import sys
from pathlib import Path
from time import process_time
from timeit import repeat
from unittest.mock import patch

from domainsim import make_tagger
from domainsim.corpus.folds import Folds
from domainsim.learners.attachment.attacher import Attacher
from domainsim.learners.attachment.instances import attachments
from domainsim.learners.knn.ablation import separate_searches, shared_search
from domainsim.replication.sections.ablation.runs import TRIPLES


def seconds(work):
    """The least processor time of three runs, of which the first may compile."""
    return min(repeat(work, timer=process_time, number=1, repeat=3))


def with_and_without(search, work):
    special = seconds(work)
    with patch(f"domainsim.learners.knn.ib1.suits_{search}", lambda *_: False):
        print(f"{search}: {special:.3f} s, and {seconds(work):.3f} s without")


brown, trees = (
    Folds.load(Path(sys.argv[1], f"folds/{n}.npz")) for n in ("main-sentences", "treebanks-tokens")
)
fold = brown.test_set(("news", 0))
with_and_without("sieve", lambda: make_tagger("mbt").fit(fold).predict(brown.corpus))

every = attachments(trees.corpus)
train, *tests = (every.of_sentences(sentences) for sentences in list(trees.parts.values())[:4])
with_and_without("blocks", lambda: Attacher().fit(train).predict_each(tests))

instances = train.values, train.classes, tests[0].values
shared = seconds(lambda: shared_search(*instances, TRIPLES))
sample = TRIPLES[::50]
separate = seconds(lambda: separate_searches(*instances, sample)) * len(TRIPLES) / len(sample)
print(f"shared search: {shared:.3f} s, and {separate:.3f} s without (extrapolated from {len(sample)} sets)")
