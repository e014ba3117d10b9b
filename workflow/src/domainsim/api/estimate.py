"""Estimate the score of the user's own model on text that has few labels or none."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeGuard, cast

from domainsim.api.arguments import as_integer, as_number, as_path, as_text, is_path, wrong_argument
from domainsim.api.reader import CorpusLike, ReadingOptions, as_reader
from domainsim.api.results import Warnings
from domainsim.api.saving import check_output, check_output_folder, check_replaceable, real_path
from domainsim.api.score_estimate import ScoreEstimate, summarise
from domainsim.defaults import DEFAULT_SEED
from domainsim.errors import DomainsimError, counted, unknown_name
from domainsim.files import StrPath
from domainsim.io.corpora import collecting_cycles_rarely
from domainsim.methods.estimation.backtest import MIN_TO_CHOOSE
from domainsim.methods.estimation.reference import Assessment, Reference
from domainsim.progress import shows, task
from domainsim.scoring.classes import label_text
from domainsim.scoring.examples import read_domains
from domainsim.scoring.labelling import is_drawn_sample, rows_to_label
from domainsim.scoring.loading import PredictionReader
from domainsim.scoring.metrics import METRICS, Metric
from domainsim.scoring.predictions import UNLABELLED, Predictions
from domainsim.scoring.rows import OUTPUT_FIELDS, Rows
from domainsim.scoring.spans import OUTSIDE, marks_spans, split_tag
from domainsim.scoring.writing import check_sheet_to_label, records_of, write_records
from domainsim.seeds import stream

logger = logging.getLogger(__name__)
_SAVED = ("target.jsonl", "reference.jsonl")
#: Labels that agree with the model on this many examples, or where this many errors were due, are suspect.
_TOO_MANY_RIGHT = 100
_ERRORS_DUE = 7


@shows("Estimating")
def estimate(
    target: CorpusLike,
    *,
    reference: "CorpusLike | Mapping[str, CorpusLike]",
    metric: str | None = None,
    classes: Sequence[str] | None = None,
    model: StrPath | None = None,
    class_map: Mapping[str, str] | None = None,
    labels: "CorpusLike | None" = None,
    to_label: int | None = None,
    output: StrPath | None = None,
    margin: float | None = None,
    fail_below: float | None = None,
    save_outputs: StrPath | None = None,
    seed: int = DEFAULT_SEED,
    reading: ReadingOptions = None,
) -> ScoreEstimate:
    """Estimate a model's score on `target`, with a 95% interval, from its outputs there and on labelled text.

    Args:
        target: A path, a DataFrame or records. Each example has `logits` or `probs`, and perhaps `text` or
            `tokens`. Those that have a gold `label` or `tags` tighten the estimate, and should be a random
            sample. With `model`, texts or a `Corpus` are enough.
        reference: The same with gold labels, of one or more domains: a path, a table with a column `domain`,
            a list of paths or of tables, or a dict that names each domain.
        metric: "accuracy", "macro-f1" or "span-f1". By default span F1 for tags such as B-PER, else accuracy.
        classes: The order of the classes, in outputs that are lists and for labels that are numbers.
        model: The name or the folder of a Hugging Face classifier, to run on examples without outputs.
        class_map: New names for classes and labels, such as `{"MISC": "O"}`.
        labels: The rows that an earlier call chose with `to_label`, with their labels filled in: a path, a
            list of paths, or a table.
        to_label: How many of the target's rows to choose for labelling.
        output: A file to write those rows to: .csv, .tsv, or else JSON Lines.
        margin: Say how many labels it takes to bring the interval down to ± this many points.
        fail_below: Set `passed` to whether the score reaches this.
        save_outputs: A folder for the model's outputs, as `target.jsonl` and `reference.jsonl`.
        seed: The same seed gives the same samples.
        reading: How to read the files, such as `{"text_field": "review", "tag_column": "stars"}`.

    Returns:
        A result with `score`, `low` and `high` in percent, `reliable`, `method` and `warnings`, and the
        DataFrames `backtest`, `reference`, `classes`, `words`, `slices` and `to_label`.

    Example:
        >>> import domainsim as ds
        >>> sure, unsure = {"probs": [0.99, 0.01]}, {"probs": [0.6, 0.4]}
        >>> labelled = [sure | {"label": "ham"}, unsure | {"label": "ham"}, unsure | {"label": "spam"}]
        >>> result = ds.estimate([sure, unsure] * 50, reference=labelled * 100, classes=["ham", "spam"])
        >>> result.metric, round(result.score), result.method
        ('accuracy', 75, 'calibrated-confidence')
    """
    if metric is not None and as_text(metric, "metric", "accuracy") not in METRICS:
        raise DomainsimError(unknown_name("metric", metric, METRICS))
    n_to_label = 0 if to_label is None else as_integer(to_label, "to_label", at_least=1)
    margin = None if margin is None else _as_margin(margin)
    fail_below = None if fail_below is None else _as_threshold(fail_below)
    seed = as_integer(seed, "seed")
    if output is not None and not n_to_label:
        raise DomainsimError("output: is for the rows to label. Say how many with --to-label, or to_label.")
    parts = _named_parts(reference)
    labelled = [] if labels is None else labels if _are_paths(labels) else [labels]

    with Warnings() as warnings, collecting_cycles_rarely():
        inputs = [
            as_path(one, "path") for one in (target, *labelled, *(data for _, data in parts)) if is_path(one)
        ]
        sheet = None if output is None else as_path(output, "output")
        check_output(sheet, *inputs)
        if sheet:
            check_sheet_to_label(sheet)
        saved = _files_to_save(save_outputs, inputs)
        name = (
            None if model is None else os.fspath(model if isinstance(model, str) else as_path(model, "model"))
        )
        reader = PredictionReader(
            _as_classes(classes), _as_map(class_map), name, as_reader(reading).settings()
        )

        target_rows = reader.rows_of(target, "target")
        reference_rows = _reference_rows(parts, target, reader)
        reader.check_named_fields([*target_rows, *reference_rows])
        checked = [reader.check(target_rows), reader.check(reference_rows)]
        chosen_metric = _metric_for(checked[0].unfinished, metric)
        if not checked[1].unfinished.is_labelled.any():
            raise DomainsimError(
                "reference: has no gold labels. Put them in the field 'label', or 'tags' for tokens, "
                "or name their field with --tag-column."
            )
        on_target, on_reference = (one.finish() for one in checked)
        for predictions, path in zip((on_target, on_reference), saved, strict=False):
            write_records(records_of(predictions), path)
        for filled_in in labelled:
            on_target = reader.with_labels(on_target, filled_in)
        reader.warn_of_unused(target_rows[0].origin.name)

        with task("Backtesting"):
            fitted = Reference(on_reference, chosen_metric, seed)
        assessment = fitted.assess(on_target)
        for doubt in (*_doubts_of_labels(assessment, fitted), *_doubts(assessment, fitted)):
            warnings.add(doubt)

        drawn = assessment.evidence.draw(n_to_label, stream(seed, "to-label"))
        rows = rows_to_label(on_target, drawn)
        if len(rows) < n_to_label:
            warnings.add(f"The target has only {counted(len(rows), 'row')} left to label.")
        if sheet:
            write_records(rows, real_path(sheet))
            logger.info(
                "Wrote %s to %s. Fill in the labels, and give it with --labels.",
                counted(len(rows), "row"),
                sheet,
            )
        result = summarise(assessment, fitted, margin, fail_below, rows)
    return replace(result, warnings=warnings.messages)


def _as_margin(value: object) -> float:
    if not 0.1 <= (points := as_number(value, "margin")) <= 100:
        raise wrong_argument("margin", "in points, from 0.1 to 100, such as 3", value)
    return points


def _as_threshold(value: object) -> float:
    """A share such as 0.9 would let every model pass."""
    if not 0 <= (points := as_number(value, "fail_below")) <= 100 or 0 < points < 1:
        raise wrong_argument("fail_below", "a score from 0 to 100, such as 90", value)
    return points


def _as_classes(value: object) -> list[str] | None:
    if value is None:
        return None
    is_ordered = isinstance(value, Iterable) and not isinstance(value, set | frozenset | Mapping)
    items = (
        value.split(",") if isinstance(value, str) else cast(Iterable[object], value) if is_ordered else []
    )
    names = [label_text(item) for item in items]
    if len(names) < 2 or len(set(names)) < len(names) or not all(names):
        raise wrong_argument("classes", "two or more different names, in the order of the outputs", value)
    return names


def _as_map(value: object) -> dict[str, str]:
    if value is not None and not isinstance(value, Mapping):
        raise wrong_argument("class_map", "a dict such as {'MISC': 'O'}", value)
    return {label_text(old): label_text(new) for old, new in (value or {}).items()}


def _are_paths(value: object) -> TypeGuard[Sequence[StrPath]]:
    return isinstance(value, list | tuple) and all(map(is_path, value))


def _named_parts(reference: Any) -> list[tuple[str | None, Any]]:
    """Each part of the reference, after the domain's name if the caller gave one."""
    parts: list[tuple[str | None, Any]]
    if isinstance(reference, Mapping) and not set(reference) & {*OUTPUT_FIELDS, "text", "tokens", "label"}:
        parts = [(str(name), data) for name, data in reference.items()]
    elif isinstance(reference, list | tuple) and all(map(_is_whole_part, reference)):
        parts = [(None, data) for data in reference]
    else:
        return [(None, reference)]
    if not parts:
        raise wrong_argument("reference", "at least one labelled domain", reference)
    return parts


