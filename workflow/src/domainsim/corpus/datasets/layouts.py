"""Which files of an unpacked BNC or OntoNotes are the corpus. This needs only their names and first bytes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from domainsim.corpus.io.sources import Source

OUTSIDE_TABLE_3_2 = "from folders outside Table 3.2"
#: Stands for `wsj` until it is known whether any text has coreference chains.
WSJ_WITHOUT_CHAINS = "wsj without coreference"

_BNC_NAME = re.compile(r"(^|/)[A-Z][A-Z0-9]{2}(\.xml|\.sgml?)?$", re.IGNORECASE)
_TEXT_ID = re.compile(r"(?:^|/)(bc|bn|mz|nw|pt|tc|wb)/([^/]+)/\d+/[^/]+$")
_OTHER_LANGUAGE = re.compile(r"[/.](chinese|arabic)(/annotations/|\.v\d)")
# The sources that release 3.0 had, as far as they can be told in 5.0.
_SOURCES = {
    **{("bc", source): "bc" for source in ("cctv", "cnn", "msnbc", "phoenix")},
    **{("bn", source): "bn" for source in ("abc", "cnn", "mnb", "nbc", "pri", "voa")},
    ("mz", "sinorama"): "mz",
    ("nw", "xinhua"): "enw",
    ("nw", "wsj"): "wsj",
}


class Chosen(NamedTuple):
    source: Source
    #: Its domain: empty if the name does not tell, None if the text is to be left out.
    domain: str | None = ""


def bnc_files(sources: Sequence[Source]) -> list[Chosen]:
    """The texts, without the corpus header, schemas and manuals. Empty if this is no BNC."""
    texts = [source for source in sources if _BNC_NAME.search(source.name)]
    is_bnc = any(b"<bncDoc" in source.read(4000).replace(b"\0", b"") for source in texts[:3] + texts[-1:])
    return [Chosen(source) for source in texts] if is_bnc else []


def ontonotes_files(sources: Sequence[Source], all_texts: bool = False) -> list[Chosen]:
    """The English trees: `.parse` files, or else gold column files. Empty if this is no OntoNotes."""
    places = {source: source.place for source in sources if not _OTHER_LANGUAGE.search(source.place)}
    chains = {place.removesuffix(".coref") for place in places.values() if place.endswith(".coref")}
    if trees := [s for s, place in places.items() if place.endswith(".parse") and _TEXT_ID.search(place)]:
        stems = [places[source].removesuffix(".parse") for source in trees]
        return [
            Chosen(s, ontonotes_domain(n, n in chains, all_texts)) for s, n in zip(trees, stems, strict=True)
        ]
    for suffix in ("gold_conll", "gold_skel"):  # the reader says what is wrong with the second
        if columns := [source for source, place in places.items() if place.endswith(suffix)]:
            # The shared task's test set is a part of the full one.
            if any("/test/" in f"/{source.name}" for source in columns):
                columns = [source for source in columns if "conll-2012-test/" not in source.name]
            return [Chosen(source) for source in columns]
    return []


def ontonotes_domain(text_id: str, has_chains: bool, all_texts: bool) -> str | None:
    """The domain of a text such as bc/cnn/00/cnn_0001, as `Chosen` gives it."""
    if not (match := _TEXT_ID.search(text_id)):
        return ""
    domain = _SOURCES.get((match[1], match[2]))
    if all_texts:
        return domain or match[1]
    return WSJ_WITHOUT_CHAINS if domain == "wsj" and not has_chains else domain
