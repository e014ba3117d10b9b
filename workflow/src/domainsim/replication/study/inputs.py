"""The corpora that a study reads from the user's own paths, checked before any job starts."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from domainsim.errors import DomainsimError
from domainsim.io.layouts.bnc import LICENCE, bnc_files
from domainsim.io.layouts.layout import Chosen
from domainsim.io.layouts.ontonotes import ontonotes_files
from domainsim.io.options import Reading
from domainsim.io.sources import Source, list_sources, wrapped_zip
from domainsim.replication.study.config.study import Config

#: What `bnc` is set to in place of a path, and where that download is kept.
DOWNLOAD = "download"
DOWNLOADED_BNC = "resources/corpora/bnc.zip"
#: A study that has one of these goes on without the other.
_LICENSED = ("bnc", "ontonotes")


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
        "The Oxford Text Archive has its XML edition, which bnc=download fetches.",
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
#: The keys of the config that hold the path of a corpus.
PATH_KEYS = ("corpus", "bnc", "ontonotes", "genia")


def check_paths_arrived(config: Mapping[str, Any], command_line: Sequence[str]) -> None:
    """Refuse a path that Snakemake has changed by reading `--config KEY=PATH` as YAML."""
    for key, _, text in (argument.partition("=") for argument in command_line):
        if key in PATH_KEYS and text and key in config and str(config[key]) != text.strip("'\""):
            raise DomainsimError(
                f"--config {key}={text}: Snakemake reads this path as {config[key]!r}. Give it in quotes in "
                f"a --configfile, or to domainsim replicate --{key}."
            )


def own_paths(config: Config) -> dict[str, str]:
    paths = {name: path for name, own in OWN.items() if (path := getattr(config, own.key))}
    return paths | {"bnc": DOWNLOADED_BNC} if wants_download(config.bnc, config.accept_licence) else paths


def wants_download(bnc: object, accept_licence: object) -> bool:
    """The BNC's archive has a folder called `download`. Without consent, such a folder is what is meant."""
    return str(bnc) == DOWNLOAD and bool(accept_licence or not Path(DOWNLOAD).exists())


def missing_corpora(config: Config) -> dict[str, str]:
    """The licensed corpus that the study has to do without, if any, and what to say of that."""
    if not any(getattr(config, name) for name in _LICENSED):
        return {}
    return {
        name: f"{OWN[name].title} was not given. Add {name}=PATH to run this. {OWN[name].where}"
        for name in _LICENSED
        if not getattr(config, name)
    }


def reading_for(config: Config, name: str) -> Reading:
    """The block `reading` is about the user's `corpus` if there is one, and else about every path given."""
    return config.reading if name == "custom" or not config.corpus else Reading()


def own_files(config: Config, name: str) -> list[str]:
    """The files that the corpus is read from. Naming them all lets Snakemake see an edit to any one."""
    own, path = OWN[name], own_paths(config).get(name)
    if path is None:
        raise DomainsimError(
            f"study {config.study} needs {own.key}=PATH in --config (or --{own.key} PATH for domainsim "
            f"replicate). {own.where}"
        )
    if name == "bnc" and wants_download(config.bnc, config.accept_licence):
        if not config.accept_licence:
            raise DomainsimError(
                f"bnc=download: to download the BNC is to accept {LICENCE} If you accept it, add "
                "accept_licence=bnc to --config (or --accept-licence bnc for domainsim replicate)."
            )
        return [path]
    try:
        files = _files(path, name)
    except DomainsimError as error:
        raise DomainsimError(f"{own.key}: {error} {own.where}") from None
    sheet = reading_for(config, name).domain_sheet
    return [*files, *(_files(sheet, "custom") if sheet else ())]


@cache
def _files(path: str, name: str) -> list[str]:
    own, root = OWN[name], Path(path).expanduser()
    if root.is_file() and (not own.choose or wrapped_zip(root)):  # to list the latter is to read it whole
        return [str(root)]
    sources = list_sources(path)
    chosen = [file.source for file in own.choose(sources)] if own.choose else sources
    if not chosen:
        raise DomainsimError(
            f"{path}: holds no {own.expected}. Give its zip, or the folder as it was unpacked."
        )
    if all(source.name.endswith("gold_skel") for source in chosen):
        raise DomainsimError(
            f"{path}: holds only skeleton files, whose words are masked. Fill them in first."
        )
    beside = [source for source in sources if own.choose and source.name.endswith(".coref")]
    return sorted({str(source.path) for source in [*chosen, *beside]})
