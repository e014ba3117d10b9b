"""CoNLL-style columns: a token per line, and a blank line after each sentence.

A file without blank lines, such as TreeTagger's, is cut where its columns say.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from domainsim.io.builder import Builder, Frame
from domainsim.io.column_choice import are_lemmas, choose_columns, has_heading, is_header
from domainsim.io.formats.empty_rows import lines_without_strays
from domainsim.io.formats.sentence_cuts import Cut, counts_tokens, find_cut
from domainsim.io.formats.token_rows import RowSentence, add_sentences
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
#: A file without blank lines is cut into sentences whenever this many rows have gathered.
_BATCH = 10_000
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
        ids = {row[0] for row in rows[1:] if re.search(r"\d", row[0])}
        return len(ids) == len(rows) - 1
    if len(rows[0]) > 3 or not all(len(row) == len(rows[0]) and re.search(r"\d", row[0]) for row in rows):
        return False
    return not all("".join(column).strip() for column in zip(*rows, strict=True))


def _is_sentence(line: str) -> bool:
    """Whether a lone line is text such as "But I do.", whose second word could pass for a tag."""
    if "\t" in line:
        return False
    first, *others = line.split()
    if len(others) > _MAX_LONE_COLUMNS or _PUNCTUATED.search(line):
        return True
    words = [word for word in others[1:] if word.islower()]
    if not words or not others[0].isupper():
        return bool(words)
    # A tag in capitals may come second. "Yes UH yes root" has its lemma, and "went V go" only one more word.
    return first.lower() not in words and (first.istitle() or sum(len(word) > 1 for word in words) > 1)


def read(file: TextFile, out: Builder, options: Reading) -> None:
    sample = Sample(first_lines(file), options=options)
    if sample.width == 1 and not options.format:
        _refuse_other_separators(file, [row[0] for row in sample.rows])
    if not options.format and _has_falling_counts(sample.rows):
        raise file.error("looks like a frequency list. Give it a header with the names word and count.")
    if _NEW_DOCUMENT in file.text:  # else the programs that read this file would take it for a token
        out.mark_document(sample.separator.join([_NEW_DOCUMENT, *["-X-"] * (sample.width - 1)]) + "\n\n")
    out.frame = Frame(".conll", f"{sample.header_line}\n" if sample.header_line else "")
    lines = _lines(file, out, sample.is_numbered)
    read_rows(file, out, options, sample, lines, has_breaks=bool(_BREAK.search(file.text)))


def _lines(file: TextFile, out: Builder, is_numbered: bool) -> Iterator[tuple[int, str]]:
    domain = out.documents[-1].domain
    for number, whole_line in lines_without_strays(file, out, is_numbered):
        line = whole_line.strip()
        if line.startswith(_NEW_DOCUMENT):
            yield number, ""
            out.start_document(f"{file.stem}:{number}", domain, marker=f"{line}\n\n")
        else:
            yield number, "" if not line or (line[0] == '"' and _EMPTY_CELLS.fullmatch(line)) else whole_line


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


def read_rows(
    file: TextFile,
    out: Builder,
    options: Reading,
    sample: Sample,
    lines: Iterable[tuple[int, str]],
    has_breaks: bool,
    unescape: Callable[[str], str] = str,
    around: tuple[str, str] = ("", "\n"),
) -> None:
    """Add the sentences in numbered `lines`, where an empty line ends one.

    Without `has_breaks`, the columns tell where further sentences end. `unescape` gets the words that have
    an ampersand, and `around` is what stands before and after a sentence when it is written back.
    """
    choice = choose_columns(file.name, sample.rows or [[""] * sample.width], options, sample.header)
    rule, cut = ("", None) if has_breaks else find_cut(list(zip(*sample.rows, strict=True)), choice.word)
    out.frame = out.frame._replace(layout=(sample.width, choice.word + 1))
    if choice.tag is None and sample.width > 1:
        out.untagged = f"No column of {file.name} looks like tags. Choose one with --tag-column."
    has_own_heading = (
        choice.tag is not None and not sample.header and _starts_with_heading(sample.rows, choice.tag)
    )

    def sentences() -> Iterator[RowSentence]:
        tokens: list[tuple[int, list[str], str]] = []
        comments = ""
        for number, line in chain(lines, [(0, "")]):
            if not (stripped := line.strip()):
                if tokens and comments:  # those below the last token stay with it
                    tokens[-1] = (*tokens[-1][:2], tokens[-1][2] + comments)
                yield from _cut_off(tokens, cut, *around, is_whole=True)
                comments = ""
            elif stripped == sample.header_line:  # joined files repeat their header
                continue
            elif stripped[0] == "#" and sample.is_comment(stripped, bool(tokens)):
                comments += f"{stripped}\n"
            elif not tokens and not out.n_sentences and stripped in sample.titles:
                out.skip("row", "above the table", file.name, number)
            elif len(row := sample.fields(line)) != sample.width:
                found = f"has {len(row)} columns where the others have {sample.width}"
                raise file.error(f"{found}: {stripped[:40]!r}. Mend it.", number)
            elif has_own_heading and row == sample.rows[0]:
                out.skip("row", "that is taken for the header", file.name, number)
            else:
                if "&" in line:
                    row[choice.word] = unescape(row[choice.word])
                tokens.append((number, row, f"{comments}{line if '' in row else stripped}\n"))
                comments = ""
                if cut and len(tokens) % _BATCH == 0:
                    yield from _cut_off(tokens, cut, *around, is_whole=False)

    add_sentences(file, out, choice, sentences())
    out.columns += f", cut {rule}" if rule else ""


def _cut_off(
    tokens: list[tuple[int, list[str], str]], cut: Cut | None, before: str, after: str, is_whole: bool
) -> Iterator[RowSentence]:
    """Take sentences out of the tokens. Unless those are whole, the last sentence stays, as it may go on."""
    if tokens:
        numbers, rows, sources = zip(*tokens, strict=True)
        starts = sorted({0, len(rows) * is_whole, *(cut(list(zip(*rows, strict=True))) if cut else ())})
        for part in map(slice, starts, starts[1:]):
            yield RowSentence(numbers[part], rows[part], "".join([before, *sources[part], after]))
        del tokens[: starts[-1]]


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
