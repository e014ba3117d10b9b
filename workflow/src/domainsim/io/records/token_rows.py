"""Tables with a token per row. Sentences are told apart by ids, by token numbers, or by empty rows."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from domainsim.corpus.values import clean_text
from domainsim.io.builder import BLANK_TAG, Builder
from domainsim.io.column_choice import whole_number
from domainsim.io.formats.sentence_cuts import after_finals, changes, filled_down, places_of
from domainsim.io.headings import ID_SUFFIX, SENTENCE_ID, TAG_FIELDS, TEXT_FIELDS, WORD_FIELDS
from domainsim.io.options import Reading
from domainsim.io.records.cells import holds_lists, is_number, is_prose, mostly
from domainsim.io.records.choice import no_such_field
from domainsim.io.records.table import Field, Table

_WORD_COLUMNS = (*WORD_FIELDS, "words", "tokens")
#: Unlike `label` or `tag`, these never describe a whole text.
_PARTS_OF_SPEECH = ("upos", "xpos", "pos", "pos tag", "postag")
_DOCUMENT_ID = re.compile(rf"(document|doc|file|filename|article|tweet){ID_SUFFIX}|text ?id")
_OTHER_ID = re.compile(rf"(paragraph|par|token|tok|word|t|w|){ID_SUFFIX}|i|position|\d+")
# What a spreadsheet makes of tokens such as 1/2 and =)
_MANGLED = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d|#(NAME\?|REF!|VALUE!|ERROR!)")


class Sentences(NamedTuple):
    """How the rows fall into sentences."""

    #: The index of each row that starts a sentence, other than the first.
    starts: set[int]
    #: What shows that, for the summary.
    evidence: str
    #: Whether any two sentences stay apart when they are written one after the other.
    are_distinct: bool


def word_field(table: Table, options: Reading) -> Field | None:
    """The column with the words, if this table has a token per row."""
    asked = table.find(options.word_column) if options.word_column else None
    if options.text_field:
        candidates = [field] if (field := table.find(options.text_field)) else []
    else:
        candidates = table.with_keys((*_WORD_COLUMNS, "text")) or ([asked] if asked else [])
    for field in candidates:
        if not _holds_single_words(table, field):
            continue
        if not options.text_field and _is_word_of_a_text(table, field):
            return None
        is_named_word = field.key in _WORD_COLUMNS or (
            field == asked and not str(options.word_column).isdecimal()
        )
        ids = [one for one in _id_columns(table, field) if is_named_word or SENTENCE_ID.fullmatch(one.key)]
        has_sentences = any(_groups_rows(_filled_down(table, one)) for one in ids)
        is_asked = options.text_field or field == asked
        asked_tag = table.find(options.tag_column) if is_asked and options.tag_column else None
        tags = table.with_keys(TAG_FIELDS if is_named_word else _PARTS_OF_SPEECH)
        has_tags = any(is_named_word or _holds_single_words(table, one) for one in tags)
        if has_sentences or has_tags or asked_tag not in (None, field):
            return asked if asked and not options.text_field else field
    return None


def _is_word_of_a_text(table: Table, word: Field) -> bool:
    """Whether a row is a text with one of its words marked, unlike rows whose words spell that text out."""
    for field in table.with_keys(TEXT_FIELDS):
        texts = table.sample(field)
        if holds_lists(texts):
            return True
        if mostly(is_prose, texts):
            spelt = "".join(map(clean_text, table.sample(word)))
            once_each = ["".join(text.split()) for text, _ in groupby(map(clean_text, texts))]
            # The words may differ from the text, as "de le" does from "du", but they are about as long.
            are_as_long = len(once_each) < len(texts) / 3 and len(spelt) > 0.8 * sum(map(len, once_each))
            return not (are_as_long or any(text in spelt for text in once_each[:20]))
    return False


def _holds_single_words(table: Table, field: Field) -> bool:
    values = table.sample(field)
    are_counts = field.key not in WORD_FIELDS and all(map(is_number, values))
    if are_counts or holds_lists(values):
        return False
    # Some languages have tokens with a space, but few with two.
    return mostly(lambda value: " " not in str(value), values) and (
        sum(map(is_prose, values)) <= len(values) / 10
    )


def read_token_rows(table: Table, word: Field, out: Builder, options: Reading) -> None:
    origin = table.origin
    tag = _tag_field(table, word, options.tag_column)
    ids = {field: _filled_down(table, field) for field in _id_columns(table, word) if field != tag}
    domain = next(iter(table.with_keys(("domain",))), None)
    domains = _filled_down(table, domain) if domain else [""] * len(table.rows)
    document_starts = changes(domains).union(
        *(changes(values) for field, values in ids.items() if _DOCUMENT_ID.fullmatch(field.key))
    )
    sentences = _sentences(table, _without_texts(table, ids, word))
    if not sentences.evidence:
        words = [clean_text(word.of(record)) for _, record in table.rows]
        starts = after_finals(words, words)
        sentences = Sentences(starts, "cut after final marks" if starts else "", are_distinct=False)

    if out.verbatim:
        out.verbatim.unread = table.unread(word, tag, domain, *ids)
    out.used_options |= {"text_field", "tag_column"} if tag else {"text_field"}
    if options.word_column and table.find(options.word_column) == word:
        out.used_options.add("word_column")
    parts = [f"a word per row in {word.label}", f"tags in {tag.label}" if tag else "", sentences.evidence]
    out.columns, out.tag_column = ", ".join(filter(None, parts)), tag.name if tag else ""
    # Ids that are distinct in one file need not be so in two, so such files are not written back as one.
    own_file = origin.name if sentences.are_distinct else ""
    out.frame = table.frame._replace(layout=(word.name, tag.name if tag else "", own_file))
    if not tag:
        out.untagged = (
            f"Name the column of {origin.name} that has the tags with {origin.option('tag_column')}."
        )

    inherited = {**ids, domain: domains} if domain else ids
    for start, end in pairwise(sorted({0, len(table.rows)} | sentences.starts | document_starts)):
        if start == 0 or start in document_starts:
            out.start_document(f"{origin.stem}:{table.rows[start][0]}", domains[start])
        source = ""
        if out.verbatim:
            source = _written(table, start, end, inherited) + ("" if sentences.are_distinct else "\n")
        out.add(*_words_and_tags(table, start, end, word, tag, out), source=source)


def _without_texts(table: Table, ids: dict[Field, list[str]], word: Field) -> dict[Field, list[str]]:
    """Drop a column that spells out each row's sentence if another has its id. Else check that column."""
    texts = [field for field in ids if mostly(is_prose, table.sample(field))]
    others = {field: values for field, values in ids.items() if field not in texts}
    if any(SENTENCE_ID.fullmatch(field.key) and any(values) for field, values in others.items()):
        return others
    for field in texts:
        for start, end in pairwise(sorted({0, len(table.rows), *changes(ids[field])})):
            n_spelt = sum(len(clean_text(word.of(record))) for _, record in table.rows[start:end])
            if SENTENCE_ID.fullmatch(field.key) and n_spelt < len(ids[field][start].replace(" ", "")) / 2:
                problem = f"its words stop short of the sentence in {field.name!r}."
                remedy = "Give all rows of a sentence the same text there, or add a column sentence_id."
                raise table.origin.error(f"{problem} {remedy}", table.rows[start][0])
    return ids


