"""CoNLL-style columns: a token per line, and a blank line after each sentence.

A file without blank lines, such as TreeTagger's, is cut where its columns say.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from domainsim.io.builder import Builder, Frame
from domainsim.io.column_choice import are_lemmas, choose_columns, has_heading, is_header
from domainsim.io.formats.sentence_cuts import counts_tokens, find_cut
from domainsim.io.formats.token_rows import add_sentence, are_masked, withheld_words
from domainsim.io.options import Reading
from domainsim.io.rows.grid import MAX_TITLE_ROWS
from domainsim.io.text import TextFile

_NEW_DOCUMENT = "-DOCSTART-"
# "# sent_id = 1", "# id 1", "# source: web", or a remark of several words such as "# made by hand".
_COMMENT = re.compile(r"# ?[\w.]+( id)? ?=|# (id|sent|sentence|doc|document|\w+:) |#\s+\S+\s+\S+\s+[a-z]")
_REMARK = re.compile(r"# +\S*[a-z]\S* ")
_EMPTY_CELLS = re.compile(r'""(\t"")+')
_COUNT = re.compile(r"[1-9][0-9]{0,14}")
_QUOTED = re.compile(r'"(.*)"')
# A blank line with a token before it and one after it
_BREAK = re.compile(r"\S[^\S\n]*\n\s*\n\s*\S")
_SAMPLE_CHARACTERS = 100_000
#: A file of one line that has more words than this is a sentence, not a token with its annotation.
_MAX_LONE_COLUMNS = 6
_PUNCTUATED = re.compile(r"\w[,:.!?…]+[\"'”’)]*(\s|$)|\s[.!?]+$")


def detect(file: TextFile) -> bool:
    if len(file.head) == 1 and _is_sentence(file.head[0]):
        return False
    # Blank lines between single lines are those of paragraphs.
    sizes = [len(lines) for _, lines in TextFile(file.name, file.text[:_SAMPLE_CHARACTERS]).blocks()]
    has_blocks = len(sizes) > 1 and sum(sizes) >= 1.5 * len(sizes)
    lines = first_lines(file)
    return not _lacks_its_texts(lines) and Sample(lines).looks_like_tokens(has_blocks)


def _lacks_its_texts(lines: Sequence[str]) -> bool:
    """Whether these are ids and labels: under the heading id, or beside a column that is always empty."""
    rows = [line.split("\t") for line in lines]
    if len(rows) > 2 and rows[0][0].lower() == "id" and not is_header(rows[0]):
        return all(re.search(r"\d", row[0]) for row in rows[1:]) and len({row[0] for row in rows}) == len(
            rows
        )
    if len(rows[0]) > 3 or not all(len(row) == len(rows[0]) and re.search(r"\d", row[0]) for row in rows):
        return False
    return not all("".join(column).strip() for column in zip(*rows, strict=True))


def _is_sentence(line: str) -> bool:
    """Whether a lone line is text such as "But I do.", whose second word could pass for a tag."""
    if "\t" in line:
        return False
    others = line.split()[1:]
    if len(others) > _MAX_LONE_COLUMNS or _PUNCTUATED.search(line):
        return True
    # As in "Yes UH yes root", a tag in capitals comes second.
    return not (others and others[0].isupper()) and any(map(str.islower, others[1:]))


def read(file: TextFile, out: Builder, options: Reading) -> None:
    sample = Sample(first_lines(file), options=options)
    if sample.width == 1 and not options.format:
        _refuse_other_separators(file, [row[0] for row in sample.rows])
    if not options.format and _has_falling_counts(sample.rows):
        raise file.error("looks like a frequency list. Give it a header with the names word and count.")
    reader = RowReader(file, out, options, sample, has_breaks=bool(_BREAK.search(file.text)))
    header = f"{sample.header_line}\n" if sample.header_line else ""
    out.frame = Frame(".conll", header, layout=(sample.width, reader.choice.word + 1))
    if _NEW_DOCUMENT in file.text:  # else the programs that read this file would take it for a token
        out.markers[-1] = sample.separator.join([_NEW_DOCUMENT, *["-X-"] * (sample.width - 1)]) + "\n\n"
    domain = out.documents[-1].domain
    for number, whole_line in file.lines():
        line = whole_line.strip()
        if not line or (line[0] == '"' and _EMPTY_CELLS.fullmatch(line)):
            reader.end_sentence()
        elif line.startswith(_NEW_DOCUMENT):
            reader.end_sentence()
            out.start_document(f"{file.stem}:{number}", domain, marker=f"{line}\n\n")
        elif line != sample.header_line:  # joined files repeat their header
            reader.add_line(whole_line, number)
    reader.finish()


def first_lines(file: TextFile) -> list[str]:
    """The first lines that are not blank. Unlike `file.head`, they keep the tabs around blank cells."""
    start = file.text.rfind("\n", 0, len(file.text) - len(file.text.lstrip())) + 1
    lines = file.text[start : start + _SAMPLE_CHARACTERS].split("\n")
    if len(lines) > 1 and start + _SAMPLE_CHARACTERS < len(file.text):
        del lines[-1]  # it is cut short
    return [line for line in lines if line.strip()][:1000]


class Sample:
    """What a file's first lines tell of its columns."""

    def __init__(
        self, lines: Sequence[str], header: Sequence[str] = (), options: Reading | None = None
    ) -> None:
        lines = [line for line in lines if not line.lstrip().startswith(_NEW_DOCUMENT)]
        start = _place_of_header(lines, options)
        self.titles = [line.strip() for line in lines[: start or 0]]
        lines = lines[start:]
        self.header_line = "" if start is None else lines[0].strip()
        body = [line for line in lines[bool(self.header_line) :] if not _COMMENT.match(line.strip())]
        self.separator = "\t" if sum("\t" in line.strip() for line in body) > len(body) / 2 else " "
        body = [line for line in body if not self._is_remark(line)]
        self.width = _usual_width([lines[0], *body] if self.header_line else body)
        self._is_indented = all(line[0].isspace() for line in body)
        self.n_lines = len(body)
        rows = [row for row in map(self._cells, body) if len(row) == self.width]
        self._is_quoted = _are_quoted(rows)
        self.rows = [_unquoted(row) for row in rows] if self._is_quoted else rows
        without_hashes = [row for row in self.rows if not row[0].startswith("#")]
        self.is_numbered = _is_numbered(without_hashes)
        if self.is_numbered:
            self.rows = without_hashes
            self.n_lines = sum(not line.startswith("#") for line in body)
        names = self.fields(lines[0]) if self.header_line else header
        self.header = names if len(names) == self.width else ()

    def fields(self, line: str) -> list[str]:
        return _unquoted(self._cells(line)) if self._is_quoted else self._cells(line)

    def _cells(self, line: str) -> list[str]:
        """Runs of tabs or spaces separate the columns, unless the row is then too short or too long."""
        row = _filled(line)
        if len(row) == self.width:
            return row
        if "\t" in line:
            cells = [cell.strip() for cell in line.split("\t")]
            if any(cells[1 : self.width]) and len(cells) >= self.width and not any(cells[self.width :]):
                return cells[: self.width]
        elif len(row) == self.width - 1 and line[0].isspace() and not self._is_indented:
            return ["", *row]
        elif self.width > 1 and len(cells := re.findall("[^ ]+", line)) == self.width:
            return [cell.strip() for cell in cells]  # a word holds a no-break space
        return row

    def looks_like_tokens(self, has_breaks: bool) -> bool:
        """Plain text can have lines of equal length too, so some column must look like tags."""
        if len(self.rows) <= self.n_lines * 0.7:
            return False
        if self.width == 1:
            return has_breaks
        if self.is_numbered:
            return True
        first, second, *others = zip(*self.rows, strict=True)
        if sum(" " in value for value in second) > len(second) / 5:  # a few words or lemmas may have one
            return False
        has_tabs = self.separator == "\t"
        if self.header or (has_breaks and (has_tabs or any(map(_in_capitals, [first, *others])))):
            return True
        if has_tabs and others and _in_capitals(others[0]) and _repeats(first, second):  # ids of sentences
            return True
        # Tags in a later column follow lemmas, or what a tool left unfilled.
        if are_lemmas(second, first) or len(set(second)) == 1 < len(set(first)):
            if any(map(_in_capitals, others)):
                return True
            if others and (has_breaks or has_tabs) and _repeats(others[0], first):
                return True
        has_few_tags = len(first) >= 30 and 1 < len(set(second)) < 0.3 * len(set(first))
        return _in_capitals(second) or has_few_tags or ((has_breaks or has_tabs) and _repeats(second, first))

    def is_comment(self, line: str, in_sentence: bool) -> bool:
        """For a line that starts with #."""
        if self.is_numbered or self._is_remark(line):
            return True
        if not _COMMENT.match(line):
            return False
        return self.separator not in line or not _is_token(line, self.width, in_sentence)

    def _is_remark(self, line: str) -> bool:
        """Whether it is "# Source: web" among lines that have tabs, where "# SYM" may still be a token."""
        return self.separator == "\t" and "\t" not in line.strip() and bool(_REMARK.match(line))


