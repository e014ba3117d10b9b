"""JSON Lines and CSV: each record is a document, with its text in one field and perhaps its `domain`."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from domainsim.config.reading import Reading
from domainsim.corpus.io.builder import Builder, Frame
from domainsim.corpus.io.formats.plain import is_tokenised, split_text
from domainsim.corpus.io.sheets import column_key, find_sheet
from domainsim.corpus.io.text import TextFile
from domainsim.corpus.values import clean_text, is_missing
from domainsim.errors import DomainsimError, input_error

TEXT_FIELDS = ("tokens", "words", "text", "sentence", "content", "body")
_TAG_FIELDS = ("tags", "upos", "pos", "pos tags", "xpos")
# A line that starts an object, or an array of them: {"text": or [{"text":
_JSON_START = re.compile(r'^(\[\s*)?\{\s*"[^"\n]*"\s*:', re.MULTILINE)
Record = dict[str, Any]


class NoRecordsError(DomainsimError):
    """The file is sound, but holds something other than records with text."""


class Origin(NamedTuple):
    """Where records come from: a file, or data in memory."""

    #: What messages call it, and what the names of its documents start with.
    name: str
    stem: str
    #: What a record's number counts.
    unit: str = "line"

    def place(self, number: int | None) -> str:
        return f"{self.name}, {self.unit} {number}" if number else self.name

    def error(self, problem: str, number: int | None = None) -> DomainsimError:
        return input_error(self.place(number), problem)


@dataclass(frozen=True)
class JsonLines:
    def detect(self, file: TextFile) -> bool:
        return bool(_JSON_START.search("\n".join(file.head[:4])))

    def read(self, file: TextFile, out: Builder, options: Reading) -> None:
        out.frame = Frame(".jsonl")
        read_records(list(_json_records(file)), Origin(file.name, file.stem), out, options)


@dataclass(frozen=True)
class Csv:
    def detect(self, file: TextFile) -> bool:
        """By its suffix, by sentences between tabs, or by a header; though `text` may be just a word."""
        if re.search(r"\.csv(\.(gz|xz|bz2))?$", file.name, re.IGNORECASE):
            return True
        cells = [line.split("\t") for line in file.head]
        with_sentence = sum(
            len(row) == len(cells[0]) > 1 and any(c.count(" ") > 1 for c in row) for row in cells
        )
        if with_sentence > max(1, len(cells) / 2):
            return True
        sheet = find_sheet(TextFile(file.name, "\n".join(file.head[:1])), TEXT_FIELDS[2:])
        if not sheet or len(sheet.header) < 2 or any(len(key.split()) > 2 for key in sheet.keys):
            return False
        lines = file.head[1:20]
        return (
            any(" " in line for line in lines)
            and sum(sheet.delimiter in line for line in lines) > len(lines) / 2
        )

    def read(self, file: TextFile, out: Builder, options: Reading) -> None:
        sheet = find_sheet(file, [column_key(options.text_field)] if options.text_field else TEXT_FIELDS)
        if not sheet:
            raise _no_text_field(Origin(file.name, file.stem), file.head[0][:200], options, None)

        def line(cells: Any) -> str:
            csv.writer(text := io.StringIO(), delimiter=sheet.delimiter, lineterminator="\n").writerow(cells)
            return text.getvalue()

        out.frame = Frame(".csv", line(sheet.header))
        # A repeated or empty heading must not make its column vanish.
        names = [
            name if name not in sheet.header[:i] else f"{name} {i}" for i, name in enumerate(sheet.header)
        ]
        records = [(number, dict(zip(names, cells, strict=True))) for number, cells in sheet.rows]
        read_records(records, Origin(file.name, file.stem), out, options, lambda row: line(row.values()))


JSON_LINES = JsonLines()
CSV = Csv()


def _json_line(record: Record) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"


def _json_records(file: TextFile) -> Iterator[tuple[int, Record]]:
    """One per line; or those of one array, each numbered by its place."""

    def parsed(text: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return None

    array = parsed(file.text) if file.text.lstrip().startswith("[") else None
    values = enumerate(array, 1) if array else ((n, parsed(line)) for n, line in file.lines() if line.strip())
    for number, record in values:
        if not isinstance(record, dict):
            error = file.error("is not one whole JSON object. Put each record on a line of its own.", number)
            raise NoRecordsError(error) if isinstance(parsed(file.text), dict) else error
        yield number, record


def read_records(
    records: list[tuple[int, Record]],
    origin: Origin,
    out: Builder,
    options: Reading,
    write: Callable[[Record], str] = _json_line,
) -> None:
    """Add each numbered record as a document. `write` gives a record as its file has it."""
    if not records:
        return
    fields = {column_key(name): name for _, record in records for name in record}
    wanted = [column_key(options.text_field)] if options.text_field else TEXT_FIELDS
    text_field = next((fields[name] for name in wanted if name in fields), None)
    if text_field is None:
        raise _no_text_field(origin, ", ".join(fields.values()), options, records[0][0])
    asked = (options.tag_column or "").lower()
    tag_field = next((fields[name] for name in (asked or "tags", *_TAG_FIELDS) if name in fields), "")
    domain_field = fields.get("domain", "domain")
    out.used_options |= {"text_field", "tag_column"} if asked in fields else {"text_field"}

    has_tokens = any(isinstance(record.get(text_field), list) for _, record in records)
    out.frame = out.frame._replace(layout=(text_field, tag_field if has_tokens else ""))
    tokenised = is_tokenised(str(record.get(text_field)) for _, record in records[:1000])
    for number, record in records:
        text = record.get(text_field)
        domain = record.get(domain_field)
        out.start_document(f"{origin.stem}:{number}", "" if is_missing(domain) else clean_text(str(domain)))
        if isinstance(text, list) and text:
            tags = record.get(tag_field)
            if isinstance(tags, list) and any(map(is_missing, tags)):
                tags = None
                out.untagged = out.untagged or (
                    f"The record at {origin.place(number)} has null in {tag_field!r}. Fill in its tags."
                )
            words = list(map(clean_text, text))
            tags = list(map(clean_text, tags)) if isinstance(tags, list) else None
            if not all(words) or (tags is not None and (len(tags) != len(words) or not all(tags))):
                raise origin.error(
                    "has a token that is empty or no text, or not one tag for each token. Mend the record.",
                    number,
                )
            out.add(words, tags, source=write(record) if out.verbatim else "")
        elif isinstance(text, str) and text.strip():
            for sentence, words in split_text("\n".join(map(clean_text, text.splitlines())), tokenised):
                out.add(words, source=write({**record, text_field: sentence}) if out.verbatim else "")
        else:
            out.skip("record", "without text", origin.place(number))


def _no_text_field(origin: Origin, found: str, options: Reading, number: int | None) -> Exception:
    wanted = repr(options.text_field) if options.text_field else f"called {', '.join(TEXT_FIELDS)}"
    remedy = "with --text-field, or add a header" if origin.unit == "line" else "with text_field"
    problem = f"has no field {wanted}, but: {found}. Name the text field {remedy}."
    return NoRecordsError(origin.error(problem, number))
