"""Classify whole texts with a scikit-learn estimator."""

import runpy
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError
from domainsim.learners.plugin_settings import Plugin
from domainsim.learners.tagger import Tagger, Tagging
from domainsim.references import load


class Classifier(Tagger):
    """Passes for a tagger that gives every token of a text the text's label.

    A `Pipeline` gets the texts, with spaces between their tokens. Any other estimator gets the tf-idf weights
    of their words and pairs of words, in lower case.
    """

    def __init__(self, settings: Plugin) -> None:
        self.settings = settings
        module, _, name = str(settings.estimator).rpartition(":")
        with self._reporting("cannot be made"):
            found = runpy.run_path(module)[name] if module.endswith(".py") else load(f"{module}:{name}")
            made = found(**settings.options) if callable(found) else found.set_params(**settings.options)
            tf_idf = TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), sublinear_tf=True)
            self._untrained = clone(made if isinstance(made, Pipeline) else make_pipeline(tf_idf, made))
        parameters = self._untrained.get_params()
        unseeded = [key for key in parameters if key.endswith("random_state") and parameters[key] is None]
        self._untrained.set_params(**dict.fromkeys(unseeded, 0))

    def _fit(self, train: Corpus, tags: Ints) -> None:
        if not train.labels_texts:
            raise DomainsimError(
                f"{train.name}: has a tag for each token, but a classifier needs a table with a label for "
                "each text. List a tagger, such as mbt, under `taggers`."
            )
        self._tags, self._labels = train.tagset, np.unique(tags)
        # Most estimators refuse to learn from one class, which may be all that a small fold has.
        if len(self._labels) > 1:
            labels = np.array(train.tagset.decode(tags[train.offsets[:-1]]))
            with self._reporting("failed in training"):
                self._model = clone(self._untrained).fit(_texts(train), labels)

    def _tag(self, test: Corpus) -> Tagging:
        if len(self._labels) == 1:
            return np.repeat(self._labels, test.n_tokens), None
        with self._reporting("failed to predict"):
            labels = self._tags.encode(list(self._model.predict(_texts(test))))
            if len(labels) != test.n_sentences or labels.min() < 0:
                raise ValueError("it must give one of the training labels for each text")
        return np.repeat(labels, test.lengths), None

    @contextmanager
    def _reporting(self, problem: str) -> Iterator[None]:
        """Turn whatever the user's code raises into one message."""
        try:
            yield
        except Exception as error:
            cause = f"{type(error).__name__}: {' '.join(str(error).split())[:300]}"
            raise DomainsimError(
                f"the estimator {self.settings.estimator} {problem} ({cause}). Check it, and its `options`."
            ) from None


def _texts(corpus: Corpus) -> list[str]:
    words = corpus.vocabulary.decode(corpus.words)
    return [" ".join(words[start:end]) for start, end in pairwise(corpus.offsets.tolist())]
