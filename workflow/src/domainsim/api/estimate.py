"""Estimate the score of the user's own model on text that has few labels or none."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeGuard, cast

from domainsim.api.arguments import as_integer, as_number, as_path, as_text, is_path, wrong_argument
from domainsim.api.reader import CorpusLike, ReadingOptions, as_reader
from domainsim.api.results import Warnings
from domainsim.api.score_estimate import ScoreEstimate, summarise
from domainsim.defaults import DEFAULT_SEED
from domainsim.errors import DomainsimError, counted, unknown_name
from domainsim.files import StrPath
from domainsim.io.corpora import collecting_cycles_rarely
from domainsim.io.guard import claim, guarded
from domainsim.io.output import together
from domainsim.io.row_output import row_format_of, write_rows
from domainsim.methods.estimation.backtest import MIN_TO_CHOOSE
from domainsim.methods.estimation.reference import Assessment, Reference
from domainsim.progress import shows, task
from domainsim.scoring.classes import label_text
from domainsim.scoring.examples import read_domains
from domainsim.scoring.labelling import is_drawn_sample, records_of, rows_to_label
from domainsim.scoring.loading import PredictionReader
from domainsim.scoring.metrics import METRICS, Metric
from domainsim.scoring.output_fields import OUTPUT_FIELDS
from domainsim.scoring.predictions import Predictions
from domainsim.scoring.spans import KNOWN_SCHEMES, is_outside, resembles_spans
from domainsim.scoring.table import Table
from domainsim.seeds import stream

logger = logging.getLogger(__name__)
_SAVED = ("target.jsonl", "reference.jsonl")


@shows("Estimating")
@guarded()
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
            sample. `y_pred` gives the model's own decisions. With `model`, texts or a `Corpus` are enough.
        reference: The same with gold labels, of one or more domains: a path, a table with a column `domain`,
            a list of paths or of tables, or a dict that names each domain.
        metric: "accuracy", "macro-f1" or "span-f1". By default span F1 for tags such as B-PER, else accuracy.
        classes: The order of the classes, in outputs that are lists and for labels that are numbers.
        model: The name or the folder of a Hugging Face classifier, to run on examples without outputs.
        class_map: New names for classes and labels, such as `{"MISC": "O"}`.
        labels: The rows that an earlier call chose with `to_label`, with their labels filled in: a path, a
            list of paths, or a table.
        to_label: How many of the target's rows to choose for labelling.
        output: A file to write those rows to: .csv, .tsv, .xlsx, .parquet or .jsonl.
        margin: Say how many labels it takes to bring the interval down to ± this many points.
        fail_below: Set `passed` to whether the score reliably reaches this.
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
        sheet = None if output is None else as_path(output, "output")
        row_format_of(sheet)
        saved = (
            [] if save_outputs is None else [as_path(save_outputs, "save_outputs") / one for one in _SAVED]
        )
        name = (
            None if model is None else os.fspath(model if isinstance(model, str) else as_path(model, "model"))
        )
        reader = PredictionReader(
            _as_classes(classes), _as_map(class_map), name, as_reader(reading).settings()
        )

        target_rows = reader.rows_of(target, "target")
        reference_rows = _reference_rows(parts, target, reader)
        reader.check_named_fields([*target_rows, *reference_rows])
        for path in (sheet, *saved):
            claim(path, careful=True)
        checked = [reader.check(target_rows), reader.check(reference_rows)]
        if not checked[1].unfinished.is_labelled.any():
            raise DomainsimError(
                "reference: has no gold labels. Put them in the field 'label', or 'tags' for tokens, "
                "or name their field with --tag-column."
            )
        chosen_metric = _metric_for(checked[1].unfinished, metric)
        on_target, on_reference = (one.finish() for one in checked)
        if on_reference.has_own_rule and not on_target.answers.all():
            raise DomainsimError(
                "target: lacks the model's own decisions, which in the reference are not always for the "
                "likeliest class. Add them in the field 'y_pred'."
            )
        with together():
            for predictions, path in zip((on_target, on_reference), saved, strict=False):
                write_rows(path, records_of(predictions), careful=True)
        for filled_in in labelled:
            on_target = reader.with_labels(on_target, filled_in)
        reader.warn_of_unused(target_rows[0].origin.name)

        with task("Backtesting"):
            fitted = Reference(on_reference, chosen_metric, seed)
        assessment = fitted.assess(on_target)
        for doubt in _doubts(assessment, fitted):
            warnings.add(doubt)

        drawn = assessment.evidence.draw(n_to_label, stream(seed, "to-label"))
        rows = rows_to_label(on_target, drawn)
        if len(rows) < n_to_label:
            warnings.add(f"The target has only {counted(len(rows), 'row')} left to label.")
        if sheet:
            write_rows(sheet, rows, for_excel=True, careful=True)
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
    """Check a threshold in points. A share such as 0.9 is refused, as it would let every model pass."""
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
    """Return each part of the reference, with its domain's name if the caller gave one."""
    parts: list[tuple[str | None, Any]]
    if isinstance(reference, Mapping) and not set(reference) & {
        *OUTPUT_FIELDS,
        "y_true",
        "text",
        "tokens",
        "label",
    }:
        parts = [(str(name), data) for name, data in reference.items()]
    elif isinstance(reference, list | tuple) and all(map(_is_whole_part, reference)):
        parts = [(None, data) for data in reference]
    else:
        return [(None, reference)]
    if not parts:
        raise wrong_argument("reference", "at least one labelled domain", reference)
    return parts


