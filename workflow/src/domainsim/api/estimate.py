"""Estimate the score of the user's own model on text that has few labels or none."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeGuard, cast

import pandas as pd

from domainsim.api.arguments import as_integer, as_number, as_path, as_text, is_path, wrong_argument
from domainsim.api.estimate_inputs import (
    batch_names,
    metric_for,
    named_parts,
    reference_tables,
    saved_calibration,
)
from domainsim.api.reader import ReadingOptions, as_reader
from domainsim.api.results import Warnings
from domainsim.api.saving import check_plot_name
from domainsim.api.score_estimate import SavedCalibration, ScoreEstimate, summarise
from domainsim.defaults import DEFAULT_SEED
from domainsim.errors import DomainsimError, counted, unknown_name
from domainsim.files import StrPath
from domainsim.io.corpora import collecting_cycles_rarely
from domainsim.io.guard import claim, guarded
from domainsim.io.output import format_of, together, write_text
from domainsim.io.row_output import row_format_of, write_rows
from domainsim.methods.estimation.assessment import Assessment, assess
from domainsim.methods.estimation.batches import Batch, assess_batches, assess_whole, in_order
from domainsim.methods.estimation.calibration import Calibration
from domainsim.methods.estimation.reference import calibrate
from domainsim.methods.estimation.reliability import ENOUGH_DOMAINS
from domainsim.progress import shows, task
from domainsim.scoring.classes import label_text
from domainsim.scoring.labelling import is_drawn_sample, records_of, rows_to_label
from domainsim.scoring.loading import PredictionReader
from domainsim.scoring.metrics import METRICS
from domainsim.scoring.predictions import Predictions
from domainsim.seeds import stream

logger = logging.getLogger(__name__)


@shows("Estimating")
@guarded()
def estimate(
    target: Any = None,
    *,
    reference: Any,
    metric: str | None = None,
    classes: Sequence[str] | None = None,
    model: Any = None,
    class_map: Mapping[str, str] | None = None,
    domain: str | None = None,
    by: str | None = None,
    labels: Any = None,
    to_label: int | None = None,
    output: StrPath | None = None,
    margin: float | None = None,
    fail_below: float | None = None,
    plot: StrPath | None = None,
    save: StrPath | None = None,
    save_outputs: StrPath | None = None,
    seed: int = DEFAULT_SEED,
    reading: ReadingOptions = None,
) -> ScoreEstimate | SavedCalibration:
    """Estimate a model's score on `target`, with a 95% interval, from its outputs there and on labelled text.

    Args:
        target: A path, a DataFrame or records. Each example has `logits` or `probs`, and perhaps `text` or
            `tokens`. Those that have a gold `label` or `tags` tighten the estimate, and should be a random
            sample. `y_pred` gives the model's own decisions. With `model`, texts or a `Corpus` are enough.
            An array from `predict_proba` serves too. Leave the target out to `save` a calibration only.
        reference: The same with gold labels, of one or more domains: a path, a table with a column `domain`,
            a pair `(probabilities, labels)` or `(texts, labels)`, a list of any of these, or a dict that
            names each domain. Or the path of a calibration that `save` wrote.
        metric: "accuracy", "macro-f1" or "span-f1". By default span F1 for tags such as B-PER, else accuracy.
        classes: The order of the classes, in outputs that are lists and for labels that are numbers.
        model: A fitted scikit-learn pipeline, or the name or folder of a Hugging Face classifier, to run on
            examples without outputs.
        class_map: New names for classes and labels, such as `{"MISC": "O"}`.
        domain: The field with each example's domain, if it is not called `domain`.
        by: A field of the target, or "file". Each of its values is a batch with an estimate of its own.
        labels: The rows that an earlier call chose with `to_label`, with their labels filled in: a path, a
            list of paths, or a table.
        to_label: How many of the target's rows to choose for labelling.
        output: A file to write those rows to: .csv, .tsv, .xlsx, .parquet or .jsonl.
        margin: Say how many labels it takes to bring the interval down to ± this many points.
        fail_below: Set `passed` to whether the score reliably reaches this. With `by`, every batch must.
        plot: A file for the result's plot: .png, .svg or .pdf.
        save: A .json file for the calibration, which serves as `reference` from then on.
        save_outputs: A folder for the model's outputs, as `target.jsonl` and `reference.jsonl`.
        seed: The same seed gives the same samples.
        reading: How to read the files, such as `{"text_field": "review", "tag_column": "stars"}`.

    Returns:
        A result with `score`, `low` and `high` in percent, `reliable`, `class_shares` and `warnings`, the
        DataFrames `groups`, `backtest`, `reference`, `classes`, `words`, `slices` and `to_label`, and a
        method `plot`. Without a target, it has only `metric`, `reference`, `backtest` and `warnings`.

    Example:
        >>> import domainsim as ds
        >>> sure, unsure = {"probs": [0.99, 0.01]}, {"probs": [0.6, 0.4]}
        >>> labelled = [sure | {"label": "ham"}, unsure | {"label": "ham"}, unsure | {"label": "spam"}]
        >>> target = [sure, unsure, unsure] * 50
        >>> result = ds.estimate(target, reference=labelled * 100, classes=["ham", "spam"])
        >>> result.metric, round(result.score), result.method
        ('accuracy', 67, 'calibrated-confidence')
    """
    if metric is not None and as_text(metric, "metric", "accuracy") not in METRICS:
        raise DomainsimError(unknown_name("metric", metric, METRICS))
    n_to_label = 0 if to_label is None else as_integer(to_label, "to_label", at_least=1)
    margin = None if margin is None else _as_margin(margin)
    fail_below = None if fail_below is None else _as_threshold(fail_below)
    seed = as_integer(seed, "seed")
    if output is not None and not n_to_label:
        raise DomainsimError("output: is for the rows to label. Say how many with --to-label, or to_label.")
    for_target = {
        "by": by,
        "labels": labels,
        "to_label": to_label,
        "margin": margin,
        "fail_below": fail_below,
    }
    if target is None and (save is None or any(one is not None for one in (*for_target.values(), plot))):
        raise DomainsimError("target: is missing. Give it, or only calibrate, with --save FILE.json.")
    by, domain = (
        None if one is None else as_text(one, name, "day") for name, one in (("by", by), ("domain", domain))
    )
    sheet, plot, save, folder = (
        None if path is None else as_path(path, name)
        for name, path in {"output": output, "plot": plot, "save": save, "save_outputs": save_outputs}.items()
    )
    row_format_of(sheet)
    check_plot_name(plot)
    if save and format_of(save) != "json":
        raise DomainsimError(f"{save}: a calibration is JSON. Give it a name that ends in .json.")
    parts = named_parts(reference)
    order, renamed = _as_classes(classes), _as_map(class_map)

    with Warnings() as warnings, collecting_cycles_rarely():
        if saved := saved_calibration(parts):
            if metric not in (None, saved.metric):
                problem = f"the calibration is for {saved.metric}"
                raise DomainsimError(f"metric: {problem}. Save another one, with --metric {metric}.")
            order, renamed = order or saved.stated_classes, renamed or saved.class_map
        reader = PredictionReader(order, renamed, model, as_reader(reading).settings(), domain)
        tables = {} if target is None else {"target": reader.rows_of(target, "target")}
        tables |= {} if saved else {"reference": reference_tables(parts, target, reader)}
        reader.check_named_fields([table for some in tables.values() for table in some], not saved)
        names = batch_names(tables["target"], by) if by else []
        output_files = {role: folder / f"{role}.jsonl" for role in tables if folder}
        for path in (sheet, *output_files.values()):
            claim(path, careful=True)
        for path in (plot, save):
            claim(path)

        checked = {role: reader.check(some) for role, some in tables.items()}
        if saved and target is not None:
            saved.check_same_model(checked["target"].unfinished)
        chosen_metric = saved.metric if saved else metric_for(checked["reference"].unfinished, metric)
        outputs = {role: one.finish() for role, one in checked.items()}
        with together():
            for role, path in output_files.items():
                rows = records_of(outputs[role])
                if by and role == "target":
                    rows = ({by: name} | row for row, name in zip(rows, names, strict=True))
                write_rows(path, rows, careful=True)
        for filled_in in [] if labels is None else labels if _are_paths(labels) else [labels]:
            outputs["target"] = reader.with_labels(outputs["target"], filled_in)
        reader.warn_of_unused(
            next(iter(tables.values()))[0].origin.name if tables else "reference", not saved
        )

        with task("Calibrating"):
            calibration = saved or calibrate(outputs["reference"], chosen_metric, seed)
        if save:
            stated = calibration.model_copy(update={"stated_classes": order, "class_map": renamed})
            write_text(save, [stated.to_json()], "json")
        if target is None:
            for fault in filter(None, (calibration.copied_labels, calibration.wrong_order)):
                warnings.add(f"No estimate from this calibration will be reliable: {fault}.")
            return SavedCalibration.of(calibration, str(save), warnings.messages)

        on_target = outputs["target"]
        whole, batches = _assess(calibration, on_target, names, seed)
        for doubt in _doubts(whole, batches, calibration):
            warnings.add(doubt)
        rows_drawn = _draw(whole, on_target, n_to_label, sheet, seed, target)
        if len(rows_drawn) < n_to_label:
            warnings.add(f"The target has only {counted(len(rows_drawn), 'row')} left to label.")
        result = summarise(whole, batches, by, calibration, margin, fail_below, rows_drawn)
        if plot:
            result.save_plot(plot)
    return replace(result, warnings=warnings.messages)


def _assess(
    calibration: Calibration, target: Predictions, names: list[str], seed: int
) -> tuple[Assessment, list[Batch]]:
    """Assess the whole target, and each batch if `names` has each example's."""
    if calibration.has_own_rule and not target.answers.all():
        raise DomainsimError(
            "target: lacks the model's own decisions, which in the reference are not always for the "
            "likeliest class. Add them in the field 'y_pred'."
        )
    if not names:
        return assess(calibration, target, seed), []
    parts = in_order(names)
    batches = assess_batches(calibration, target, parts, seed)
    return assess_whole(calibration, target, list(parts.values()), batches, seed), batches


