"""XML with an element for each token and its tag in an attribute: TEI, TIGER, the Spoken BNC2014 and BRUK."""

import re
from collections import Counter
from itertools import groupby

from lxml import etree

from domainsim.io.builder import Builder, Frame
from domainsim.io.formats.markup import parse_xml
from domainsim.io.formats.token_rows import add_sentence
from domainsim.io.options import Reading
from domainsim.io.text import TextFile

_OUTER_TOKENS = ("w", "token", "tok", "word", "pc", "c")
_TOKENS = (*_OUTER_TOKENS, "t")
_SENTENCES = ("s", "sentence", "u")
#: Attributes, the likeliest first. Without one for the word, the word is the element's text.
_WORD_NAMES = ("word", "form", "value")
_TAG_NAMES = ("upos", "pos", "xpos", "postag", "tag", "tags")
# <w lemma="fog" pos=
_TAGGED_TOKEN = re.compile(rf"<({'|'.join(_TOKENS)})\s[^<>]*?(?<=\s)({'|'.join(_TAG_NAMES)})=")
_SENTENCE_START = re.compile(rf"<({'|'.join(_SENTENCES)})[\s>]")


def detect(file: TextFile) -> bool:
    start = file.text[:200_000]
    return file.head[0].startswith("<") and all(one.search(start) for one in (_TAGGED_TOKEN, _SENTENCE_START))


def read(file: TextFile, out: Builder, options: Reading) -> None:
    """A token inside another is an alternative reading of it, and does not count."""
    root = parse_xml(file)
    for element in root.iter("{*}*"):
        if element.tag[0] == "{":
            element.tag = etree.QName(element).localname
    tokens = [token for token in root.iter(*_TOKENS) if _is_token(token)]
    counts = Counter(name for token in tokens[:1000] for name in token.keys())  # noqa: SIM118
    word_name = next((name for name in _WORD_NAMES if counts[name] > min(len(tokens), 1000) / 2), None)
    tag_name = options.tag_column or next((name for name in _TAG_NAMES if name in counts), "")
    if tag_name not in counts:
        problem = (
            f"its tokens have no attribute {tag_name or 'for a tag'}, but: {', '.join(counts) or 'none'}"
        )
        raise file.error(f"{problem}. Name one with --tag-column.")
    # In BRUK's tags="noun:inanim:f" the features follow the part of speech.
    drops_features = tag_name == "tags" and not options.tag_column
    out.frame = Frame(".xml", "<text>\n", "</text>\n", layout=("xml", tag_name))
    out.used_options.add("tag_column")
    out.tag_column = tag_name
    out.columns = f"word {word_name or 'as text'}, tag {tag_name}{' up to a colon' if drops_features else ''}"

    for sentence, group in groupby(tokens, key=lambda token: next(token.iterancestors(*_SENTENCES), None)):
        members = list(group)
        lines = [token.sourceline or 0 for token in members]
        if sentence is None:
            for line in lines:
                out.skip("token", "outside any sentence", file.name, line)
            continue
        words = [" ".join(_word(token, word_name).split()) for token in members]
        tags = [token.get(tag_name, "").strip() for token in members]
        if drops_features:
            tags = [tag.partition(":")[0] or tag for tag in tags]
        add_sentence(file, out, lines, words, tags, _source(sentence, members) if out.verbatim else "")


def _is_token(element: etree._Element) -> bool:
    if element.tag == "c" and not (element.text or "").strip():  # TEI's mark for a space
        return False
    if element.tag == "t":  # TIGER's terminal, or anything else in other schemas
        return "word" in element.attrib
    return next(element.iterancestors(*_OUTER_TOKENS), None) is None


def _word(token: etree._Element, attribute: str | None) -> str:
    return token.get(attribute, "") if attribute else "".join(map(str, token.itertext()))


def _source(sentence: etree._Element, tokens: list[etree._Element]) -> str:
    lines = [etree.tostring(token, encoding=str, with_tail=False) for token in tokens]
    return "\n".join([f"<{sentence.tag!s}>", *lines, f"</{sentence.tag!s}>\n"])
