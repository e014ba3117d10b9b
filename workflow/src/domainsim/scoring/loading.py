"""From paths or tables to `Predictions`, running a model on the rows that have no outputs yet."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError, counted, input_error
from domainsim.files import StrPath
from domainsim.io.corpora import read, warn_of_unused_options
from domainsim.io.formats.plain import is_tokenised, split_text
from domainsim.io.headings import TEXT_FIELDS
from domainsim.io.options import Reading
from domainsim.io.rows.opening import open_rows
from domainsim.io.rows.row import Origin, Record
from domainsim.io.sources import Source, list_sources
from domainsim.io.text import decode
from domainsim.scoring.arrays import table_in_memory
from domainsim.scoring.classes import ClassMap, spelt_as_in
from domainsim.scoring.examples import PAIR_FIELDS, LabelReader, check_tokens, read_domains, read_texts
from domainsim.scoring.huggingface import Classifier
from domainsim.scoring.labelling import add_labels, check_same_outputs
from domainsim.scoring.output_fields import OUTPUT_FIELDS, has_outputs, keyed_by_class
from domainsim.scoring.outputs import check_not_sorted, read_outputs
from domainsim.scoring.predictions import Predictions, Text, join
from domainsim.scoring.scikit import FittedClassifier
from domainsim.scoring.table import Table

logger = logging.getLogger(__name__)


class Checked(NamedTuple):
    """Rows that are known to be sound: all but their probabilities, and the function that adds those."""

    unfinished: Predictions
    finish: Callable[[], Predictions]


class PredictionReader:
    """Reads the target and the reference of one call, and sees to it that they agree."""

    def __init__(
        self,
        classes: Sequence[str] | None,
        renamed: Mapping[str, str],
        model: Any,
        options: Reading,
        domain: str | None = None,
    ) -> None:
        """`model` is a Hugging Face model's name or folder, or a fitted object. `domain` names a field."""
        self._model: Classifier | FittedClassifier | None = None
        if isinstance(model, str | PathLike):
            self._model = Classifier(fspath(model), classes)
        elif model is not None:
            self._model = FittedClassifier(model, classes)
        self._domain = domain
        #: The order of outputs that are lists, and of labels that are numbers.
        self._order = classes or (self._model.classes if self._model else None)
        self._rename = ClassMap(renamed)
        self._options = options
        self._used_options = {"encoding", "format", "sheet", "text_field", "tag_column"}
        #: The model's classes before any were renamed, as the rows that were last checked have them.
        self._model_classes: Sequence[str] = ()
        self._first: tuple[str, Predictions] | None = None

    def rows_of(self, data: Any, name: str, target: StrPath | None = None) -> list[Table]:
        """Read a path, a `Corpus` or a table. Files that belong to `target` are passed over."""
        is_path = isinstance(data, str | PathLike)
        if isinstance(data, Corpus):
            parts = [_rows_of_corpus(data, Origin(name, name, "sentence", in_memory=True))]
        elif not is_path:
            parts = [table_in_memory(data, name)]
        else:
            sources = list_sources(data)
            kept = [source for source in sources if not (target and _belongs_to(source, target))]
            if len(kept) < len(sources):
                logger.warning("%s: is left out of the reference, as it is the target.", target)
                if not kept:
                    return []
            parts = self._rows_in(kept, whole=data if len(kept) == len(sources) else None)
        if not any(rows.records for rows in parts):
            raise input_error(data if is_path else name, "holds no examples. Give at least one.")
        for rows in parts:
            if not rows.records:
                logger.warning("%s: holds no examples.", rows.origin.name)
        return [replace(keyed_by_class(rows), domain_field=self._domain) for rows in parts if rows.records]

    def check_named_fields(self, parts: Sequence[Table], has_reference: bool) -> None:
        """Refuse an option that names a field which no file has. Not all need it: a target has no labels."""
        named = {"text_field": self._options.text_field}
        if has_reference:
            named |= {"tag_column": self._options.tag_column, "domain": self._domain}
        for option, name in named.items():
            if name and parts and not any(rows.is_corpus or rows.has_values(name) for rows in parts):
                rows = parts[-1]
                remedy = f"Name one of those that has values with {rows.origin.option(option)}."
                raise rows.error(f"has no field {name!r} with values, but: {rows.field_names}. {remedy}")

    def check(self, parts: Sequence[Table]) -> Checked:
        """Refuse bad rows now, before any model has run."""
        checked = [self._checked(rows) for rows in parts]
        return Checked(
            join([one.unfinished for one in checked]), lambda: join([one.finish() for one in checked])
        )

    def with_labels(self, target: Predictions, data: Any) -> Predictions:
        """Add the labels of rows that `rows_to_label` wrote, and that someone has filled in."""
        for rows in self.rows_of(data, "labels"):
            if not all(target.texts) and has_outputs(rows, self._order):
                check_same_outputs(target, rows, self._order, self._rename)
            target = add_labels(target, rows, self._model_classes, self._rename, bool(self._order))
        return target

    def warn_of_unused(self, name: str, has_reference: bool) -> None:
        for unused in self._rename.unused if has_reference else ():
            logger.warning("map: no class or label is called %r. Check its spelling.", unused)
        warn_of_unused_options(name, self._options, self._used_options, "a model's outputs")

    def _rows_in(self, sources: list[Source], whole: StrPath | None) -> list[Table]:
        """Read each source. `whole` is the path that has just these sources, if there is one."""
        headings = {*OUTPUT_FIELDS, *(f"{name} *" for name in OUTPUT_FIELDS), "scores", "y true", "row"}
        if self._model:  # it may run on CoNLL or prose, where `label` is no heading
            headings |= {second for _, second in PAIR_FIELDS if not self._model.is_per_token}
        else:
            headings |= {"label", "tags"}
        parts = []
        for source in sources:
            rows = None if source.suffix == ".npz" else open_rows(source, self._options, headings)
            table = Table.of(rows) if rows else None
            if self._model and self._model.is_per_token and not self._is_row_per_example(table):
                paths = [whole] if whole else [one.path for one in sources]
                return list(map(self._corpus_rows, paths))
            table = table or self._lines(source)
            # Below a folder, news/dev.jsonl is the domain news/dev.
            stem = source.name.removesuffix(source.file_name) + source.stem
            parts.append(replace(table, origin=table.origin._replace(stem=stem)))
        return parts

    def _is_row_per_example(self, table: Table | None) -> bool:
        if not table or not table.records:
            return False
        return has_outputs(table, self._order) or bool(table.field(*TEXT_FIELDS) or self._options.text_field)

    def _corpus_rows(self, path: StrPath) -> Table:
        """Read any corpus, such as CoNLL or running text, for a model of tokens to run on."""
        self._used_options |= set(Reading.model_fields)  # that reader warns of its own
        corpus, _ = read(path, self._options)
        return _rows_of_corpus(corpus, Origin(str(path), corpus.name, "sentence"))

    def _lines(self, source: Source) -> Table:
        """Take each line of a plain file for a text, on which a model of texts is to run."""
        origin = Origin(str(source), source.stem)
        file = None if source.suffix == ".npz" else decode(source.read(), str(source), self._options.encoding)
        if file and not file.head:
            return Table(origin, [], [])
        if not self._model or not file:
            raise origin.error(
                "is no table with the heading 'logits' or 'probs'. "
                "Give the model's outputs, or name a model to run on this text with --model."
            )
        lines = [(number, line.strip()) for number, line in file.lines() if line.strip()]
        logger.info("%s: %s, one on each line", source, counted(len(lines), "text"))
        return Table(origin, [number for number, _ in lines], [{"text": line} for _, line in lines])

    def _checked(self, rows: Table) -> Checked:
        model = None if has_outputs(rows, self._order) else self._model
        if self._model and not model:
            logger.info("%s: has outputs already, so the model is not run on it.", rows.origin.name)
        if model:
            model_classes, is_per_token = model.classes, model.is_per_token
            texts = self._texts_to_run(rows, is_per_token)
            lengths = np.array([len(text or "") if is_per_token else 1 for text in texts])
        else:
            outputs = read_outputs(rows, self._order)
            model_classes, probs, lengths, is_per_token, _ = outputs
            # One file may have PROB_NEGATIVE where another has prob_negative.
            spelt = tuple(spelt_as_in(self._model_classes, name) or name for name in model_classes)
            model_classes = spelt if len(set(spelt)) == len(spelt) else model_classes
            texts = read_texts(rows, is_per_token, self._options)
            if is_per_token:
                check_tokens(rows, texts, lengths)

        # A label that is a number counts in the stated order, which may not be the model's.
        order = self._model_classes = self._order or model_classes
        reader = LabelReader(rows, lengths if is_per_token else None, order, self._rename, bool(self._order))
        labels = reader.gold(self._options)
        if model:  # any decisions in the rows are another model's
            answers = np.full(len(labels), "", object)
        else:
            check_not_sorted(outputs, labels, self._rename, rows)
            answers = reader.answers(probs.argmax(axis=1), labels)
        classes = self._rename.classes(order)
        checked = Predictions(
            classes,
            is_per_token,
            np.empty((0, len(classes))),
            labels,
            answers,
            lengths,
            texts,
            read_domains(rows),
            rows.records,
        )
        self._check_same_model(checked, rows)

        def finish() -> Predictions:
            decided = answers
            if isinstance(model, FittedClassifier):
                given, names = model.run(texts, rows)
                decided = np.array(list(map(self._rename, names)), object)
            else:
                given = model.probabilities(texts, rows.origin.name) if model else probs
            if tuple(order) != model_classes:
                given = given[:, [model_classes.index(name) for name in order]]
            return replace(checked, probs=self._rename.merge(given, order), answers=decided)

        return Checked(checked, finish)

    def _texts_to_run(self, rows: Table, is_per_token: bool) -> list[Text]:
        texts = read_texts(rows, is_per_token, self._options)
        if isinstance(self._model, FittedClassifier) and self._model.columns:
            return texts
        if not any(texts):
            remedy = f"Name the field with the text with {rows.origin.option('text_field')}."
            raise rows.error(f"has no field 'text' or 'tokens', but: {rows.field_names}. {remedy}")
        if None in texts:
            raise rows.error(
                "has no text to run the model on. Fill it in, or leave the row out.", texts.index(None)
            )
        if not is_per_token:
            return texts
        self._used_options.add("tokenizer")
        tokenised = is_tokenised(text for text in texts[:1000] if isinstance(text, str))
        return [
            [word for _, words in split_text(text, tokenised, self._options) for word in words] or [text]
            if isinstance(text, str)
            else text
            for text in texts
        ]

    def _check_same_model(self, part: Predictions, rows: Table) -> None:
        self._first = first_name, first = self._first or (rows.origin.name, part)
        if set(part.classes) != set(first.classes):
            problem = (
                f"has the classes {', '.join(part.classes)}, but {first_name} has {', '.join(first.classes)}"
            )
        elif part.is_per_token != first.is_per_token:
            problem = f"has outputs per {'token' if part.is_per_token else 'text'}, but {first_name} has not"
        else:
            return
        raise DomainsimError(f"{rows.origin.name}: {problem}. Give the outputs of one model.")


def _belongs_to(source: Source, target: StrPath) -> bool:
    return source.path.resolve().is_relative_to(Path(target).expanduser().resolve())


def _rows_of_corpus(corpus: Corpus, origin: Origin) -> Table:
    domains = [corpus.documents[document].domain for document in corpus.document_ids.tolist()]
    records: list[Record] = [
        {"tokens": words, **({"tags": tags} if tags else {}), "domain": domain}
        for (words, tags), domain in zip(corpus.sentences(), domains, strict=True)
    ]
    return Table(origin, list(range(1, len(records) + 1)), records, is_corpus=True)
