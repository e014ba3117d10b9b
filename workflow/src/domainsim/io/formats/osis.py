"""OSIS XML with the morphology of the Open Scriptures Hebrew Bible."""

import re

from lxml import etree

from domainsim.io.builder import Builder, Frame
from domainsim.io.formats.markup import parse_xml
from domainsim.io.options import Reading
from domainsim.io.text import TextFile

# <w lemma="c/1961" morph="HC/Vqw3ms">, where H is Hebrew and A would be Aramaic
_TAGGED_WORD = re.compile(r'<w\s[^<>]*morph="[HA][A-Z]')
#: These marks give the melody of the verse, so that one word has many spellings.
_CANTILLATION = dict.fromkeys(range(0x0591, 0x05B0))


def detect(file: TextFile) -> bool:
    start = file.text[:200_000]
    return file.head[0].startswith("<") and "<osis" in start and bool(_TAGGED_WORD.search(start))


def read(file: TextFile, out: Builder, options: Reading) -> None:
    """A chapter is a document, a verse a sentence, and each part of a written word a token."""
    out.frame = Frame(".xml", "<osis><chapter>\n", "</chapter></osis>\n", layout=("osis",))
    out.columns = "word in parts, tag the first letter of morph"
    domain = out.documents[-1].domain
    for chapter in parse_xml(file).iter("{*}chapter"):
        out.start_document(chapter.get("osisID", file.stem), domain)
        for verse in chapter.iter("{*}verse"):
            words, tags = [], []
            for word in verse.iterchildren("{*}w"):  # a word inside a note is a variant reading
                parts = "".join(map(str, word.itertext())).translate(_CANTILLATION).split("/")
                codes = word.get("morph", "")[1:].split("/")
                if len(parts) == len(codes) and all(parts) and all(codes):
                    words += parts
                    tags += [code[0] for code in codes]
                else:
                    out.skip("word", "without a tag for each of its parts", file.name, word.sourceline)
            source = etree.tostring(verse, encoding=str, with_tail=False) if out.verbatim else ""
            out.add(words, tags, source=f"{source}\n")
