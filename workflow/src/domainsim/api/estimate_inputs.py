"""From the target and the reference of `estimate`, as a user gives them, to tables of rows."""

import logging
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, cast

from domainsim.api.arguments import as_path, is_path, wrong_argument
from domainsim.errors import DomainsimError
from domainsim.io.sources import list_sources
from domainsim.methods.estimation.calibration import Calibration
from domainsim.printable import encodable
from domainsim.scoring.arrays import is_labelled_pair
from domainsim.scoring.classes import label_text
from domainsim.scoring.examples import read_domains
from domainsim.scoring.loading import PredictionReader
from domainsim.scoring.metrics import Metric
from domainsim.scoring.output_fields import OUTPUT_FIELDS
from domainsim.scoring.predictions import Predictions
from domainsim.scoring.spans import KNOWN_SCHEMES, is_outside, resembles_spans
from domainsim.scoring.table import Table

logger = logging.getLogger(__name__)
#: More batches than this are surely not what was meant, if most of them have a single row.
_FEW_BATCHES = 20


def named_parts(reference: Any) -> list[tuple[str | None, Any]]:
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
    elif (
        isinstance(reference, list | tuple)
        and not is_labelled_pair(reference)
        and all(map(_is_whole_part, reference))
    ):
        parts = [(None, data) for data in reference]
    else:
        return [(None, reference)]
    if not parts:
        raise wrong_argument("reference", "at least one labelled domain", reference)
    return parts


def _is_whole_part(data: object) -> bool:
    """Whether this is a path, a table or a pair of rows and labels, as against one example."""
    return (
        is_path(data) or is_labelled_pair(data) or hasattr(data, "columns") or hasattr(data, "column_names")
    )


def reference_tables(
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


def metric_for(reference: Predictions, asked: str | None) -> Metric:
    """Choose span F1 for tags that mark spans. Accuracy would count every O, so it must be asked for."""
    if not reference.is_labelled.any():
        raise DomainsimError(
            "reference: has no gold labels. Put them in the field 'label', or 'tags' for tokens, "
            "or name their field with --tag-column."
        )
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


def saved_calibration(parts: list[tuple[str | None, Any]]) -> Calibration | None:
    """Return the calibration that the reference is, if it is one."""
    for path in (as_path(data, "reference") for _, data in parts if is_path(data)):
        is_json = path.is_file() and not {".jsonl", ".tar", ".zip"} & set(path.suffixes)
        if is_json and (saved := Calibration.saved_in(list_sources(path)[0])):
            if len(parts) > 1:
                raise DomainsimError(
                    f"{path}: is a saved calibration, to which nothing can be added. Give it alone, or give "
                    "the files that it was made from."
                )
            return saved
    return None


def batch_names(target: Sequence[Table], by: str) -> list[str]:
    """Return each row's value in that field. Without such a field, `file` and `domain` mean those."""
    names = []
    for table in target:
        values = table.named_column(by)
        if by in ("file", "domain") and not table.has_values(by):
            values = read_domains(table) if by == "domain" else [table.origin.stem] * len(values)
        if None in values:
            if not table.has_values(by):
                remedy = f"Name one of those with {table.origin.option('by')}, or 'file'."
                raise table.error(f"has no field {by!r} with values, but: {table.field_names}. {remedy}")
            raise table.error(f"has nothing in {by!r}. Fill it in, or leave the row out.", values.index(None))
        # pandas and spreadsheets hold a day as its midnight.
        names += [encodable(label_text(value)).removesuffix(" 00:00:00") for value in values]
    if (n_batches := len(set(names))) > max(_FEW_BATCHES, len(names) / 2):
        raise DomainsimError(
            f"by: {by!r} has {n_batches:,} values in {len(names):,} rows, which is too many for batches. "
            "Add a coarser field, such as the day."
        )
    return names
