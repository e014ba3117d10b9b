"""Train a tagger, and tag a text with it."""

from typing import NamedTuple

from domainsim.corpus.corpus import Corpus
from domainsim.learners.tagger import Tagger, correct_tokens


class TaggedText(NamedTuple):
    corpus: Corpus
    #: In percent, if the text came with tags of its own.
    accuracy: float | None


def train_and_tag(tagger: Tagger, train: Corpus, test: Corpus) -> TaggedText:
    predicted = tagger.fit(train).predict(test)
    accuracy = None if test.tags is None else 100 * float(correct_tokens(test, predicted).mean())
    return TaggedText(predicted, accuracy)