def _is_whole_part(data: object) -> bool:
    """Whether this is a path or a table, as against one example."""
    return is_path(data) or hasattr(data, "columns") or hasattr(data, "column_names")


def _reference_rows(
    parts: list[tuple[str | None, Any]], target: Any, reader: PredictionReader
) -> list[Table]:
    by_place: dict[str, Table] = {}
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


def _metric_for(reference: Predictions, asked: str | None) -> Metric:
    """Choose span F1 for tags that mark spans. Accuracy would count every O, so it must be asked for."""
    if asked not in (None, "span-f1"):
        return cast(Metric, asked)
    if scheme := reference.scheme:
        # Without letters, O may be a part of speech. Among entities it is most of the tags.
        labels = reference.labels[reference.labels != ""]
        is_spans = asked or scheme.form or 2 * sum(map(is_outside, labels)) > len(labels)
        return "span-f1" if is_spans else "accuracy"
    if not asked and not resembles_spans(reference.classes):
        return "accuracy"
    if reference.is_per_token:
        problem = (
            f"the classes {', '.join(reference.classes)} follow no known span scheme ({KNOWN_SCHEMES}). "
            "Rename them with --map, and map those that mark no span to O"
        )
    else:
        problem = "span-f1 needs outputs per token, for tags such as B-PER. Give a sentence in each row"
    raise DomainsimError(f"metric: {problem}; or choose accuracy or macro-f1 with --metric.")


def _doubts(assessment: Assessment, reference: Reference) -> list[str]:
    evidence = assessment.evidence
    doubts = [f"The estimate is not reliable: {'; '.join(assessment.causes)}."] if assessment.causes else []
    if evidence.sample.size == evidence.sample.population:
        if is_drawn_sample(assessment.target.predictions):
            doubts.append(
                f"The score is that of these {counted(evidence.sample.size, 'row')} alone. If --to-label "
                "drew them, give the whole target, and this file with --labels."
            )
        return doubts
    if len(reference.domains) < MIN_TO_CHOOSE:
        doubts.append(
            f"With {counted(len(reference.domains), 'reference domain')}, little is known of how the model "
            "fares on new ones, so the interval is wide. Add domains, or label some of the target."
        )
    if evidence.sample.size and not assessment.belief.interval().covers(evidence.interval().score):
        doubts.append("The target's labels overrule the label-free estimate: the reference does not suit it.")
    return doubts
