"""OntoNotes: which files are its English trees, and which texts form the five domains of Table 3.2.

The dissertation uses release 3.0. Later releases have more texts, which are left out as far as they can be
told apart.
"""

import re
from collections.abc import Sequence

from domainsim.io.layouts.layout import Chosen, Layout
from domainsim.io.sources import Source

#: Stands for `wsj` until it is known whether any text has coreference chains.
WSJ_WITHOUT_CHAINS = "wsj without coreference"
# The end of a text's path: bc/cnn/00/cnn_0001 has the genre bc and the outlet cnn.
_TEXT_ID = re.compile(r"(?:^|/)(?P<genre>bc|bn|mz|nw|pt|tc|wb)/(?P<outlet>[^/]+)/\d+/[^/]+$")
# As in data/chinese/annotations/… or train.arabic.v4_gold_conll.
_OTHER_LANGUAGE = re.compile(r"[/.](chinese|arabic)(/annotations/|\.v\d)")
#: The domain of each genre and outlet that release 3.0 had.
_DOMAINS = {
    **{("bc", outlet): "bc" for outlet in ("cctv", "cnn", "msnbc", "phoenix")},
    **{("bn", outlet): "bn" for outlet in ("abc", "cnn", "mnb", "nbc", "pri", "voa")},
    ("mz", "sinorama"): "mz",
    ("nw", "xinhua"): "enw",
    ("nw", "wsj"): "wsj",
}


def ontonotes_files(sources: Sequence[Source], all_texts: bool = False) -> list[Chosen]:
    """The English trees: `.parse` files, or else gold column files. Empty if this is no OntoNotes."""
    english = [source for source in sources if not _OTHER_LANGUAGE.search(source.full_path)]
    return (
        _parse_files(english, all_texts)
        or _column_files(english, "gold_conll")
        # Skeleton files have no words. They are chosen so that their reader can say so.
        or _column_files(english, "gold_skel")
    )


def _parse_files(sources: Sequence[Source], all_texts: bool) -> list[Chosen]:
    paths = [source.full_path for source in sources]
    with_chains = {path.removesuffix(".coref") for path in paths if path.endswith(".coref")}
    chosen = []
    for source, path in zip(sources, paths, strict=True):
        if path.endswith(".parse") and _TEXT_ID.search(path):
            text_id = path.removesuffix(".parse")
            domain = domain_of(text_id, text_id in with_chains, all_texts)
            chosen.append(Chosen(source, domain or "", ONTONOTES.not_selected if domain is None else ""))
    return chosen


def _column_files(sources: Sequence[Source], suffix: str) -> list[Chosen]:
    files = [source for source in sources if source.full_path.endswith(suffix)]
    # The shared task's test set is a part of the full one, and must not be read twice.
    if any("/test/" in f"/{source.name}" for source in files):
        files = [source for source in files if "conll-2012-test/" not in source.name]
    return [Chosen(source) for source in files]


def domain_of(text_id: str, has_chains: bool, all_texts: bool) -> str | None:
    """The domain of a text such as bc/cnn/00/cnn_0001: '' if the id does not tell, None to leave it out."""
    if not (match := _TEXT_ID.search(text_id)):
        return ""
    domain = _DOMAINS.get((match["genre"], match["outlet"]))
    if all_texts:
        return domain or match["genre"]
    return WSJ_WITHOUT_CHAINS if domain == "wsj" and not has_chains else domain


ONTONOTES = Layout(
    formats=("conll2012", "penn"),
    choose_files=ontonotes_files,
    not_selected="from folders outside Table 3.2",
)
