"""The vertical files of CWB, Sketch Engine and Korp: a token per line, among markup such as `<s>`."""

import re
from typing import NamedTuple
from xml.sax.saxutils import unescape

from domainsim.io.builder import Builder, Frame
from domainsim.io.formats.columns import RowReader, Sample, first_lines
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
_QUOTES = {"&quot;": '"', "&apos;": "'"}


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
    """A document's `domain` or `genre` attribute is its domain."""
    sample = _sample(file)
    marks_sentences = bool(_SENTENCE_END.search(file.text))
    reader = _Reader(file, out, options, sample, has_breaks=marks_sentences)
    header = f"<!-- #vrt positional-attributes: {' '.join(sample.header)} -->\n" if sample.header else ""
    out.frame = Frame(".vrt", header, layout=(sample.width, reader.choice.word + 1))
    file_domain = out.documents[-1].domain
    open_elements: list[_Element] = []
    for number, whole_line in file.lines():
        line = whole_line.strip()
        if not line:
            if not marks_sentences:
                reader.end_sentence()
        elif line[0] == "<" and (markup := _MARKUP.fullmatch(line)):
            element = (markup["name"] or "").lower()
            if element in _BOUNDARIES:
                reader.end_sentence()
            while any(one.name.lower() == element for one in open_elements):
                open_elements.pop()
            if element in _DOCUMENTS and not markup["end"]:
                values = {name: "".join(value) for name, *value in _ATTRIBUTE.findall(line)}
                inherited = open_elements[-1].domain if open_elements else file_domain
                domain = unescape(values.get("domain") or values.get("genre") or "") or inherited
                open_elements.append(_Element(markup["name"], line, domain))
                out.start_document(
                    values.get("id") or f"{file.stem}:{number}", domain, *_markers(open_elements)
                )
        elif line != sample.header_line:
            reader.add_line(whole_line, number)
    reader.finish()


def _markers(elements: list[_Element]) -> tuple[str, str]:
    """The lines before and after a document. The outer elements count too, as they may hold its domain."""
    starts = [f"{one.start_tag}\n" for one in elements]
    ends = [f"</{one.name}>\n" for one in reversed(elements) if not one.start_tag.endswith("/>")]
    return "".join(starts), "".join(ends)


class _Reader(RowReader):
    def decode(self, words: list[str]) -> list[str]:
        return [unescape(word, _QUOTES) if "&" in word else word for word in words]

    def source_of(self, lines: list[str]) -> str:
        return "\n".join(["<s>", *lines, "</s>\n"])


def _sample(file: TextFile) -> Sample:
    lines = first_lines(file)
    declared = _COLUMN_NAMES.search("\n".join(lines[:10]))
    # Korp marks a column that holds sets with a final slash.
    names = [name.removesuffix("/") for name in declared[1].split()] if declared else []
    return Sample([line for line in lines if not _MARKUP.fullmatch(line.strip())], names)
