"""Train a tagger, and tag a text with it."""

import logging
from typing import NamedTuple

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.tagsets import tagset_mismatch
from domainsim.learners.tagger import Tagger
from domainsim.metric_names import HEADINGS
from domainsim.progress import task
from domainsim.scoring.taggings import check_metric, metric_for, score_tagging, trivial_tagging

logger = logging.getLogger(__name__)


class TaggedText(NamedTuple):
    corpus: Corpus
    #: Such as "Span F1: 61.20%". Empty unless the text came with tags of its own.
    score: str


def train_and_tag(tagger: Tagger, train: Corpus, test: Corpus, asked: str = "auto") -> TaggedText:
    check_metric(asked)
    metric = None if test.tags is None else metric_for(test, asked)
    with task("Training"):
        trained = tagger.fit(train)
    with task("Tagging"):
        predicted = trained.predict(test)
    if mismatch := tagset_mismatch(test, "the text to tag", train, "the training corpus"):
        logger.warning("%s As it is, the score means little.", mismatch)
    if not metric:
        return TaggedText(predicted, "")
    score, baseline = (score_tagging(test, one, metric) for one in (predicted, trivial_tagging(train, test)))
    if baseline > score:
        logger.warning("Always answering with the commonest tag scores %.2f%%, which is more.", baseline)
    return TaggedText(predicted, f"{HEADINGS[metric]}: {score:.2f}%")
