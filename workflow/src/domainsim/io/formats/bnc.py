"""The British National Corpus: the World edition's SGML, the XML edition, and Baby.

No XML parser reads the SGML, and patterns are several times faster on the XML, so both are scanned.
"""

import re
from collections.abc import Sequence

from domainsim.io.builder import Builder, Frame
from domainsim.io.formats.entities import decode_entities
from domainsim.io.formats.markup import refuse_entity_declarations
from domainsim.io.layouts.bnc import BNC, domain_of, is_selected
from domainsim.io.options import Reading
from domainsim.io.text import TextFile

# The attributes and the '>' of a tag, where a quoted value may hold a '>'.
_REST_OF_TAG = r"""(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+>"""
# A quoted part of speech. The group leaves out any spaces around it.
_QUOTED_POS = r"""["']\s*+([^"'<\s]++(?:\s++[^"'<\s]++)*+)\s*+["']"""
# A word or a punctuation mark up to its part of speech: <w hw="fog" c5="NN1", or <c type="PUN" in Baby.
_XML_START = rf"""<[wc]\s++(?:\w++=(?:"[^"<]*+"|'[^'<]*+')\s++)*?(?:c5|type)={_QUOTED_POS}"""
# Each pattern for a token gives its part of speech and its text: <w c5="NN1" hw="fog">fog
_XML_TOKEN = re.compile(rf"{_XML_START}{_REST_OF_TAG}([^<]*+)")
# The same, twice as fast, for a text in which c5 comes first and no attribute holds a '>'.
_USUAL_XML_TOKEN = re.compile(r"""<[wc] c5="([^"]++)"[^>]*+>([^<]*+)""")
_UNUSUAL_START = re.compile(r"""<[wc](?! c5="[^"<\s]++")\s""")
# <w NN1>fog
_SGML_TOKEN = re.compile(r"<[wc]\s++([^\s<>=]++)\s*+>([^<]*+)")
# <mw c5="AV0"><w …>of </w><w …>course</w></mw>
_MULTIWORD = re.compile(rf"<mw\s[^<>]*?c5={_QUOTED_POS}[^<>]*+>((?:[^<]++|<(?!/?mw))*+)</mw>")
# Any tag but that of a word, a punctuation mark or a sentence, such as <hi rend=it>.
_OTHER_TAG = re.compile(rf"<(?![wcs][\s>]){_REST_OF_TAG}")
_SENTENCE_START = re.compile(r"<s(?=[\s>])")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# <catRef targets="WRI ALLTYP3 WRIDOM1"/>
_CATEGORY_CODES = re.compile(r"""<catRef\s[^<>]*?targets?\s*=\s*["']?([^"'<>]*)""", re.IGNORECASE)
# <idno type="bnc">A00</idno>
_NAME_IN_HEADER = re.compile(r"""<idno\s+type=["']?bnc["']?\s*>\s*(\w+)""", re.IGNORECASE)


def detect(file: TextFile) -> bool:
    return file.head[0].startswith("<") and "<bncDoc" in file.text[:2000]


def read(file: TextFile, out: Builder, options: Reading) -> None:
    """Tokens are split at spaces, and each word of a multiword gets the multiword's tag."""
    refuse_entity_declarations(file)
    header, _, body = _COMMENT.sub("", file.text).rpartition("</teiHeader>")
    codes = {code for listed in _CATEGORY_CODES.findall(header) for code in listed.lower().split()}
    if not options.all_texts and (reason := _reason_to_leave_out(file, header, codes)):
        out.skip("text", reason, file.name)
        return
    if "</bncDoc>" not in body[-2000:]:
        raise file.error("ends before </bncDoc>. Unpack or copy it again.")
    out.start_document(file.stem, domain_of(codes))

    is_sgml = "</w>" not in body and bool(_SGML_TOKEN.search(body))
    if is_sgml:
        body = _OTHER_TAG.sub("", body)  # a word's text can go on after such a tag
        token_pattern = _SGML_TOKEN
    else:
        token_pattern = _USUAL_XML_TOKEN if _is_usual(body) else _XML_TOKEN
    out.frame = Frame(".sgm" if is_sgml else ".xml", "<bncDoc>\n", "</bncDoc>\n")
    end_tag = "" if is_sgml else "</s>"

    for sentence in _SENTENCE_START.split(body)[1:]:
        source = f"<s{sentence.partition('</s>')[0].rstrip()}{end_tag}\n" if out.verbatim else ""
        if "<mw" in sentence:
            sentence = _MULTIWORD.sub(_as_one_token, sentence)
        if tokens := token_pattern.findall(sentence):
            words, tags = _words_and_tags(tokens)
            out.add(words, tags, source=source)


def _reason_to_leave_out(file: TextFile, header: str, codes: set[str]) -> str | None:
    if codes and not is_selected(codes):
        return BNC.not_selected
    name = _NAME_IN_HEADER.search(header)
    if name and name[1].lower() != file.stem.lower():
        return "filed under another text's name"
    return None


def _is_usual(body: str) -> bool:
    return body.count("<") == body.count(">") and not _UNUSUAL_START.search(body)


def _as_one_token(multiword: re.Match[str]) -> str:
    tag, content = multiword.groups()
    words = " ".join(text for _, text in _XML_TOKEN.findall(content))
    return f'<w c5="{tag}">{words}</w>'


def _words_and_tags(tokens: list[tuple[str, str]]) -> tuple[Sequence[str], Sequence[str]]:
    """The whole sentence is split at once, for speed: most tokens are one word without an entity."""
    tags, texts = zip(*tokens, strict=True)
    sentence = " ".join(texts)
    words = sentence.split()
    each_is_one_word = len(words) == len(tags) and all(map(str.strip, texts))
    if not each_is_one_word:
        tags = tuple(tag for tag, text in tokens for _ in text.split())
    if "&" in sentence:
        words = [decode_entities(word) if "&" in word else word for word in words]
    return words, tags