def _tag_field(table: Table, word: Field, asked: str | None) -> Field | None:
    usual = next((field for field in table.with_keys(TAG_FIELDS) if table.sample(field)), None)
    if not asked:
        return usual
    field = table.find(asked)
    if field and field != word:
        return field
    if set(table.columns) - {word, *_id_columns(table, word)} or table.columns[0].name.isdecimal():
        raise no_such_field(table, f"{asked!r} with tags", "tag_column")
    return None  # the option is for another corpus of the same command


def _words_and_tags(
    table: Table, start: int, end: int, word_field: Field, tag_field: Field | None, out: Builder
) -> tuple[list[str], list[str] | None]:
    words = []
    tags = []
    for number, record in table.rows[start:end]:
        cell = word_field.of(record)
        if isinstance(cell, str) and "\n" in cell.strip():
            problem = 'has a token that runs over several lines. Write a quotation mark as """".'
            raise table.origin.error(problem, number)
        if not (word := clean_text(cell)):
            out.skip("row", "without a word", table.origin.place(number))
            continue
        if _MANGLED.fullmatch(word):
            problem = "has a token that a spreadsheet made a date or an error of. Import the column as text."
            out.warn(problem, table.origin.place(number))
        words.append(word)
        if tag_field:
            tags.append(clean_text(tag_field.of(record)))
            if not tags[-1] and not out.lacks_tags:
                out.lacks_tags = True
                out.untagged = f"{table.origin.place(number)} has no tag in {tag_field.name!r}. Fill it in."
    return words, [tag or BLANK_TAG for tag in tags] if any(tags) else None


