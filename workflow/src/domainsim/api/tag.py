"""Train a tagger, and tag a text with it."""

import logging
from typing import NamedTuple

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.tagsets import tagset_mismatch
from domainsim.learners.tagger import Tagger, correct_tokens
from domainsim.progress import task

logger = logging.getLogger(__name__)


class TaggedText(NamedTuple):
    corpus: Corpus
    #: In percent, if the text came with tags of its own.
    accuracy: float | None


def train_and_tag(tagger: Tagger, train: Corpus, test: Corpus) -> TaggedText:
    with task("Training"):
        trained = tagger.fit(train)
    with task("Tagging"):
        predicted = trained.predict(test)
    if mismatch := tagset_mismatch(test, "the text to tag", train, "the training corpus"):
        logger.warning("%s As it is, the accuracy means little.", mismatch)
    accuracy = None if test.tags is None else 100 * float(correct_tokens(test, predicted).mean())
    return TaggedText(predicted, accuracy)
