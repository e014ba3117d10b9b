"""The TEI files of pl196x, the corpus of the Polish frequency dictionary."""

import re

from lxml import etree

from domainsim.io.builder import Builder, Frame
from domainsim.io.formats.markup import parse_xml
from domainsim.io.formats.token_rows import add_sentence
from domainsim.io.options import Reading
from domainsim.io.text import TextFile

# <w id="pu000101" lemma="sztuka" ana="SSNF---------P">, whose first letter is the part of speech
_TAGGED_WORD = re.compile(r'<w\s[^<>]*ana="[A-Z][\w-]{13}[" ]')
#: Only the file that includes all the others defines these.
_LIBRARIES = re.compile(r"&fs?Lib;")
_PUNCTUATION = "PUNCT"


def detect(file: TextFile) -> bool:
    start = file.text[:200_000]
    return file.head[0].startswith("<") and "<TEI.2" in start and bool(_TAGGED_WORD.search(start))


def read(file: TextFile, out: Builder, options: Reading) -> None:
    """Each sample of text is a document."""
    out.frame = Frame(".xml", "<TEI.2><text><body>\n", "</body></text></TEI.2>\n", layout=("pl196x",))
    out.columns = "word as text, tag the first letter of ana"
    domain = out.documents[-1].domain
    for body in parse_xml(TextFile(file.name, _LIBRARIES.sub("", file.text))).iter("body"):
        out.start_document(next(body.iterancestors(), body).get("id", file.stem), domain)
        for mark in body.iterfind("p/c"):
            out.skip("token", "outside any sentence", file.name, mark.sourceline)
        for sentence in body.iter("s"):
            tokens = list(sentence.iter("w", "c"))
            words = [" ".join((token.text or "").split()) for token in tokens]
            tags = [token.get("ana", "")[:1] if token.tag == "w" else _PUNCTUATION for token in tokens]
            source = etree.tostring(sentence, encoding=str, with_tail=False) if out.verbatim else ""
            add_sentence(file, out, [token.sourceline or 0 for token in tokens], words, tags, f"{source}\n")
