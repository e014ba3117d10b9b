"""Estimate a tagger's accuracy on text that has no tags."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from domainsim.api.arguments import as_integer, as_text
from domainsim.api.reader import CorpusLike, ReadingOptions, as_reader
from domainsim.api.results import Result, Summary, Warnings
from domainsim.corpus.corpus import on_shared_vocabulary
from domainsim.corpus.tagsets import tagset_mismatch
from domainsim.defaults import DEFAULT_SEED
from domainsim.learners.registry import make_tagger
from domainsim.methods.prediction.error_model import AccuracyPredictor
from domainsim.progress import shows, task
from domainsim.scoring.taggings import metric_for, score_tagging, trivial_tagging


@dataclass(frozen=True, eq=False, repr=False)
class Prediction(Result):
    """The expected accuracy in percent, and its 95% interval."""

    #: The expected accuracy in percent, and the ends of its 95% interval.
    accuracy: float
    low: float
    high: float
    #: The percentage of tokens that the training corpus lacks: in the target, and at most in calibration.
    unknown_pct: float
    calibrated_unknown_pct: float
    #: Whether the target has clearly more unknown words than calibration had, which widens the interval.
    extrapolated: bool
    #: What the estimate was calibrated on, in words.
    calibration: str
    #: The name of the tagger whose accuracy this is.
    tagger: str
    #: If the tags mark spans, the accuracy counts every O. This is then the percentage of O in training.
    outside_pct: float | None
    #: False if the target is beyond the calibrated range, so that even the interval may be wrong.
    reliable: bool
    #: Why it is not reliable, in plain words.
    causes: tuple[str, ...]

    def _json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "warnings"}

    def _summary(self) -> Summary:
        doubt = "" if self.reliable else ": not reliable"
        lines: Summary = [
            f"Expected accuracy {self.accuracy:.1f}% (95% interval {self.low:.1f} to {self.high:.1f}){doubt}",
            f"Calibrated on {self.calibration}; {self.unknown_pct:.1f}% of the target's tokens are unknown.",
        ]
        if self.outside_pct is not None:
            lines.append(
                f"This accuracy counts every O: finding no span gets {self.outside_pct:.1f}% of the training "
                "tokens right. For span F1, use the command estimate."
            )
        return lines


@shows("Predicting")
def predict(
    target: CorpusLike,
    *,
    train: CorpusLike,
    calibrate: "CorpusLike | None" = None,
    tagger: str = "mbt",
    seed: int = DEFAULT_SEED,
    reading: ReadingOptions = None,
) -> Prediction:
    """Estimate the accuracy on `target` of a tagger trained on `train`, with a 95% interval.

    Args:
        target: The text to be tagged: a `Corpus`, a path, texts, token lists, a DataFrame or records.
            Any tags that it has play no part in the estimate.
        train: The tagged training corpus.
        calibrate: Tagged text of other domains, on which to learn where the tagger errs. Without it,
            held-out parts of `train` are used.
        tagger: "majority", "mbt", "svm", "encoder", or a class of your own as "FILE.py:CLASS".
        seed: The same seed gives the same samples.
        reading: How to read the corpora, such as `{"tag_column": "xpos"}`.

    Returns:
        A result with `accuracy`, `low` and `high` in percent, and `warnings`. If the target is unlike
        anything that the estimate was calibrated on, `reliable` is false and `causes` says why.

    Example:
        >>> import domainsim as ds
        >>> words = [["the", noun, "fell"] for noun in ["fog", "rain", "snow", "dusk"] * 25]
        >>> train = ds.Corpus.from_sentences(words, tags=[["DT", "NN", "VBD"]] * 100)
        >>> result = ds.predict(["the rain fell", "the snow fell"], train=train, tagger="majority")
        >>> round(result.accuracy), result.unknown_pct, result.reliable
        (100, 0.0, True)
    """
    new_tagger = partial(make_tagger, as_text(tagger, "tagger", "mbt"))
    new_tagger()  # refuses an unknown name before any corpus is read
    seed = as_integer(seed, "seed")
    reader = as_reader(reading)

    with Warnings() as warnings:
        train = reader.as_corpus(train, "train")
        target = reader.as_corpus(target, "target")
        if calibrate is None:
            calibration = None
            train, target = on_shared_vocabulary([train, target])
        else:
            calibration = reader.as_corpus(calibrate, "calibrate")
            train, target, calibration = on_shared_vocabulary([train, target, calibration])
        with task("Training and calibrating"):
            predictor = AccuracyPredictor(new_tagger, train, calibration, seed)
        with task("Tagging the target"):
            estimate = predictor.estimate(target)

        for warning in predictor.warnings:
            warnings.add(warning)
        if mismatch := tagset_mismatch(target, "the target", train, "the training corpus"):
            warnings.add(f"{mismatch} The estimate is for the training corpus's tags, not for the target's.")
        if estimate.causes:
            warnings.add(
                "The estimate is not reliable, as this case lies outside what it was calibrated on: "
                f"{'; '.join(estimate.causes)}."
            )
    has_spans = metric_for(train) == "span-f1"
    return Prediction(
        **estimate._asdict(),
        reliable=not estimate.causes,
        extrapolated=estimate.is_extrapolated,
        calibration=predictor.source,
        tagger=tagger,
        outside_pct=score_tagging(train, trivial_tagging(train, train), "accuracy") if has_spans else None,
        warnings=warnings.messages,
    )