class RowReader:
    """Gathers lines into sentences. Without `has_breaks`, it looks to the columns for their ends."""

    def __init__(
        self, file: TextFile, out: Builder, options: Reading, sample: Sample, has_breaks: bool
    ) -> None:
        self._file = file
        self._out = out
        self._sample = sample
        self.choice = choose_columns(file.name, sample.rows or [[""] * sample.width], options, sample.header)
        self._cut = None if has_breaks else find_cut(sample.rows, self.choice.word)
        self._rows: list[list[str]] = []
        self._numbers: list[int] = []
        self._source: list[str] = []
        self._has_words = False
        out.used_options |= {"word_column", "tag_column"}
        out.columns = self.choice.description
        out.unread = dict.fromkeys(self.choice.unread)
        if self._cut:
            out.columns += f", cut {self._cut.description}"
        if self.choice.tag is None and sample.width > 1:
            out.untagged = f"No column of {file.name} looks like tags. Choose one with --tag-column."
        has_tags_only = self.choice.tag is not None and not sample.header
        self._heading = (
            has_tags_only and _starts_with_heading(sample.rows, self.choice.tag or 0) and sample.rows[0]
        )

    def add_line(self, line: str, number: int) -> None:
        stripped = line.strip()
        if stripped[0] == "#" and self._sample.is_comment(stripped, bool(self._rows)):
            self._source.append(stripped)
            return
        if not self._rows and not self._out.n_sentences and stripped in self._sample.titles:
            self._out.skip("row", "above the table", self._file.name, number)
            return
        row = self._sample.fields(line)
        if row == self._heading:
            self._out.skip("row", "that is taken for the header", self._file.name, number)
            return
        if len(row) != self._sample.width:
            found = f"has {len(row)} columns where the others have {self._sample.width}"
            raise self._file.error(f"{found}: {stripped[:40]!r}. Mend it.", number)
        if self._cut and self._rows and self._cut.falls_between(self._rows, row):
            self.end_sentence()
        self._rows.append(row)
        self._numbers.append(number)
        self._source.append(line if "" in row else stripped)

    def end_sentence(self) -> None:
        if self._rows:
            word, tag = self.choice[:2]
            words = self.decode([row[word] for row in self._rows])
            tags = None if tag is None else [row[tag] for row in self._rows]
            self._has_words = self._has_words or not are_masked(words)
            add_sentence(self._file, self._out, self._numbers, words, tags, self.source_of(self._source))
        self._rows = []
        self._numbers = []
        self._source = []

    def finish(self) -> None:
        self.end_sentence()
        if self._out.n_sentences and not self._has_words:
            raise withheld_words(self._file)

    def decode(self, words: list[str]) -> list[str]:
        return words

    def source_of(self, lines: list[str]) -> str:
        return "\n".join([*lines, "\n"])


