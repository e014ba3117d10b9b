"""Run a fitted scikit-learn classifier, or any object that has its `predict_proba` and `classes_`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.errors import DomainsimError
from domainsim.scoring.classes import label_text, spelt_as_in
from domainsim.scoring.predictions import Text
from domainsim.scoring.table import Table


class FittedClassifier:
    is_per_token = False

    def __init__(self, model: Any, classes: Sequence[str] | None) -> None:
        """`classes` names the model's own, if those are the numbers from 0."""
        self._model = model
        if not hasattr(model, "predict_proba"):
            raise DomainsimError(
                f"model: a {type(model).__name__} has no predict_proba. Give a Hugging Face model's name, "
                "or a classifier with probabilities, such as scikit-learn's CalibratedClassifierCV."
            )
        if np.ndim(getattr(model, "classes_", 0)) != 1:
            raise DomainsimError(
                "model: is not fitted, or gives a text several labels. Fit it to one label each."
            )
        self._own = list(map(label_text, model.classes_))
        is_unnamed = self._own == list(map(str, range(len(self._own))))
        stated = [spelt_as_in(classes or (), name) for name in self._own]
        if classes and (len(classes) != len(self._own) or not (is_unnamed or set(stated) == set(classes))):
            problem = f"has the classes {', '.join(self._own)}, and not {', '.join(classes)}"
            raise DomainsimError(f"model: {problem}. Leave out the classes, or rename them with a map.")
        is_stated = classes and set(stated) == set(classes)
        self.classes = tuple(map(str, stated) if is_stated else classes or self._own)
        #: The columns that it was fitted on, if that was a DataFrame. Else it takes the texts.
        self.columns: list[str] = list(getattr(model, "feature_names_in_", []))

    def run(self, texts: Sequence[Text], rows: Table) -> tuple[Floats, list[str]]:
        """Return the probabilities, and the model's decisions, which may follow a threshold of its own."""
        if missing := [column for column in self.columns if column not in rows.fields]:
            raise rows.error(f"has no field {missing[0]!r}, which the model was fitted on. Add it.")
        inputs = pd.DataFrame(rows.records)[self.columns] if self.columns else list(texts)
        try:
            probs = np.asarray(self._model.predict_proba(inputs), np.float64)
            decided = self._model.predict(inputs) if hasattr(self._model, "predict") else None
        except (ValueError, TypeError, AttributeError) as error:
            cause = str(error).strip().partition("\n")[0][:200].rstrip(". :")
            raise rows.error(
                f"the model cannot run on it ({cause}). Give a pipeline that starts from text."
            ) from error
        if probs.shape != (len(texts), len(self.classes)) or not np.isfinite(probs).all():
            raise rows.error("the model gave no probability for some text or class. Check its predict_proba.")
        places = probs.argmax(axis=1) if decided is None else map(self._own.index, map(label_text, decided))
        return probs, [self.classes[place] for place in places]
