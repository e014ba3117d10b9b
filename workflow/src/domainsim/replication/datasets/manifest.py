"""What is known of each public corpus: `resources/corpora.yaml`."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict

from domainsim.files import PROJECT
from domainsim.settings import Names

#: The environment variable that names a folder with local copies.
MIRROR_VARIABLE = "DOMAINSIM_CORPORA"
#: Where copies can be put by hand, below the working directory.
LOCAL_FOLDER = Path("resources", "corpora", "local")


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    title: str
    language: str = "English"
    licence: str
    citation: str
    #: Whether a study goes on without it.
    optional: bool = False
    #: The names that a copy may have in a local folder.
    local: Names = []
    #: Its name among NLTK's data. Or else: the URL of a tar archive with the files below one top folder, or
    #: of a repository that has those of `file_list`; and what to tell someone who must get it by hand.
    nltk: str | None = None
    url: str | None = None
    #: The file in `resources/corpus-files/` that has a path on each line.
    file_list: str | None = None
    #: The folder of the origin that has the files. A local copy may be that folder, or the whole origin.
    folder: str = ""
    by_hand: str | None = None
    #: What to say of the archive's size if the server does not state it.
    download_size: str | None = None
    #: A regular expression for the files that make up the corpus, their number, and their digest.
    files: str
    file_count: int
    digest: str
    format: str
    encoding: str | None = None
    domain_pattern: str | None = None
    #: The column with its named entities, if it has any.
    entities: str | None = None
    #: Regular expressions and their replacements, applied to each tag in turn.
    tag_rewrites: list[tuple[str, str]] = []
    #: Each domain with the source's categories that form it. Empty: a domain per category.
    domains: dict[str, list[str]] = {}
    #: How the panel uses it: the keys of an entry of the config's `panel`.
    panel: dict[str, Any] = {}

    def listed_files(self) -> list[str]:
        return (PROJECT / "resources" / "corpus-files" / str(self.file_list)).read_text("utf-8").splitlines()

    def copies_in(self, folders: Iterable[Path]) -> list[Path]:
        names = [*self.local, *([f"{self.nltk}.zip", self.nltk] if self.nltk else [])]
        return [folder / name for folder in folders for name in names if (folder / name).exists()]


def local_folders() -> list[Path]:
    mirror = os.environ.get(MIRROR_VARIABLE)
    return [*([Path(mirror).expanduser()] if mirror else []), LOCAL_FOLDER]


@cache
def manifest() -> dict[str, Entry]:
    entries = yaml.safe_load((PROJECT / "resources" / "corpora.yaml").read_bytes())
    return {name: Entry(**entry) for name, entry in entries.items()}
