"""The SVM tagger beside LIBLINEAR on the same features, and NLTK's perceptron tagger on the same text.

    cd tests && ../run python -m benchmarks.bench_svm ../results/open/corpora/brown.npz

Alternate documents train and test. Times are processor seconds, without compiling. To compare with another
checkout, run this file with that checkout's Python and `--alone`, which times only `make_tagger("svm")`.
"""

import argparse
import random
from pathlib import Path
from time import process_time
from unittest.mock import patch

import numpy as np

from domainsim import make_tagger, read_corpus
from domainsim.corpus.store import load_corpus


def timed(function, *arguments):
    start = process_time()
    result = function(*arguments)
    return result, process_time() - start


def show(name, training, tagging, accuracy):
    print(f"{name:16}{training:9.2f} s{tagging:9.2f} s{training + tagging:9.2f} s{accuracy:10.3f}")


def our_tagger(train, test):
    make_tagger("svm").fit(train.head(2000)).predict(test.head(2000))  # compiles, and describes the words
    tagger, training = timed(make_tagger("svm").fit, train)
    accuracy, tagging = timed(tagger.score, test)
    show("svm", training, tagging, accuracy)


def perceptron(train, test):
    from nltk.tag.perceptron import PerceptronTagger

    random.seed(0)  # it shuffles the sentences
    tagger = PerceptronTagger(load=False)
    train, test = ([list(zip(*pair, strict=True)) for pair in part.sentences()] for part in (train, test))
    _, training = timed(tagger.train, train)
    accuracy, tagging = timed(tagger.accuracy, test)
    show("NLTK perceptron", training, tagging, 100 * accuracy)


def solvers(train):
    """Give each of the tagger's problems to both solvers. Building LIBLINEAR's matrix is not timed."""
    from scipy import sparse

    from domainsim.learners.svm import solver, training
    from support.plain_svm import liblinear

    with patch.object(training, "separate", wraps=solver.separate) as recorded:
        make_tagger("svm").fit(train)
    ours, theirs, difference = 0, 0, 0
    for call in recorded.call_args_list:
        examples, positive, negative, cost = call.args
        weights, seconds = timed(solver.separate, *call.args)
        ours += seconds

        indices = examples.features.astype(np.int32), examples.offsets.astype(np.int32)
        shape = len(examples.offsets) - 1, examples.n_features
        matrix = sparse.csr_array((np.ones(len(examples.features)), *indices), shape)
        chosen = np.union1d(positive, negative)
        model, seconds = timed(liblinear(cost).fit, matrix[chosen], np.isin(chosen, positive))
        theirs += seconds
        difference = max(difference, np.abs(weights - model.coef_[0]).max())
    print(f"{recorded.call_count} SVMs: our solver {ours:.2f} s, LIBLINEAR {theirs:.2f} s.")
    print(f"Their weights differ by at most {difference:.1e}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a study's .npz file, or a tagged file or folder")
    parser.add_argument("--train", type=int, default=100_000, help="the most tokens to train on")
    parser.add_argument("--test", type=int, default=200_000, help="the most tokens to tag")
    parser.add_argument("--alone", action="store_true", help="leave out LIBLINEAR and NLTK")
    options = parser.parse_args()

    corpus = (load_corpus if options.corpus.suffix == ".npz" else read_corpus)(options.corpus)
    even, odd = (corpus.take(np.flatnonzero(corpus.document_ids % 2 == half)) for half in (0, 1))
    if not odd.n_tokens:
        parser.error(f"{options.corpus} has one document. Give a corpus with two or more.")
    train, test = even.head(options.train), odd.head(options.test)
    print(f"{corpus.name}: {train.n_tokens:,} training tokens, {test.n_tokens:,} test tokens")
    print(f"{'':16}{'train':>11}{'tag':>11}{'both':>11}{'accuracy':>10}")
    our_tagger(train, test)
    if not options.alone:
        perceptron(train, test)
        solvers(train)


if __name__ == "__main__":
    main()
