"""`domainsim predict` from one labelled domain: cd tests && ../run python -m benchmarks.bench_predict

Each whole domain is the training corpus once, and every other is a target. It needs a run of the open study.
Give further corpora as arguments, such as the folder of UD French-Sequoia.
"""

import sys
from functools import partial

import numpy as np

from domainsim import make_tagger, read_corpus
from domainsim.corpus.domains import keep_domains
from domainsim.corpus.store import load_corpus
from domainsim.files import PROJECT
from domainsim.methods.prediction.clues import FeatureExtractor
from domainsim.methods.prediction.estimate import Calibration, held_out, observe
from domainsim.sections.registry import SECTIONS
from domainsim.study.loading import load_study

config, make = load_study({}, SECTIONS), partial(make_tagger, "mbt")
brown, masc = (load_corpus(PROJECT / f"results/open/corpora/{name}.npz") for name in ("brown", "masc"))
for corpus in [keep_domains(brown, config.roles.main.domains), masc, *map(read_corpus, sys.argv[1:])]:
    rows = []
    for source in corpus.domains:  # the steps of `predict_accuracy`, with one calibration for all targets
        extractor = FeatureExtractor(make, corpus.domain(source))
        calibration = Calibration(*held_out(make, corpus.domain(source), config.seed))
        for target in (corpus.domain(name) for name in corpus.domains if name != source):
            result = calibration.estimate(observe(extractor, target, config.seed))
            rows.append((extractor.tagger.score(target), *result[:3], result.is_extrapolated))
    true, predicted, low, high, warned = np.transpose(rows)
    print(
        f"{corpus.name}: {len(rows)} pairs, mean absolute error {np.abs(predicted - true).mean():.2f}, "
        f"coverage {np.mean((low <= true) & (true <= high)):.0%}, width {np.mean(high - low):.1f}, "
        f"warned in {warned.mean():.0%}"
    )
