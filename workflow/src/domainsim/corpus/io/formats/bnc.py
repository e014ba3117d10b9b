"""The British National Corpus: the World edition's SGML, the XML edition, and Baby.

No XML parser reads the SGML, and patterns are several times faster on the XML, so both are scanned.
"""

import re
from collections.abc import Sequence

from domainsim.config.reading import Reading
from domainsim.corpus.io.builder import Builder, Frame
from domainsim.corpus.io.formats.entities import decode_entities
from domainsim.corpus.io.formats.markup import refuse_entity_declarations
from domainsim.corpus.io.text import TextFile

#: By `wridom` code, with the names of Table 3.1.
DOMAINS = (
    "imaginative", "natural_pure_science", "applied_science", "social_science", "world_affairs",
    "commerce_finance", "arts", "belief_thought", "leisure",
)  # fmt: skip
_MEDIA = {"wrimed1", "wrimed2", "wrimed3"}

_REST_OF_TAG = r"""(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+>"""
_XML_START = r"""<[wc]\s++(?:\w++=(?:"[^"<]*+"|'[^'<]*+')\s++)*?(?:c5|type)=["']([^"'<]++)["']"""
_XML_TOKEN = re.compile(rf"{_XML_START}{_REST_OF_TAG}([^<]*+)")
# The same, twice as fast, for a text in which c5 comes first and no attribute holds a '>'.
_USUAL_XML_TOKEN = re.compile(r"""<[wc] c5="([^"]++)"[^>]*+>([^<]*+)""")
_UNUSUAL_START = re.compile(r"""<[wc](?! c5="[^"<]++")\s""")
_SGML_TOKEN = re.compile(r"<[wc]\s++([^\s<>=]++)\s*+>([^<]*+)")
_MULTIWORD = re.compile(r"""<mw\s[^<>]*?c5=["']([^"'<]++)["'][^<>]*+>((?:[^<]++|<(?!/?mw))*+)</mw>""")
_OTHER_TAG = re.compile(rf"<(?![wcs][\s>]){_REST_OF_TAG}")
_SENTENCE = re.compile(r"<s(?=[\s>])")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_CODES = re.compile(r"""<catRef\s[^<>]*?targets?\s*=\s*["']?([^"'<>]*)""", re.IGNORECASE)
_OWN_NAME = re.compile(r"""<idno\s+type=["']?bnc["']?\s*>\s*(\w+)""", re.IGNORECASE)


def detect(file: TextFile) -> bool:
    return file.head[0].startswith("<") and "<bncDoc" in file.text[:2000]


def read(file: TextFile, out: Builder, options: Reading) -> None:
    """Tokens are split at spaces, and each word of a multiword gets the multiword's tag."""
    refuse_entity_declarations(file)
    header, _, body = _COMMENT.sub("", file.text).rpartition("</teiHeader>")
    codes = {code for listed in _CODES.findall(header) for code in listed.lower().split()}
    domain = next((name for code, name in enumerate(DOMAINS, 1) if f"wridom{code}" in codes), "")
    if not options.all_texts:
        if codes and not (domain and "alltyp3" in codes and codes & _MEDIA):
            return out.skip("text", "outside the published books and periodicals of 3.2.1", file.name)
        if (own := _OWN_NAME.search(header)) and own[1].lower() != file.stem.lower():
            return out.skip("text", "filed under another text's name", file.name)
    if "</bncDoc>" not in body[-2000:]:
        raise file.error("ends before </bncDoc>. Unpack or copy it again.")
    out.start_document(file.stem, domain or ("other" if codes else ""))

    if is_sgml := "</w>" not in body and bool(_SGML_TOKEN.search(body)):
        body = _OTHER_TAG.sub("", body)  # a word's text can go on after one
    out.frame = Frame(".sgm" if is_sgml else ".xml", "<bncDoc>\n", "</bncDoc>\n")
    token = _SGML_TOKEN if is_sgml else _USUAL_XML_TOKEN if _is_usual(body) else _XML_TOKEN
    for sentence in _SENTENCE.split(body)[1:]:
        source = ""
        if out.verbatim:
            source = f"<s{sentence.partition('</s>')[0].rstrip()}{'' if is_sgml else '</s>'}\n"
        if "<mw" in sentence:
            sentence = _MULTIWORD.sub(_as_one_word, sentence)
        if tokens := token.findall(sentence):
            out.add(*_split(tokens), source=source)
    return None


def _is_usual(body: str) -> bool:
    return body.count("<") == body.count(">") and not _UNUSUAL_START.search(body)


def _as_one_word(multiword: re.Match[str]) -> str:
    return f'<w c5="{multiword[1]}">{" ".join(text for _, text in _XML_TOKEN.findall(multiword[2]))}</w>'


def _split(tokens: list[tuple[str, str]]) -> tuple[Sequence[str], Sequence[str]]:
    tags, texts = zip(*tokens, strict=True)
    text = " ".join(texts)
    words = text.split()
    if len(words) != len(tags) or not all(map(str.strip, texts)):
        tags = tuple(tag for tag, text in tokens for _ in text.split())
    return [decode_entities(word) if "&" in word else word for word in words] if "&" in text else words, tags
