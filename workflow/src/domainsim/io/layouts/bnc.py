"""The British National Corpus: which files are its texts, and which texts the dissertation uses (3.2.1)."""

import re
from collections.abc import Sequence, Set

from domainsim.io.layouts.layout import Chosen, Layout
from domainsim.io.sources import Source

#: The domains of Table 3.1, in the order of their category codes `wridom1` to `wridom9`.
DOMAINS = (
    "imaginative", "natural_pure_science", "applied_science", "social_science", "world_affairs",
    "commerce_finance", "arts", "belief_thought", "leisure",
)  # fmt: skip
LICENCE = (
    "the BNC User Licence, which forbids passing the corpus on. The Oxford Text Archive has its text, with "
    "item 2554."
)
_BOOKS_AND_PERIODICALS = "alltyp3"
_PUBLISHED_MEDIA = {"wrimed1", "wrimed2", "wrimed3"}
#: BNC Baby has one of these in place of the codes for type and medium. Its fourth, `demog`, is speech.
_WRITTEN_IN_BABY = {"acad", "fict", "news"}
# A text is named by three characters: Texts/A/A0/A00.xml, or A/A0/A00 in the World edition.
_TEXT_NAME = re.compile(r"(^|/)[A-Z][A-Z0-9]{2}(\.xml|\.sgml?)?$", re.IGNORECASE)


def bnc_files(sources: Sequence[Source], all_texts: bool = False) -> list[Chosen]:
    """The texts, without the corpus header, schemas and manuals. Empty if this is no BNC.

    `all_texts` changes nothing here, because a text's categories are in its header and not in its name.
    """
    texts = [source for source in sources if _TEXT_NAME.search(source.name)]
    if not any(map(_starts_like_a_text, texts[:3] + texts[-1:])):
        return []
    return [Chosen(source) for source in texts]


def _starts_like_a_text(source: Source) -> bool:
    # Without its zero bytes, UTF-16 reads as ASCII.
    return b"<bncDoc" in source.read(4000).replace(b"\0", b"")


def domain_of(codes: Set[str]) -> str:
    """The domain of a text with these category codes, or '' if it has no codes."""
    for number, domain in enumerate(DOMAINS, start=1):
        if f"wridom{number}" in codes:
            return domain
    return "other" if codes else ""


def is_selected(codes: Set[str]) -> bool:
    """Whether a text with these category codes is a published book or periodical in one of the domains."""
    is_published = _BOOKS_AND_PERIODICALS in codes and bool(codes & _PUBLISHED_MEDIA)
    return domain_of(codes) in DOMAINS and (is_published or bool(codes & _WRITTEN_IN_BABY))


BNC = Layout(
    formats=("bnc",),
    choose_files=bnc_files,
    not_selected="outside the published books and periodicals of 3.2.1",
)
