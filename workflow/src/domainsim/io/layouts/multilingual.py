"""Five tagged corpora in other languages: which of their files are texts, and the domain of each."""

import re
from collections.abc import Callable, Mapping, Sequence

from domainsim.io.domains import read_domain_sheet
from domainsim.io.layouts.layout import Chosen, Layout
from domainsim.io.sources import Source

_NOT_SELECTED = "outside the corpus's domains"
#: What the makers ship to describe their texts.
_DOCUMENTATION = re.compile(r".*\.(md|info|map|xsd)|meta/.*|cats\.prn")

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

#: Given all files, the domain of each text by its name. Empty if this is another corpus.
FindTexts = Callable[[Sequence[Source]], Mapping[str, str]]


def _by_name(pattern: re.Pattern[str]) -> FindTexts:
    return lambda sources: {one.name: match[1] for one in sources if (match := pattern.fullmatch(one.name))}


def _arcosg_texts(sources: Sequence[Source]) -> Mapping[str, str]:
    sheets = [source for source in sources if source.name == "cats.prn"]
    return read_domain_sheet(sheets[0], sources) if sheets and len(sources) > 1 else {}


def _bruk_texts(sources: Sequence[Source]) -> Mapping[str, str]:
    letters = _by_name(_BRUK_TEXT)(sources)
    first = next((source for source in sources if source.name in letters), None)
    if not first or b"<token value=" not in first.read(4000):
        return {}
    return {name: _BRUK_DOMAINS[letter] for name, letter in letters.items()}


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
BRUK = _layout("xml", _bruk_texts)
MAC_MORPHO = _layout("underscore", _by_name(_MAC_MORPHO_TEXT))
