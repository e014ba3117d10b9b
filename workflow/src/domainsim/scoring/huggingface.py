"""Run a Hugging Face classifier of texts or of tokens."""

import logging
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import cast

import numpy as np

from domainsim.arrays import Floats
from domainsim.errors import DomainsimError, counted
from domainsim.io.guard import note_input
from domainsim.learners.encoder.pretrained import Pretrained, load_config
from domainsim.scoring.classes import spelt_as_in
from domainsim.scoring.outputs import softmax
from domainsim.scoring.predictions import Text

logger = logging.getLogger(__name__)
_logits = attrgetter("logits")


class Classifier:
    """A fine-tuned model. Its weights are loaded only when it runs, so that bad input is refused first."""

    def __init__(self, name: str, classes: Sequence[str] | None) -> None:
        """`classes` renames the model's own, if those are only called LABEL_0, LABEL_1 and so on."""
        self.name = name
        config = load_config(name)
        note_input(name)
        architecture = "".join(config.architectures or [])
        self.is_per_token = "TokenClassification" in architecture
        if not self.is_per_token and "SequenceClassification" not in architecture:
            raise self._error(
                f"is {architecture or 'of no stated kind'}. Give a classifier of texts or tokens"
            )
        if config.num_labels < 2 or config.problem_type in ("regression", "multi_label_classification"):
            raise self._error("does not choose one class of several. Give a model that does")
        own = [str(config.id2label[number]) for number in range(config.num_labels)]
        is_unnamed = own == [f"LABEL_{number}" for number in range(len(own))]
        stated = [spelt_as_in(classes or (), name) for name in own]
        if classes and (len(classes) != len(own) or not (is_unnamed or set(stated) == set(classes))):
            remedy = "Leave out the classes, or rename them with a map"
            raise self._error(f"has the classes {', '.join(own)}, and not {', '.join(classes)}. {remedy}")
        self.classes = tuple(own if not classes else classes if is_unnamed else map(str, stated))

    def probabilities(self, texts: Sequence[Text], origin: str) -> Floats:
        """Return unit × class. A word gets the output of its first subword."""
        model = self._model
        n_long_before = model.n_long
        if self.is_per_token:
            sentences = cast(list[list[str]], texts)
            # The words are cut as `is_split_into_words` cuts them, which is how taggers are trained.
            logits = np.concatenate(model.per_word(sentences, _logits, "first", after_space=False))
            treatment = "read in overlapping windows"
        else:
            is_pair = np.array([isinstance(text, tuple) for text in texts])
            pairs = [text for text in texts if isinstance(text, tuple)]
            single = [text or "" for text in texts if not isinstance(text, tuple)]
            logits = np.empty((len(texts), len(self.classes)))
            if pairs:
                logits[is_pair] = model.per_pair(pairs, _logits)
            if single:
                joined = [text if isinstance(text, str) else " ".join(text) for text in single]
                logits[~is_pair] = model.per_text(joined, _logits)
            treatment = "cut to fit" if pairs else "read in parts, whose logits were averaged"
        if n_long := model.n_long - n_long_before:
            logger.warning(
                "%s: %s longer than the model's window of %d subwords: %s.",
                origin,
                counted(n_long, "text"),
                model.window,
                treatment,
            )
        if not np.isfinite(logits).all():
            raise self._error(f"gave NaN or infinite outputs for {origin}. Check its weights")
        return softmax(logits.astype(np.float64))

    @cached_property
    def _model(self) -> Pretrained:
        kind = "Token" if self.is_per_token else "Sequence"
        model = Pretrained(self.name, f"AutoModelFor{kind}Classification")
        if model.missing_weights:
            raise self._error(f"lacks the weights {model.missing_weights[0]}. Give one that was fine-tuned")
        return model

    def _error(self, problem: str) -> DomainsimError:
        return DomainsimError(f"model {self.name}: {problem}.")