def _is_whole_part(data: object) -> bool:
    """A path or a table, as against one example."""
    return is_path(data) or hasattr(data, "columns") or hasattr(data, "column_names")


def _reference_rows(parts: list[tuple[str | None, Any]], target: Any, reader: PredictionReader) -> list[Rows]:
    by_place: dict[str, Rows] = {}
    for number, (name, data) in enumerate(parts):
        title = name or ("reference" if len(parts) == 1 else f"reference[{number}]")
        for rows in reader.rows_of(data, title, target=target if is_path(target) else None):
            place = os.path.realpath(rows.origin.name) if is_path(data) else title
            if place in by_place:
                logger.warning("%s: is in the reference twice, and counts once.", rows.origin.name)
            by_place.setdefault(place, rows.in_domain(name) if name else rows)
    if not by_place:
        raise DomainsimError("reference: is the target itself. Give other examples, with gold labels.")

    # news/dev.jsonl and web/dev.jsonl are two domains.
    stems = Counter(rows.origin.stem for rows in by_place.values())
    return [
        rows.in_domain(rows.origin.name)
        if stems[rows.origin.stem] > 1 and set(read_domains(rows)) == {rows.origin.stem} and not rows.domain
        else rows
        for rows in by_place.values()
    ]


def _files_to_save(folder: StrPath | None, inputs: list[Path]) -> list[Path]:
    if folder is None:
        return []
    folder = as_path(folder, "save_outputs")
    check_output_folder(folder, *inputs)
    for name in _SAVED:
        check_replaceable(folder / name, *inputs)
    return [real_path(folder / name) for name in _SAVED]


