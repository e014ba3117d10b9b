"""Tagged corpora in other languages: which of their files are texts, and the domain of each."""

import re
from collections.abc import Callable, Mapping, Sequence

from domainsim.io.domains import read_domain_sheet
from domainsim.io.layouts.layout import Chosen, Layout
from domainsim.io.sources import Source

_NOT_SELECTED = "outside the corpus's domains"
#: How many bytes of a text are searched for the mark of its corpus.
_START = 4000
#: What the makers ship to describe their texts.
_DOCUMENTATION = re.compile(r".*\.(md|info|map|xsd)|meta(data)?/.*|cats\.prn|(wlc/)?VerseMap\.xml")

# data/train/news/globalvoices_1.conllup
_NERKOR_TEXT = re.compile(r"(?:data/)?(?:train|devel|test)/(fiction|legal|news|web|wikipedia)/[^/]+\.conllup")
# finished/1150.firstgrammar.sci-lin.psd
_ICEPAHC_TEXT = re.compile(r"(?:finished/)?\d{4}\.\w+\.([a-z]{3}-[a-z]{3})\.psd")
# data/disambig/A_Title_2011.xml
_BRUK_TEXT = re.compile(r"(?:(?:data/)?disambig/)?([A-I])_[^/]+\.xml")
_BRUK_DOMAINS = {
    "A": "press", "B": "religion", "C": "hobbies", "D": "essays", "E": "administrative",
    "F": "popular_science", "G": "science", "H": "textbooks", "I": "fiction",
}  # fmt: skip
# ag94ab12.txt: the newspaper's section, the year, the month and the day. The section fc has only two texts.
_MAC_MORPHO_TEXT = re.compile(r"(ag|br|co|di|es|if|il|ma|mu)94[a-z]{2}\d+\.txt")
# ndt/nob/ap001_0000.conll: the letters name the source, and nob is Bokmål.
_NORNE_TEXT = re.compile(r"(?:ndt/)?nob/(ap|blogg|bt|db|kk|nou|sp|st|vg)[\w-]+_\d{4}\.conll")
# treebank/aozora_Kajii-1925.psd. The other genres have too few files or words, or are mixed.
_KEYAKI_TEXT = re.compile(r"(?:treebank/)?(aozora|diet|news|spoken|ted|textbook|wikipedia)_[^/]+\.psd")
# wlc/Gen.xml
_OSHB_TEXT = re.compile(r"(?:wlc/)?(\w+)\.xml")
_OSHB_BOOKS = {
    "law": "Exod Lev Num Deut",
    "narrative": "Gen Josh Judg Ruth 1Sam 2Sam 1Kgs 2Kgs",
    "poetry": "Ps Job Prov Song Lam Eccl",
    "late": "1Chr 2Chr Ezra Neh Esth Dan",
    "prophets": "Isa Jer Ezek Hos Joel Amos Obad Jonah Mic Nah Hab Zeph Hag Zech Mal",
}
_OSHB_DOMAINS = {book: group for group, books in _OSHB_BOOKS.items() for book in books.split()}

#: Given all files, the domain of each text by its name. Empty if this is another corpus.
FindTexts = Callable[[Sequence[Source]], Mapping[str, str]]


def _by_name(
    pattern: re.Pattern[str], mark: bytes = b"", domains: Mapping[str, str] | None = None
) -> FindTexts:
    """The pattern's group is the domain, or a key of `domains`. The first text must have the `mark`.

    The mark tells the corpus from other files that happen to have such names.
    """

    def find_texts(sources: Sequence[Source]) -> Mapping[str, str]:
        keys = {one.name: match[1] for one in sources if (match := pattern.fullmatch(one.name))}
        texts = {name: domains[key] for name, key in keys.items() if key in domains} if domains else keys
        first = next((source for source in sources if source.name in texts), None)
        return texts if first and (not mark or mark in first.read(_START)) else {}

    return find_texts


def _arcosg_texts(sources: Sequence[Source]) -> Mapping[str, str]:
    sheets = [source for source in sources if source.name == "cats.prn"]
    return read_domain_sheet(sheets[0], sources) if sheets and len(sources) > 1 else {}


def _layout(format_name: str, find_texts: FindTexts) -> Layout:
    def choose_files(sources: Sequence[Source], all_texts: bool) -> list[Chosen]:
        if not (domains := find_texts(sources)):
            return []
        left_out = "" if all_texts else _NOT_SELECTED
        return [
            Chosen(source, domains[source.name]) if source.name in domains else Chosen(source, "", left_out)
            for source in sources
            if source.name in domains or not _DOCUMENTATION.fullmatch(source.name)
        ]

    return Layout(formats=(format_name,), choose_files=choose_files, not_selected=_NOT_SELECTED)


NERKOR = _layout("conllup", _by_name(_NERKOR_TEXT))
ICEPAHC = _layout("penn", _by_name(_ICEPAHC_TEXT))
ARCOSG = _layout("slash", _arcosg_texts)
BRUK = _layout("xml", _by_name(_BRUK_TEXT, b"<token value=", _BRUK_DOMAINS))
MAC_MORPHO = _layout("underscore", _by_name(_MAC_MORPHO_TEXT))
NORNE = _layout("conllu", _by_name(_NORNE_TEXT))
KEYAKI = _layout("penn", _by_name(_KEYAKI_TEXT, b";JP)"))
OSHB = _layout("osis", _by_name(_OSHB_TEXT, b'osisIDWork="OSHB"', _OSHB_DOMAINS))