def _draw(
    assessment: Assessment, target: Predictions, size: int, sheet: Path | None, seed: int, given: Any
) -> pd.DataFrame:
    """Draw the rows to label, and write them to the sheet. They keep the target's index, if any."""
    drawn = assessment.evidence.draw(size, ~assessment.is_labelled, stream(seed, "to-label"))
    rows = rows_to_label(target, drawn)
    if sheet:
        write_rows(sheet, rows, for_excel=True, careful=True)
        logger.info(
            "Wrote %s to %s. Fill in the labels, and give it with --labels.", counted(len(rows), "row"), sheet
        )
    index = given.index[drawn] if hasattr(given, "iloc") else None
    return pd.DataFrame(rows, index, columns=None if rows else ["row"])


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


def _doubts(assessment: Assessment, batches: list[Batch], calibration: Calibration) -> list[str]:
    evidence = assessment.evidence
    doubts = [f"The estimate is not reliable: {'; '.join(assessment.causes)}."] if assessment.causes else []
    if doubtful := [one for one in batches if set(one.assessment.causes) - set(assessment.causes)]:
        first = doubtful[0]
        doubts.append(
            f"The estimate is not reliable for {len(doubtful):,} of the batches. In {first.name!r}, "
            f"{'; '.join(first.assessment.causes)}."
        )
    if evidence.sample.size == evidence.sample.population:
        if is_drawn_sample(assessment.target.predictions):
            doubts.append(
                f"The score is that of these {counted(evidence.sample.size, 'row')} alone. If --to-label "
                "drew them, give the whole target, and this file with --labels."
            )
        return doubts
    if len(calibration.domains) < ENOUGH_DOMAINS:
        doubts.append(
            f"With {counted(len(calibration.domains), 'reference domain')}, little is known of how the model "
            "fares on new ones, so the interval is wide. Add domains, or label some of the target."
        )
    if evidence.sample.size and not assessment.belief.interval().covers(evidence.interval().score):
        doubts.append("The target's labels overrule the label-free estimate: the reference does not suit it.")
    return doubts