def _place_of_header(lines: Sequence[str], options: Reading | None) -> int | None:
    """It is the first line, or the first with tabs: a title above it has none."""
    first_with_tabs = (place for place, line in enumerate(lines[:MAX_TITLE_ROWS]) if "\t" in line.strip())
    for place in sorted({0, next(first_with_tabs, 0)}) if lines else ():
        cells = _unquoted(_filled(lines[place]))
        is_comment = _COMMENT.match(lines[place])
        if not is_comment and (is_header(cells) or (options and has_heading(cells, options))):
            return place
    return None


def _starts_with_heading(rows: Sequence[Sequence[str]], tag: int) -> bool:
    """Whether the first tag is a word, such as Wortart, and all the others are in capitals."""
    tags = [row[tag] for row in rows]
    if len(tags) < 10 or len(tags[0]) < 4 or not tags[0].isalpha() or tags[0] == tags[0].upper():
        return False
    return all(other == other.upper() for other in tags[1:])


def _has_falling_counts(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a column has numbers that never rise and that fall at least three times."""
    numbers = (
        [int(cell) for cell in column]
        for column in zip(*rows, strict=True)
        if all(map(_COUNT.fullmatch, column))
    )
    return any(column == sorted(column, reverse=True) and len(set(column)) > 3 for column in numbers)


def _refuse_other_separators(file: TextFile, words: Sequence[str]) -> None:
    for mark in ",;|":
        if len(words) > 2 and sum(mark in word[1:] for word in words) > 0.9 * len(words):
            raise file.error(
                f"has {mark!r} between its columns, as in {words[0][:40]!r}. Use tabs instead, or read "
                "each line as one word with --format columns."
            )


def _are_quoted(rows: Sequence[Sequence[str]]) -> bool:
    """Whether every cell but the numbers is in quotes, as R writes a table."""
    cells = [cell for row in rows for cell in row if cell and not cell.isdigit()]
    return bool(cells) and all(map(_QUOTED.fullmatch, cells))


def _unquoted(row: Sequence[str]) -> list[str]:
    if '"' not in "".join(row):
        return list(row)
    return [re.sub(r'["\\]"', '"', cell[1:-1]) if _QUOTED.fullmatch(cell) else cell for cell in row]


def _filled(line: str) -> list[str]:
    if "\t" in line.strip():
        return [field for cell in line.split("\t") if (field := cell.strip())]
    return line.split()


def _usual_width(lines: Sequence[str]) -> int:
    """Blank cells count if every line has as many tabs, unless a column between others is all blank."""
    rows = [line.split("\t") for line in lines]
    if len(set(map(len, rows))) == 1:
        is_used = [any(map(str.strip, column)) for column in zip(*rows, strict=True)]
        if (n_used := sum(is_used)) > 1 and all(is_used[:n_used]):
            return n_used
    counts = Counter(len(_filled(line)) for line in lines)
    return max(counts, key=counts.__getitem__, default=1)


def _in_capitals(values: Sequence[str]) -> bool:
    return not any(map(str.islower, values)) and sum(map(str.isupper, values)) >= len(values) / 2


def _repeats(tags: Iterable[str], words: Iterable[str]) -> bool:
    return len(set(tags)) < 0.7 * len(set(words))


def _is_token(line: str, width: int, in_sentence: bool) -> bool:
    """Whether a line that starts like a comment is the row of `#` or of a hashtag."""
    row = _filled(line)
    if len(row) != width or width == 1 or " " in row[0] or all("=" in field for field in row[:2]):
        return False
    if "=" in row[0]:
        return in_sentence
    if "\t" in line:
        return True
    return row[0] == "#" and "=" not in "".join(row[1:4]) and (in_sentence or row[1] in ("#", "SYM"))


def _is_numbered(rows: list[list[str]]) -> bool:
    """Whether the first column counts tokens."""
    if len(rows) < 2 or len(rows[0]) < 2 or any(" " in row[1] for row in rows[:5]):
        return False
    return counts_tokens([row[0] for row in rows])
