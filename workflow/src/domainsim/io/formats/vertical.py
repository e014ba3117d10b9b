"""The vertical files of CWB, Sketch Engine and Korp: a token per line, among markup such as `<s>`."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from xml.sax.saxutils import unescape

from domainsim.io.builder import Builder, Frame
from domainsim.io.formats.columns import Sample, first_lines, read_rows
from domainsim.io.options import Reading
from domainsim.io.text import TextFile

# A line that is one tag, such as <doc id="d1">, </s> or <g/>; or a comment or a declaration.
_MARKUP = re.compile(r"""<(?P<end>/?)(?P<name>[^\W\d][\w.:-]*)( (?:[^<>"]|"[^"]*")*+)?/?>|<[!?][^\t]*>""")
_ATTRIBUTE = re.compile(r"""([\w:]+)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
# <!-- #vrt positional-attributes: word lemma pos -->
_COLUMN_NAMES = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
_SENTENCES = ("s", "sent", "sentence")
_DOCUMENTS = ("doc", "document", "text", "file", "article")
#: No sentence runs through the start or the end of one of these.
_BOUNDARIES = {*_SENTENCES, *_DOCUMENTS, "corpus", "p", "paragraph", "head", "div", "u"}
_SENTENCE_END = re.compile(rf"</({'|'.join(_SENTENCES)})>|<({'|'.join(_SENTENCES)})[ >]", re.IGNORECASE)
_unescape = partial(unescape, entities={"&quot;": '"', "&apos;": "'"})


class _Element(NamedTuple):
    """A document's element that has not ended yet."""

    name: str
    start_tag: str
    domain: str


def detect(file: TextFile) -> bool:
    names = {(markup["name"] or "").lower() for line in file.head if (markup := _MARKUP.fullmatch(line))}
    if not names & _BOUNDARIES:
        return False
    sample = _sample(file)
    if sum(row[0].startswith(("<", "(")) for row in sample.rows) >= len(sample.rows) / 2:  # markup or trees
        return False
    return sample.looks_like_tokens(has_breaks=sample.separator == "\t" or bool(names & set(_SENTENCES)))


def read(file: TextFile, out: Builder, options: Reading) -> None:
    sample = _sample(file)
    has_breaks = bool(_SENTENCE_END.search(file.text))
    header = f"<!-- #vrt positional-attributes: {' '.join(sample.header)} -->\n" if sample.header else ""
    out.frame = Frame(".vrt", header)
    lines = _lines(file, out, has_breaks)
    read_rows(file, out, options, sample, lines, has_breaks, _unescape, around=("<s>\n", "</s>\n"))


def _lines(file: TextFile, out: Builder, marks_sentences: bool) -> Iterator[tuple[int, str]]:
    """Yield the lines of tokens, and start the documents. Their `domain` or `genre` is their domain."""
    file_domain = out.documents[-1].domain
    elements: list[_Element] = []
    for number, whole_line in file.lines():
        line = whole_line.strip()
        if not (markup := line.startswith("<") and _MARKUP.fullmatch(line)):
            if line or not marks_sentences:
                yield number, whole_line
            continue
        element = (markup["name"] or "").lower()
        if element in _BOUNDARIES:
            yield number, ""
        while any(one.name.lower() == element for one in elements):
            elements.pop()
        if element in _DOCUMENTS and not markup["end"]:
            values = {name: "".join(value) for name, *value in _ATTRIBUTE.findall(line)}
            inherited = elements[-1].domain if elements else file_domain
            domain = unescape(values.get("domain") or values.get("genre") or "") or inherited
            elements.append(_Element(markup["name"], line, domain))
            # The outer elements are written back too, as they may hold the domain.
            starts = "".join(f"{one.start_tag}\n" for one in elements)
            ends = "".join(f"</{one.name}>\n" for one in elements[::-1] if not one.start_tag.endswith("/>"))
            out.start_document(values.get("id") or f"{file.stem}:{number}", domain, starts, ends)


def _sample(file: TextFile) -> Sample:
    lines = first_lines(file)
    declared = _COLUMN_NAMES.search("\n".join(lines[:10]))
    # Korp marks a column that holds sets with a final slash.
    names = [name.removesuffix("/") for name in declared[1].split()] if declared else []
    return Sample([line for line in lines if not _MARKUP.fullmatch(line.strip())], names)
