"""The corpora that a study reads from the user's own paths, checked before any job starts."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from domainsim.config.study import Config
from domainsim.corpus.datasets.bnc import bnc_files
from domainsim.corpus.datasets.ontonotes import ontonotes_files
from domainsim.corpus.io.layout import Chosen
from domainsim.corpus.io.sources import Source, list_sources
from domainsim.errors import DomainsimError


class OwnCorpus(NamedTuple):
    """A corpus that the user has to provide."""

    #: The config key, and the flag of `domainsim replicate`, that gives its path.
    key: str
    title: str
    #: Where to get it, in a sentence.
    where: str
    #: Picks its files out of a folder; and what that looks for, in words.
    choose: Callable[[Sequence[Source]], list[Chosen]] | None = None
    expected: str = "corpus files"


OWN = {
    "bnc": OwnCorpus(
        "bnc",
        "The British National Corpus",
        "The Oxford Text Archive has its XML edition.",
        bnc_files,
        "BNC texts, such as Texts/A/A0/A00.xml",
    ),
    "ontonotes": OwnCorpus(
        "ontonotes",
        "OntoNotes",
        "The Linguistic Data Consortium licenses it (release 5.0 is LDC2013T19).",
        ontonotes_files,
        "English .parse or gold_conll files, such as english/annotations/bc/cnn/00/cnn_0000.parse",
    ),
    "genia": OwnCorpus("genia", "The GENIA treebank", "Without this setting it is downloaded."),
    "custom": OwnCorpus("corpus", "The user's corpus", "docs/corpora.md lists the formats."),
}


def own_paths(config: Config) -> dict[str, str]:
    return {name: path for name, own in OWN.items() if (path := getattr(config, own.key))}


def own_files(config: Config, name: str) -> list[str]:
    """The files that the corpus is read from. Naming them all lets Snakemake see an edit to any one."""
    own, path = OWN[name], own_paths(config).get(name)
    if path is None:
        raise DomainsimError(
            f"study {config.study} needs {own.key}=PATH in --config (or --{own.key} PATH for domainsim "
            f"replicate). {own.where}"
        )
    try:
        files = _files(path, name)
    except DomainsimError as error:
        raise DomainsimError(f"{own.key}: {error} {own.where}") from None
    sheet = config.reading.domain_sheet if name == "custom" else None
    return [*files, *(_files(sheet, name) if sheet else ())]


@cache
def _files(path: str, name: str) -> list[str]:
    own, root = OWN[name], Path(path).expanduser()
    if root.is_file() and not own.choose:
        return [str(root)]
    sources = list_sources(path)
    chosen = [file.source for file in own.choose(sources)] if own.choose else sources
    if not chosen:
        raise DomainsimError(f"{path}: holds no {own.expected}. Give the folder as it was unpacked.")
    if all(source.name.endswith("gold_skel") for source in chosen):
        raise DomainsimError(
            f"{path}: holds only skeleton files, whose words are masked. Fill them in first."
        )
    beside = [source for source in sources if own.choose and source.name.endswith(".coref")]
    return sorted({str(source.path) for source in [*chosen, *beside]})