def _written(table: Table, start: int, end: int, inherited: dict[Field, list[str]]) -> str:
    """A sentence's rows. The first gets what it inherits from rows above, which may not be written."""
    first, *rest = (record for _, record in table.rows[start:end])
    for field, values in inherited.items():
        if not clean_text(field.of(first)):
            first = field.replaced(first, values[start])
    return "".join(map(table.write, [first, *rest]))


def _id_columns(table: Table, word: Field) -> list[Field]:
    """Those named like an id; and, with no header, those that hold numbers."""
    return [
        field
        for field in table.columns
        if field != word
        and any(pattern.fullmatch(field.key) for pattern in (SENTENCE_ID, _DOCUMENT_ID, _OTHER_ID))
        and (not field.key.isdecimal() or _is_unnamed_id(table, field, word))
    ]


def _is_unnamed_id(table: Table, field: Field, word: Field) -> bool:
    """Numbers to the right of the word are more likely tags or heads."""
    is_before = word in table.columns[table.columns.index(field) :]
    return is_before and all(re.search(r"\d", str(value)) for value in table.sample(field))


def _filled_down(table: Table, field: Field) -> list[str]:
    return filled_down(clean_text(field.of(record)) for _, record in table.rows)


def _groups_rows(values: list[str]) -> bool:
    return any(values) and len(changes(values)) + 1 <= 0.7 * len(values)


def _restarts(values: list[str]) -> set[int]:
    """Where a column that counts the tokens of each sentence starts again."""
    steps = list(pairwise(map(whole_number, values)))
    counts_up = mostly(lambda step: None not in step and step[1] == step[0] + 1, steps)
    return places_of(values[0], values) - {0} if counts_up and steps[0][0] in (0, 1) else set()


def _stray_id(values: list[str], ids: dict[Field, list[str]]) -> int | None:
    """Find a row whose sentence id differs from that of the rows on both sides, within one document."""
    others = [column for field, column in ids.items() if column is not values and _groups_rows(column)]
    for index in range(1, len(values) - 1):
        is_stray = values[index - 1] == values[index + 1] != values[index]
        if is_stray and all(column[index - 1] == column[index + 1] for column in others):
            return index
    return None


def _sentences(table: Table, ids: dict[Field, list[str]]) -> Sentences:
    numbers = [number for number, _ in table.rows]
    gaps = {index for index, (before, after) in enumerate(pairwise(numbers), 1) if after > before + 1}
    if len(gaps) == len(numbers) - 1 > 2:  # the file is double-spaced
        gaps = {index for index in gaps if numbers[index] > numbers[index - 1] + 2}

    groups = {}
    for field, values in ids.items():
        is_sentence_id = bool(SENTENCE_ID.fullmatch(field.key)) and any(values)
        if is_sentence_id and not _groups_rows(values) and len(set(values)) <= len(values) / 3:
            raise table.origin.error(f"has the rows of its sentences mixed. Sort them by {field.name!r}.")
        if is_sentence_id and (index := _stray_id(values, ids)):
            problem = f"has {values[index][:40]!r} in {field.name!r}, amid the rows of another sentence."
            raise table.origin.error(f"{problem} Give all rows of a sentence the same value.", numbers[index])
        if is_sentence_id or _groups_rows(values):
            groups[field] = values
    starts = set().union(*map(changes, groups.values()))
    by_ids = f"sentences by {' and '.join(field.label for field in groups)}" if groups else ""

    if not any(SENTENCE_ID.fullmatch(field.key) for field in groups):
        for field, values in ids.items():
            if field not in groups and (restarts := _restarts(values)):
                return Sentences(starts | restarts, f"sentences by {field.label}", are_distinct=False)
    # Empty rows count only if the ids agree with them: otherwise they were left there by chance.
    only_documents = all(_DOCUMENT_ID.fullmatch(field.key) for field in groups)
    if gaps and (only_documents or starts <= gaps):
        return Sentences(starts | gaps, "sentences by empty rows", are_distinct=False)
    distinct_ids = set(zip(*groups.values(), strict=True))
    return Sentences(starts, by_ids, are_distinct=len(distinct_ids) == len(starts) + 1)