def _metric_for(predictions: Predictions, asked: str | None) -> Metric:
    has_spans = predictions.is_per_token and marks_spans(predictions.classes)
    if (
        asked == "span-f1"
        and not has_spans
        and not (predictions.is_per_token and OUTSIDE in predictions.classes)
    ):
        raise DomainsimError(
            "metric: span-f1 needs outputs per token, for tags such as O, B-PER and I-PER. "
            "Choose accuracy or macro-f1."
        )
    if not asked and not has_spans and any(split_tag(name)[0] == "B-" for name in predictions.classes):
        logger.warning(
            "The metric is accuracy, which counts every O. Span F1 needs a sentence in each row, with "
            "outputs per token, and no classes but O and tags such as B-PER: map any others to O."
        )
    return cast(Metric, asked or ("span-f1" if has_spans else "accuracy"))


def _doubts_of_labels(assessment: Assessment, reference: Reference) -> list[str]:
    """Signs that the labels, or the labelled rows, are not what the user takes them for."""
    target, n_labelled = assessment.target.predictions, assessment.evidence.sample.size
    suspects = [
        f"the reference domain {domain.name!r}"
        for domain in reference.domains
        if len(domain) >= _TOO_MANY_RIGHT and _has_no_errors(domain.predictions)
    ]
    if n_labelled * (1 - assessment.belief.centre / 100) >= _ERRORS_DUE and _has_no_errors(target):
        suspects.insert(0, "the target")
    doubts = []
    if suspects:
        doubts.append(
            f"Every label of {suspects[0]} is the model's own choice. If these are its predictions and not "
            "gold labels, the score is wrong: take that field out, or name the right one with --tag-column."
        )
    if n_labelled == len(target) and is_drawn_sample(target):
        doubts.append(
            f"The score is that of these {counted(n_labelled, 'row')} alone. If --to-label drew them, give "
            "the whole target, and this file with --labels."
        )
    return doubts


def _has_no_errors(predictions: Predictions) -> bool:
    return bool(((predictions.gold == predictions.chosen) | (predictions.gold == UNLABELLED)).all())


def _doubts(assessment: Assessment, reference: Reference) -> list[str]:
    evidence = assessment.evidence
    if evidence.sample.size == evidence.sample.population:
        return [f"The score is doubtful: {cause}." for cause in reference.faults]
    doubts = []
    if len(reference.domains) < MIN_TO_CHOOSE:
        doubts.append(
            f"With {counted(len(reference.domains), 'reference domain')}, little is known of how the model "
            "fares on new ones, so the interval is wide. Add domains, or label some of the target."
        )
    if assessment.causes:
        doubts.append(f"The estimate is not reliable: {'; '.join(assessment.causes)}.")
    if not evidence.looks_random():
        doubts.append(
            "The target's labelled rows are clearly easier or harder than the rest, so they are no random "
            "sample and may bias the estimate. Label the rows that --to-label chooses."
        )
    if evidence.sample.size and not assessment.belief.interval().covers(evidence.interval().score):
        doubts.append("The target's labels overrule the label-free estimate: the reference does not suit it.")
    return doubts
