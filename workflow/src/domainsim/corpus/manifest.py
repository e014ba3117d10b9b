"""What is known of each public corpus: `resources/corpora.yaml`."""

from functools import cache

import yaml
from pydantic import BaseModel, ConfigDict

from domainsim.files import PROJECT

#: The environment variable that names a folder with local copies.
MIRROR_VARIABLE = "DOMAINSIM_CORPORA"


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    title: str
    licence: str
    citation: str
    #: The corpus's name among NLTK's data.
    nltk: str
    #: A regular expression for the files that make up the corpus, their number, and their digest.
    files: str
    file_count: int
    digest: str
    format: str
    #: Regular expressions and their replacements, applied to each tag in turn.
    tag_rewrites: list[tuple[str, str]] = []
    #: Each domain with the source's categories that form it. Empty: a domain per category.
    domains: dict[str, list[str]] = {}


@cache
def manifest() -> dict[str, Entry]:
    entries = yaml.safe_load((PROJECT / "resources" / "corpora.yaml").read_bytes())
    return {name: Entry(**entry) for name, entry in entries.items()}
